import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import { eq } from 'drizzle-orm';
import type { TrackLines } from '@/lib/analysis/coverage/join';
import type { Line } from '@/lib/analysis/coverage/line';
import type { Database } from '@/lib/db';
import { tracks } from '@/lib/db/schema/flights';
import { putFile, readFile, type StoredFile } from '@/lib/files';
import type { Fixes, Numbers } from '@/lib/records/flight-vocabulary';
import { Series } from '@/lib/series';

const BYTES = Float64Array.BYTES_PER_ELEMENT;
/** One number, and the same memory as bytes. */
const number = new Float64Array(1);
const numberBytes = new Uint8Array(number.buffer);

/**
 * A file of fixes is packed blocks, each with its size in four bytes before it. A log that is sent
 * again is known by that file's checksum, so these numbers cannot change.
 */
const [MOST_IN_ONE_BLOCK, BLOCK_FIXES] = [1_000_000, 100_000];
const SIZE_BYTES = 4;

/**
 * Lists of numbers, exactly and compressed: how many lists, their lengths, and then their numbers.
 * Neighbouring numbers differ only in their last bytes, so all first bytes are put together, and so on.
 */
function pack(lists: Numbers[]): Promise<Buffer> {
  const all = [[lists.length], lists.map(({ length }) => length), ...lists];
  const count = all.reduce((sum, { length }) => sum + length, 0);
  const bytes = new Uint8Array(count * BYTES);
  let place = 0;
  for (const list of all) {
    for (let index = 0; index < list.length; index++, place++) {
      const value = list.at(index) ?? NaN;
      // A NaN that comes of a calculation may have other bits, and would change the checksum.
      number[0] = Number.isNaN(value) ? NaN : value;
      for (let byte = 0; byte < BYTES; byte++) bytes[byte * count + place] = numberBytes[byte] ?? 0;
    }
  }
  return promisify(deflateRaw)(bytes, { level: 1, chunkSize: 1 << 18 });
}

async function unpack(packed: Uint8Array): Promise<Numbers[]> {
  const bytes = await promisify(inflateRaw)(packed, { chunkSize: 1 << 18 });
  const count = bytes.length / BYTES;
  const numberAt = (place: number): number => {
    for (let byte = 0; byte < BYTES; byte++) numberBytes[byte] = bytes[byte * count + place] ?? 0;
    return number[0] ?? NaN;
  };
  let end = 1 + numberAt(0);
  return Array.from({ length: numberAt(0) }, (_, list) => {
    const [start, length] = [end, numberAt(1 + list)];
    end += length;
    return { length, at: (index) => numberAt(start + index) };
  });
}

async function* packFixes(fixes: Fixes): AsyncGenerator<Uint8Array> {
  const { lat, lon, timeS, heightM, lineStarts, faults = [] } = fixes;
  const step = lat.length > MOST_IN_ONE_BLOCK ? BLOCK_FIXES : MOST_IN_ONE_BLOCK;
  for (let start = 0; start < lat.length; start += step) {
    const part = (list: Numbers): Numbers => ({
      length: Math.max(0, Math.min(step, list.length - start)),
      at: (index) => list.at(start + index),
    });
    const starts = lineStarts.filter((fix) => fix >= start && fix < start + step);
    const block = await pack([...[lat, lon, timeS, heightM].map(part), starts, part(faults)]);
    const size = Buffer.alloc(SIZE_BYTES);
    size.writeUInt32BE(block.length);
    yield* [size, block];
  }
}

/** Call it before the change whose track refers to the file. */
export function putFixes(fixes: Fixes): Promise<StoredFile> {
  return putFile(packFixes(fixes));
}

export async function readFixes(file: StoredFile): Promise<Fixes> {
  const [lat, lon, timeS] = [new Series(), new Series(), new Series()];
  const [heightM, faults] = [new Series(), new Series()];
  const lineStarts: number[] = [];
  let offset = 0;
  const take = (size: number): Promise<Buffer> => buffer(readFile(file, offset, (offset += size)));
  while (offset < file.sizeBytes) {
    const lists = await unpack(await take((await take(SIZE_BYTES)).readUInt32BE()));
    // Tracks that were stored before readings were checked have no faults.
    if (lists.length < 5) throw new Error('A track is damaged');
    [lat, lon, timeS, heightM, lineStarts, faults].forEach((whole, at) => {
      const part = lists[at] ?? [];
      for (let index = 0; index < part.length; index++) whole.push(part.at(index) ?? NaN);
    });
  }
  return { lat, lon, timeS, heightM, lineStarts, faults };
}

export function packLines({ joined, passed }: TrackLines): Promise<Buffer> {
  const axes = [...joined, ...passed].flatMap((line) => [
    line.map((point) => point[0]),
    line.map((point) => point[1]),
  ]);
  return pack([[joined.length], ...axes]);
}

/** A flight's joined and thinned track. Without a track it has no lines. */
export async function readLines(db: Database, flightId: number): Promise<TrackLines> {
  const [row] = await db
    .select({ lines: tracks.lines })
    .from(tracks)
    .where(eq(tracks.flightId, flightId));
  const [counts, ...axes] = row ? await unpack(row.lines) : [];
  const lines: Line[] = [];
  for (let index = 0; index < axes.length; index += 2) {
    const [lons = [], lats = []] = [axes[index], axes[index + 1]];
    lines.push(
      Array.from({ length: lons.length }, (_, at) => [lons.at(at) ?? NaN, lats.at(at) ?? NaN]),
    );
  }
  return { joined: lines.slice(0, counts?.at(0)), passed: lines.slice(counts?.at(0)) };
}
