// Reads a file that may be too large to hold. A text log goes through a piece at a time, and any other is loaded.
import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { isAppError } from '@/lib/errors/app-error';
import { logLimits, MAX_BYTES, pastLogLimit, unreadable } from '@/lib/formats/limits';
import { PICTURE_NAME } from '@/lib/formats/photo-names';
import { HEAD_ROWS } from '@/lib/formats/table/find-header';
import { reportProgress } from '@/lib/progress';
import { delimitedReader } from './delimited';
import { InputFile, type ArchivePlace, type ReadContext } from './reader';
import { isGzip, LITTER, MAX_ARCHIVE_DEPTH, readEntry, readerOf, readFile } from './readers';
import { isZip, streamZip } from './zip';

export interface ByteSource {
  sizeBytes: number;
  /** The bytes from `start` up to, but not including, `end`. */
  read(start?: number, end?: number): AsyncIterable<Uint8Array>;
}

/** A file that can be read from its start as often as needed. The size of a gzipped one is not known. */
interface Stream {
  sizeBytes?: number;
  read(): AsyncIterable<Uint8Array>;
}

/** Enough to tell the format, the encoding and the separator. */
const HEAD_BYTES = 4 << 20;
const MAX_LOG_BYTES = logLimits.megabytes << 20;
/** The share of a job that cutting a log into rows takes. */
const READING_SHARE = 0.5;
/** The entries by which a zip is a workbook or a Shapefile, which are read whole. */
const READ_WHOLE = /^\[Content_Types\]\.xml$|^mimetype$|\.sh[px]$/i;

async function* reporting(source: ByteSource): AsyncGenerator<Uint8Array> {
  let at = 0;
  for await (const chunk of source.read()) {
    yield chunk;
    reportProgress((READING_SHARE * (at += chunk.length)) / source.sizeBytes);
  }
}

async function* gunzipped(packed: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const from = Readable.from(packed, { objectMode: false });
  let sizeBytes = 0;
  try {
    // A failure of either stream is thrown by the loop.
    for await (const chunk of pipeline(from, createGunzip({ chunkSize: 1 << 18 }), () => {})) {
      if ((sizeBytes += chunk.length) > MAX_LOG_BYTES) throw pastLogLimit('megabytes');
      yield chunk;
    }
  } catch (error) {
    const isZlibs = !isAppError(error) && String(Object(error).code).startsWith('Z_');
    throw isZlibs ? unreadable('damaged') : error;
  }
}

/** At least `most` bytes, unless the file ends first. */
async function take(chunks: AsyncIterator<Uint8Array>, most: number): Promise<Buffer> {
  const taken: Uint8Array[] = [];
  for (let size = 0; size < most;) {
    const { done, value } = await chunks.next();
    if (done) break;
    taken.push(value);
    size += value.length;
  }
  return Buffer.concat(taken);
}

/** Counts the line feeds that end a line of more than three bytes. */
function countLines(chunk: Uint8Array): number {
  const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
  let lines = 0;
  for (let last = -1, at; (at = bytes.indexOf(10, last + 1)) >= 0; last = at)
    if (at - last > 4) lines++;
  return lines;
}

/** Counting is many times quicker than reading, so a log that may be past a limit is counted first. */
async function refuseEarly(stream: Stream, head: Buffer, lineIsRow: boolean): Promise<void> {
  const likelyRows = lineIsRow ? (countLines(head) * (stream.sizeBytes ?? 0)) / head.length : 0;
  if (stream.sizeBytes !== undefined && likelyRows < logLimits.rows) return;
  let lines = 0;
  for await (const chunk of stream.read())
    if (lineIsRow && (lines += countLines(chunk)) > logLimits.rows + HEAD_ROWS)
      throw pastLogLimit('rows');
}

/** `quiet` is the same stream, but reports no progress. */
async function readStream(
  stream: Stream,
  quiet: Stream,
  context: ReadContext,
  place: ArchivePlace,
): Promise<void> {
  const { budget, options, purpose } = context.contents;
  const chunks = stream.read()[Symbol.asyncIterator]();
  try {
    const head = await take(chunks, HEAD_BYTES);
    // Within a zip, whose entries state their sizes, a gzipped file is unpacked whole and so counted.
    if (isGzip(head) && !place.name) {
      if (place.depth > MAX_ARCHIVE_DEPTH) throw unreadable('nested');
      const unpacked = (packed: Stream): Stream => ({ read: () => gunzipped(packed.read()) });
      const inner = { ...place, depth: place.depth + 1 };
      return await readStream(unpacked(stream), unpacked(quiet), context, inner);
    }
    if (head.length >= HEAD_BYTES && !isZip(head) && !isGzip(head)) {
      const file = new InputFile(head, new Map(), place, options.encoding, chunks);
      const reader = readerOf(file);
      if (reader?.streams) {
        if (purpose === 'track') await refuseEarly(quiet, head, reader === delimitedReader);
        return await reader.read(file, context);
      }
    }
    const isTooLarge = (stream.sizeBytes ?? 0) > MAX_BYTES;
    const bytes = isTooLarge ? head : Buffer.concat([head, await take(chunks, MAX_BYTES)]);
    if (isTooLarge || bytes.length > MAX_BYTES) throw pastLogLimit('whole');
    if (place.name) budget.spend('megabytes', bytes.length / 2 ** 20);
    await readFile(bytes, context, place);
  } finally {
    await chunks.return?.();
  }
}

/** A zip that is too large to unpack in memory is read an entry at a time. */
async function readZip(source: ByteSource, context: ReadContext): Promise<void> {
  const entries = await streamZip(source);
  const unpacked = entries.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);
  if (Math.max(unpacked, source.sizeBytes) <= MAX_BYTES)
    return readFile(await buffer(source.read()), context);
  if (unpacked > MAX_LOG_BYTES) throw pastLogLimit('megabytes');
  if (entries.some(({ path }) => READ_WHOLE.test(path))) throw pastLogLimit('whole');
  for (const entry of entries.filter(({ path }) => !LITTER.test(path))) {
    const name = entry.path.slice(-200);
    if (PICTURE_NAME.test(name)) context.contents.ignore('file', name);
    else
      await readEntry(name, context, () => readStream(entry, entry, context, { name, depth: 1 }));
  }
}

/** Hands a log, or a file that may be one, to the reader of its format. */
export async function readSource(source: ByteSource, context: ReadContext): Promise<void> {
  const { sizeBytes } = source;
  if (sizeBytes > MAX_LOG_BYTES) throw pastLogLimit('megabytes');
  const reported: Stream = { sizeBytes, read: () => reporting(source) };
  const isZipped = isZip(await buffer(source.read(0, Math.min(4, sizeBytes))));
  if (isZipped) return readZip(source, context);
  return readStream(reported, source, context, { name: '', depth: 0 });
}
