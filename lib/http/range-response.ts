import { Readable } from 'node:stream';
import { AppError } from '@/lib/errors/app-error';
import { settings } from '@/lib/settings';

/** Vercel and Netlify pass on 4.5 MB at most, headers included, of an answer that they hold whole. */
const SERVERLESS_RANGE_BYTES = 4_400_000;

interface ReadableFile {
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
  if (size === 0 || (!first && !last) || (headers.get('if-range') ?? etag) !== etag) return null;
  const [start, end]: Span = first
    ? [Number(first), last ? Math.min(size, Number(last) + 1) : size]
    : [Math.max(0, size - Number(last)), size];
  if (start < end) return [start, end];
  throw new AppError('range-not-satisfiable', {
    values: { size },
    headers: { 'content-range': `bytes */${size}` },
  });
}

export function disposition(name: string): string {
  const plain = name.replace(/[^\w .()-]/g, '_');
  if (plain === name) return `attachment; filename="${name}"`;
  const encoded = encodeURIComponent(name).replace(
    /['()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16)}`,
  );
  return `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`;
}

/**
 * Answers with a file, or with the part that `Range` asks for. On a serverless host a long range
 * ends early, as its Content-Range says. A request with no range always gets the whole, as a stream.
 */
export function rangeResponse(request: Request | undefined, file: ReadableFile): Response {
  const { sizeBytes } = file;
  const etag = `"${file.sha256}"`;
  const hasBody = request?.method !== 'HEAD';
  const asked = request ? askedSpan(request, sizeBytes, etag) : null;
  const [start, askedEnd] = asked ?? [0, sizeBytes];
  const mostBytes = asked && settings().serverless ? SERVERLESS_RANGE_BYTES : Infinity;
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
      // Without a strong ETag, Chromium saves a download that is shorter than stated as complete.
      etag,
      // The whole file's decoded size, for a check that no proxy's recoding can upset.
      'x-file-bytes': String(sizeBytes),
    },
  });
}
