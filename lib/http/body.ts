import { AppError } from '@/lib/errors/app-error';

/** Reads a body, and stops as soon as it is known to pass the limit. */
export async function readBody(request: Request, limitBytes: number): Promise<Buffer> {
  const tooLarge = new AppError('too-large', {
    values: { limitKb: Math.floor(limitBytes / 1024) },
  });
  if (Number(request.headers.get('content-length')) > limitBytes) throw tooLarge;
  if (!request.body) return Buffer.alloc(0);

  const reader = request.body.getReader();
  // A sender who leaves gives ECONNRESET, which must not pass for an outage of the database.
  const read = (): ReturnType<typeof reader.read> =>
    reader.read().catch(() => Promise.reject(new AppError('bad-request')));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let part = await read(); !part.done; part = await read()) {
    size += part.value.byteLength;
    if (size > limitBytes) throw tooLarge;
    chunks.push(part.value);
  }
  return Buffer.concat(chunks);
}

/** The parsed body, or `undefined` when there is none. */
export async function readJson(request: Request, limitBytes: number): Promise<unknown> {
  const body = await readBody(request, limitBytes);
  if (body.length === 0) return undefined;
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch {
    throw new AppError('bad-request');
  }
}
