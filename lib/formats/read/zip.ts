import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { fromBufferPromise, type Entry, type ZipFile } from 'yauzl';
import { isAppError } from '@/lib/errors/app-error';
import { unreadable, type Budget } from '@/lib/formats/limits';
import { decoderFor, encodingOf } from '@/lib/formats/encoding';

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
async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const bytes = await buffer(await zip.openReadStreamPromise(entry));
  if (crc32(bytes) !== entry.crc32) throw unreadable('damaged');
  return bytes;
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

/** The sizes that the entries declare count against the limit before anything is unpacked. */
export function openZip(bytes: Buffer, budget: Budget): Promise<Archive> {
  return refusingDamage(async () => {
    const zip = await fromBufferPromise(bytes, { decodeStrings: false });
    if (zip.entryCount > MAX_ENTRIES) throw unreadable('damaged');
    const entries: Entry[] = [];
    for await (const entry of zip.eachEntry()) entries.push(entry);
    const pathOf = pathReader(entries);
    const archive: Archive = new Map();
    for (const entry of entries) {
      if (entry.isEncrypted()) throw unreadable('encrypted');
      budget.spend('megabytes', Math.max(entry.uncompressedSize, entry.compressedSize) / 2 ** 20);
      const path = pathOf(entry);
      if (path.endsWith('/')) continue;
      if (archive.has(path)) throw unreadable('damaged');
      archive.set(path, () => refusingDamage(() => unpack(zip, entry)));
    }
    return archive;
  });
}
