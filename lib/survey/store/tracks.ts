import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import { eq } from 'drizzle-orm';
import { coveredBy } from '@/lib/analysis/coverage/covers';
import type { TrackLines } from '@/lib/analysis/coverage/join';
import type { Line } from '@/lib/analysis/coverage/line';
import type { Database } from '@/lib/db';
import { tracks } from '@/lib/db/schema/flights';
import type { Position } from '@/lib/geo/position';
import { isPauseDue, pause } from '@/lib/pace';
import type { Fixes } from '@/lib/records/flight-vocabulary';

const BYTES = Float64Array.BYTES_PER_ELEMENT;

/** Reads a table of bytes by columns and writes it by rows. */
async function transposed(bytes: Uint8Array, columns: number): Promise<Uint8Array<ArrayBuffer>> {
  const result = new Uint8Array(bytes.length);
  const rows = bytes.length / columns;
  for (let column = 0; column < columns; column++) {
    if (column % Math.ceil(columns / 64) === 0 && isPauseDue()) await pause();
    for (let row = 0; row < rows; row++)
      result[column * rows + row] = bytes[row * columns + column] ?? 0;
  }
  return result;
}

/**
 * Lists of numbers, exactly and compressed: how many lists, their lengths, and then their numbers.
 * Neighbouring numbers differ only in their last bytes, so all first bytes are put together, and so on.
 */
async function pack(lists: ArrayLike<number>[]): Promise<Buffer> {
  const all = [[lists.length], lists.map(({ length }) => length), ...lists];
  const numbers = new Float64Array(all.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const list of all) {
    numbers.set(list, offset);
    offset += list.length;
  }
  const bytes = await transposed(new Uint8Array(numbers.buffer), BYTES);
  return promisify(deflateRaw)(bytes, { level: 1 });
}

async function unpack(packed: Uint8Array): Promise<Float64Array[]> {
  const bytes = await promisify(inflateRaw)(packed);
  const numbers = new Float64Array((await transposed(bytes, bytes.length / BYTES)).buffer);
  let offset = 1 + (numbers[0] ?? 0);
  return Array.from(numbers.subarray(1, offset), (length) =>
    numbers.subarray(offset, (offset += length)),
  );
}

export function packFixes({
  lat,
  lon,
  timeS,
  heightM,
  lineStarts,
  faults = [],
}: Fixes): Promise<Buffer> {
  return pack([lat, lon, timeS, heightM, lineStarts, faults]);
}

export async function unpackFixes(packed: Uint8Array): Promise<Fixes> {
  const [lat, lon, timeS, heightM, lineStarts, faults] = await unpack(packed);
  if (!lat || !lon || !timeS || !heightM || !lineStarts) throw new Error('A track is damaged');
  return { lat, lon, timeS, heightM, lineStarts: [...lineStarts], faults };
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
    if (isPauseDue()) await pause();
    const [lons = [], lats = []] = [axes[index], axes[index + 1]];
    lines.push(Array.from(lons, (lon, point) => [lon, lats[point] ?? NaN]));
  }
  return { joined: lines.slice(0, counts?.[0]), passed: lines.slice(counts?.[0]) };
}

/** Returns a quick test of whether a flight covered a position. Without a track it covered none. */
export async function coveredByFlight(
  db: Database,
  flight: { id: number; swathM: number },
): Promise<(position: Position) => boolean> {
  return coveredBy((await readLines(db, flight.id)).joined, flight.swathM);
}
