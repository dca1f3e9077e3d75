import { Semaphore, withTimeout } from 'async-mutex';
import { AppError } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';

/** A file takes about ten times its size in memory while it is read. */
const SMALL_BYTES = 2_000_000;
/** How much a zip, such as a workbook, is taken to unpack to. */
const ZIP_RATIO = 20;
const MAX_WAITING_BYTES = 256 * 1024 * 1024;
const WAIT_MS = 120_000;

const uploads = processWide('upload-slots', () => ({
  small: new Semaphore(3),
  large: new Semaphore(1),
  waitingBytes: 0,
}));

function unpackedBytes(file: Buffer): number {
  if (file.length < 4) return file.length;
  if (file.toString('latin1', 0, 2) === 'PK') return file.length * ZIP_RATIO;
  // A gzip file ends with its unpacked size.
  const isGzip = file.readUInt16BE(0) === 0x1f8b;
  return Math.max(file.length, isGzip ? file.readUInt32LE(file.length - 4) : 0);
}

function tooMany(): AppError {
  return new AppError('uploads-busy', { headers: { 'retry-after': '30' } });
}

/**
 * Reads and stores a file in its turn: one large file at a time in each instance, and small ones
 * beside it. Answers 429 when too much is waiting already, or the turn does not come in time.
 */
export async function withUploadSlot<Result>(
  file: Buffer,
  work: () => Promise<Result>,
): Promise<Result> {
  if (unpackedBytes(file) <= SMALL_BYTES)
    return withTimeout(uploads.small, WAIT_MS, tooMany()).runExclusive(work);
  if (uploads.waitingBytes + file.length > MAX_WAITING_BYTES) throw tooMany();
  uploads.waitingBytes += file.length;
  try {
    return await withTimeout(uploads.large, WAIT_MS, tooMany()).runExclusive(work);
  } finally {
    uploads.waitingBytes -= file.length;
  }
}
