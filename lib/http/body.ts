import { AppError } from '@/lib/errors/app-error';

/** A body as it arrives. It stops with `tooLarge` as soon as it is known to pass the limit. */
export async function* streamBody(
  request: Request,
  limitBytes: number,
  tooLarge: () => Error,
): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get('content-length')) > limitBytes) throw tooLarge();
  if (!request.body) return;

  const reader = request.body.getReader();
  // A sender who leaves gives ECONNRESET, which must not pass for an outage of the database.
  const read = (): ReturnType<typeof reader.read> =>
    reader.read().catch(() => Promise.reject(new AppError('bad-request')));
  let size = 0;
  for (let part = await read(); !part.done; part = await read()) {
    size += part.value.byteLength;
    if (size > limitBytes) throw tooLarge();
    yield part.value;
  }
}

export async function readBody(
  request: Request,
  limitBytes: number,
  tooLarge = (): Error =>
    new AppError('too-large', { values: { limitKb: Math.floor(limitBytes / 1024) } }),
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of streamBody(request, limitBytes, tooLarge)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The parsed body, or `undefined` when there is none. */
export async function readJson(request: Request, limitBytes: number): Promise<unknown> {
  return parseBody(await readBody(request, limitBytes));
}

export function parseBody(body: Buffer): unknown {
  if (body.length === 0) return undefined;
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  } catch {
    throw new AppError('bad-request');
  }
}
