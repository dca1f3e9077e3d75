import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { AppError } from '@/lib/errors/app-error';
import { isPauseDue, pause } from '@/lib/pace';
import { settings } from '@/lib/settings';
import { thread } from '@/lib/thread-state';
import { rangeResponse } from './range-response';

/** A serverless host may stop a function after 60 s. */
const SERVERLESS_SECONDS = 45;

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

async function hold(file: FileToSend, signal?: AbortSignal): Promise<HeldFile> {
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

async function holdInTime(file: FileToSend): Promise<HeldFile> {
  const seconds = SERVERLESS_SECONDS;
  const stop = new AbortController();
  const timer = setTimeout(() => {
    stop.abort(new AppError('file-too-slow', { values: { seconds } }));
  }, seconds * 1000);
  // The refusal must go out in time even if the writer is stuck in a query.
  const late = new Promise<never>((_resolve, reject) => {
    stop.signal.onabort = () => reject(stop.signal.reason);
  });
  return Promise.race([hold(file, stop.signal), late]).finally(() => clearTimeout(timer));
}

async function* readHeld(held: HeldFile, start: number, end: number): AsyncGenerator<Uint8Array> {
  const unpacked: AsyncIterable<Buffer> = Readable.from(held.gzip, { objectMode: false }).pipe(
    createGunzip({ chunkSize: 1 << 18 }),
  );
  let at = 0;
  for await (const piece of unpacked) {
    if (at + piece.length > start) yield piece.subarray(Math.max(0, start - at), end - at);
    at += piece.length;
    if (at >= end) return;
  }
}

/**
 * Answers with a download that is made on the spot. The whole file is written before the first byte
 * is sent, so a failure is an error answer, and a transfer that is cut short does not match its
 * stated length. It is written anew for each range, and `If-Range` tells whether it came out the same.
 */
export async function fileResponse(file: FileToSend, request?: Request): Promise<Response> {
  // A job has a time limit of its own.
  const held = await (settings().serverless && !thread.isWorker ? holdInTime(file) : hold(file));
  return rangeResponse(request, {
    name: file.name,
    contentType: file.contentType,
    sizeBytes: held.bytes,
    sha256: held.sha256,
    read: (start, end) => readHeld(held, start, end),
  });
}
