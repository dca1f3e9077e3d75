import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import {
  fromBufferPromise,
  fromRandomAccessReaderPromise,
  RandomAccessReader,
  type Entry,
  type ZipFile,
} from 'yauzl';
import { isAppError } from '@/lib/errors/app-error';
import { unreadable, type Budget } from '@/lib/formats/limits';
import { decoderFor, encodingOf } from '@/lib/formats/encoding';
import type { ByteSource } from './stream';

/** Each entry's path, and a function that unpacks it. */
export type Archive = Map<string, () => Promise<Buffer>>;

const MAX_ENTRIES = 0xffff;
const UTF8_FLAG = 0x800;

export function isZip(bytes: Buffer): boolean {
  return ['504b0304', '504b0506'].includes(bytes.toString('hex', 0, 4));
}

/** Reading past the end and failing to inflate both mean the same to the user. */
export async function refusingDamage<Result>(read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw isAppError(error) ? error : unreadable('damaged');
  }
}

/** yauzl checks the size but not the checksum, and a flipped bit in a coordinate would move a hazard. */
async function* unpack(zip: ZipFile, entry: Entry): AsyncGenerator<Uint8Array> {
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw isAppError(error) ? error : unreadable('damaged');
  }
  if (checksum !== entry.crc32) throw unreadable('damaged');
}

/** Windows writes names in the DOS code page of its language, and does not say which. */
function pathReader(entries: Entry[]): (entry: Entry) => string {
  const isUtf8 = (entry: Entry): boolean => (entry.generalPurposeBitFlag & UTF8_FLAG) > 0;
  const unmarked = entries.filter((entry) => !isUtf8(entry)).map(({ fileNameRaw }) => fileNameRaw);
  const decode = decoderFor(encodingOf(Buffer.concat(unmarked)));
  return (entry) =>
    (isUtf8(entry) ? entry.fileNameRaw.toString() : decode(entry.fileNameRaw)).replaceAll(
      '\\',
      '/',
    );
}

/** The files in a zip, by path. */
async function entriesOf(zip: ZipFile): Promise<Map<string, Entry>> {
  if (zip.entryCount > MAX_ENTRIES) throw unreadable('damaged');
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  const pathOf = pathReader(entries);
  const byPath = new Map<string, Entry>();
  for (const entry of entries) {
    if (entry.isEncrypted()) throw unreadable('encrypted');
    const path = pathOf(entry);
    if (path.endsWith('/')) continue;
    if (byPath.has(path)) throw unreadable('damaged');
    byPath.set(path, entry);
  }
  return byPath;
}

function sizeOf(entry: Entry): number {
  return Math.max(entry.uncompressedSize, entry.compressedSize);
}

/** The sizes that the entries declare count against the limit before anything is unpacked. */
export function openZip(bytes: Buffer, budget: Budget): Promise<Archive> {
  return refusingDamage(async () => {
    const zip = await fromBufferPromise(bytes, { decodeStrings: false });
    const archive: Archive = new Map();
    for (const [path, entry] of await entriesOf(zip)) {
      budget.spend('megabytes', sizeOf(entry) / 2 ** 20);
      archive.set(path, () => buffer(unpack(zip, entry)));
    }
    return archive;
  });
}

/** The list of entries is at the end, and is read in many small steps. */
const TAIL_BYTES = 8 << 20;

/** The files of a zip that is not in memory, each as a stream. */
export async function streamZip(
  source: ByteSource,
): Promise<{ path: string; sizeBytes: number; read(): AsyncIterable<Uint8Array> }[]> {
  const tailStart = Math.max(0, source.sizeBytes - TAIL_BYTES);
  const tail = await buffer(source.read(tailStart));
  const reader = new (class extends RandomAccessReader {})();
  reader._readStreamForRange = (start, end) =>
    Readable.from(
      start < tailStart
        ? source.read(start, end)
        : [tail.subarray(start - tailStart, end - tailStart)],
      { objectMode: false },
    );
  return refusingDamage(async () => {
    const options = { decodeStrings: false, autoClose: false };
    const zip = await fromRandomAccessReaderPromise(reader, source.sizeBytes, options);
    return Array.from(await entriesOf(zip), ([path, entry]) => ({
      path,
      sizeBytes: sizeOf(entry),
      read: () => unpack(zip, entry),
    }));
  });
}
