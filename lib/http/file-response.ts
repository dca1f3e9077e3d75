import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { AppError } from '@/lib/errors/app-error';
import { isPauseDue, pause } from '@/lib/pace';
import { settings } from '@/lib/settings';

/** Vercel and Netlify pass on 4.5 MB at most, headers included, and stop a function after 60 s. */
export const serverlessLimits = { bytes: 4_400_000, seconds: 45 };

type Piece = string | Uint8Array;

interface FileToSend {
  /** With its extension. */
  name: string;
  contentType: string;
  /** Read the records in here, inside `readSnapshot`, so that reading counts towards the time limit. */
  write: () => Iterable<Piece> | AsyncIterable<Piece>;
}

/** A finished file. It is kept compressed, as a large export would otherwise fill the memory. */
interface HeldFile {
  gzip: Buffer[];
  bytes: number;
  sha256: string;
}

function tooLarge(): AppError {
  return new AppError('file-too-large', { values: { limitMb: serverlessLimits.bytes / 1e6 } });
}

async function hold(file: FileToSend, limitBytes: number, signal?: AbortSignal): Promise<HeldFile> {
  const held = { gzip: [] as Buffer[], bytes: 0 };
  const hash = createHash('sha256');
  async function* written(): AsyncGenerator<Uint8Array> {
    for await (const piece of file.write()) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      held.bytes += bytes.length;
      hash.update(bytes);
      yield bytes;
      if (isPauseDue()) await pause();
      signal?.throwIfAborted();
      if (held.bytes > limitBytes) throw tooLarge();
    }
  }
  const gzip = createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 1 << 18 });
  await pipeline(written(), gzip, async (chunks: AsyncIterable<Buffer>) => {
    for await (const chunk of chunks) {
      held.gzip.push(chunk);
    }
  });
  return { ...held, sha256: hash.digest('hex') };
}

async function holdWithinLimits(file: FileToSend): Promise<HeldFile> {
  const { bytes, seconds } = serverlessLimits;
  const stop = new AbortController();
  const timer = setTimeout(() => {
    stop.abort(new AppError('file-too-slow', { values: { seconds } }));
  }, seconds * 1000);
  // The refusal must go out in time even if the writer is stuck in a query.
  const late = new Promise<never>((_resolve, reject) => {
    stop.signal.onabort = () => reject(stop.signal.reason);
  });
  return Promise.race([hold(file, bytes, stop.signal), late]).finally(() => clearTimeout(timer));
}

export function disposition(name: string): string {
  const plain = name.replace(/[^\w .()-]/g, '_');
  if (plain === name) return `attachment; filename="${name}"`;
  const encoded = encodeURIComponent(name).replace(/['()*]/g, '_');
  return `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`;
}

/**
 * Answers with a download. The whole file is written before the first byte is sent, so a failure is
 * an error answer, and a transfer that is cut short does not match its stated length.
 *
 * On a serverless host, one over the limits is refused. It cannot be sent gzipped to fit, because
 * Next.js takes Content-Encoding and Content-Length off a route's answer.
 */
export async function fileResponse(file: FileToSend): Promise<Response> {
  const { serverless } = settings();
  const held = await (serverless ? holdWithinLimits(file) : hold(file, Infinity));
  const body = Readable.from(held.gzip, { objectMode: false }).pipe(
    createGunzip({ chunkSize: 1 << 18 }),
  );
  // Node's type for a web stream is not the DOM's, though the object is the same.
  return new Response(Readable.toWeb(body) as ReadableStream<Uint8Array>, {
    headers: {
      'content-type': file.contentType,
      'content-disposition': disposition(file.name),
      'cache-control': 'no-store',
      'content-length': String(held.bytes),
      // Without a strong ETag, Chromium saves a download that is shorter than stated as complete.
      etag: `"${held.sha256}"`,
      // The decoded size, for a check that no proxy's recoding can upset.
      'x-file-bytes': String(held.bytes),
    },
  });
}
