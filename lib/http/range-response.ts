import { Readable } from 'node:stream';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';
import { disposition, serverlessLimits } from './file-response';

/** A file that never changes. */
interface StoredFile {
  name: string;
  contentType: string;
  sizeBytes: number;
  sha256: string;
  /** The bytes from `start` up to, but not including, `end`. */
  read: (start: number, end: number) => AsyncIterable<Uint8Array>;
}

type Span = [start: number, end: number];

/** The one range that is asked for. As RFC 9110 allows, any other kind of `Range` is ignored. */
function askedSpan({ headers }: Request, size: number, etag: string): Span | null {
  const [, first, last] = /^bytes=\s*(\d*)-(\d*)$/i.exec(headers.get('range') ?? '') ?? [];
  if ((!first && !last) || (headers.get('if-range') ?? etag) !== etag) return null;
  const [start, end]: Span = first
    ? [Number(first), last ? Math.min(size, Number(last) + 1) : size]
    : [Math.max(0, size - Number(last)), size];
  if (start < end) return [start, end];
  throw new AppError('range-not-satisfiable', {
    values: { size },
    headers: { 'content-range': `bytes */${size}` },
  });
}

/**
 * Answers with a stored file, or with the part that `Range` asks for. A serverless host cannot pass
 * a large answer on. There a long range ends early, as its Content-Range says, and a request for
 * the whole of a large file is refused.
 */
export function rangeResponse(request: Request, file: StoredFile): Response {
  const { sizeBytes } = file;
  const etag = `"${file.sha256}"`;
  const hasBody = request.method !== 'HEAD';
  const mostBytes = settings().serverless && hasBody ? serverlessLimits.bytes : Infinity;
  const asked = askedSpan(request, sizeBytes, etag);
  if (!asked && sizeBytes > mostBytes)
    throw new AppError('file-too-large', {
      key: 'range-needed',
      values: { limitMb: mostBytes / 1e6 },
      headers: { 'accept-ranges': 'bytes' },
    });

  const [start, askedEnd] = asked ?? [0, sizeBytes];
  const end = Math.min(askedEnd, start + mostBytes);
  // Node's type for a web stream is not the DOM's, though the object is the same.
  const body = hasBody
    ? (Readable.toWeb(
        Readable.from(file.read(start, end), { objectMode: false }),
      ) as ReadableStream<Uint8Array>)
    : null;
  return new Response(body, {
    status: asked ? 206 : 200,
    headers: {
      'content-type': file.contentType,
      'content-disposition': disposition(file.name),
      'cache-control': 'no-store',
      'accept-ranges': 'bytes',
      'content-length': String(end - start),
      ...(asked && { 'content-range': `bytes ${start}-${end - 1}/${sizeBytes}` }),
      etag,
    },
  });
}
