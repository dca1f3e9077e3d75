import { and, asc, eq, inArray, isNotNull, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Ground } from '@/lib/analysis/coverage/ground';
import type { Line } from '@/lib/analysis/coverage/line';
import type { Database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { layers } from '@/lib/db/schema/layers';
import { magneticRuns } from '@/lib/db/schema/magnetics';
import type { Box } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { isCoarse, picturingSensors } from '@/lib/records/layer-vocabulary';
import type { LayerWaiver } from '@/lib/records/schemas/layer';
import { boxAroundBoxes } from './places';
import { readLines } from './tracks';

// A flight's ground is its track's swath, until its results come from layers. A detector has then
// looked only where those have pixels. Everything that asks what a flight covered asks here.

/** A layer from which a flight's results came. */
export interface ResultLayer {
  id: number;
  flightId: number | null;
  filename: string;
  pixelM: number;
  bounds: Box;
  waiver: LayerWaiver | null;
  /** Of its footprint. Null if it shows no ground. */
  fingerprint: string | null;
}

/** All that a flight's ground depends on, but for its lines and footprints. */
export interface GroundSources {
  id: number;
  sensor: Sensor;
  swathM: number;
  /** The fingerprint is of its lines. */
  track: (Box & { fingerprint: string }) | null;
  layers: ResultLayer[];
  /** The fingerprint of the ground that its accepted magnetic run could not search, if there is any. */
  unsearched?: string | null;
}

/** A flight with a track or a mosaic, and the box round those. Its swath may reach beyond. */
export type FlownFlight = GroundSources & Box;

type Flown = Pick<GroundSources, 'id' | 'sensor' | 'layers'>;

/** The layers that stand in for the flight's track, whether or not their pixels are fine enough. */
export function mosaicsOf(flight: Flown): ResultLayer[] {
  if (!picturingSensors.includes(flight.sensor)) return [];
  return flight.layers.filter(({ flightId }) => flightId === flight.id);
}

/** A `mosaic` is covered ground, a `limit` bounds the swath, and a `coarse` layer covers nothing. */
export function roleOf(flight: Flown, layer: ResultLayer): 'mosaic' | 'limit' | 'coarse' {
  if (!picturingSensors.includes(flight.sensor)) return 'limit';
  if (isCoarse(layer.pixelM) && !layer.waiver) return 'coarse';
  return layer.flightId === flight.id ? 'mosaic' : 'limit';
}

/** For the number of a flight: whether it is known where it went. */
export function hasGround(flightId: SQLWrapper): SQL {
  return sql`(exists (select from tracks t where t.flight_id = ${flightId})
    or exists (select from flights f join layers l on l.id = any(f.layer_ids) and l.flight_id = f.id
      where f.id = ${flightId} and f.sensor in ${picturingSensors} and l.footprint is not null))`;
}

/** Nothing, for a flight with neither a track nor a mosaic. */
export function asFlown<Flight extends GroundSources>(flight: Flight): (Flight & Box)[] {
  const boxes = [...mosaicsOf(flight).map(({ bounds }) => bounds), flight.track ?? []].flat();
  return boxes.length > 0 ? [{ ...flight, ...boxAroundBoxes(boxes) }] : [];
}

export async function readResultLayers(db: Database, ids: number[]): Promise<ResultLayer[]> {
  if (ids.length === 0) return [];
  const { id, flightId, filename, raster, waiver, footprint } = layers;
  const fingerprint = sql<string | null>`md5(${footprint}::text)`;
  const found = await db
    .select({ id, flightId, filename, raster, waiver, fingerprint })
    .from(layers)
    .where(inArray(id, ids))
    .orderBy(asc(id));
  return found.map(({ raster: { pixelM, bounds }, ...row }) => ({ ...row, pixelM, bounds }));
}

/** The flights that match, oldest first. */
export async function readGroundSources(
  db: Database,
  which: SQL | undefined,
): Promise<(GroundSources & { resultsAt: Date | null })[]> {
  const { id, sensor, swathM, resultsAt, layerIds } = flights;
  const { fingerprint, south, west, north, east } = tracks;
  const track = { fingerprint, south, west, north, east };
  const unsearched = sql<string | null>`(select md5(r.unsearched::text) from magnetic_runs r
    where r.flight_id = flights.id and r.is_current)`;
  const found = await db
    .select({ id, sensor, swathM, resultsAt, layerIds, track, unsearched })
    .from(flights)
    .leftJoin(tracks, eq(tracks.flightId, id))
    .where(which)
    .orderBy(asc(id));
  const all = await readResultLayers(
    db,
    found.flatMap((flight) => flight.layerIds),
  );
  return found.map(({ layerIds: own, ...flight }) => ({
    ...flight,
    layers: all.filter((layer) => own.includes(layer.id)),
  }));
}

/** By their fingerprints. */
export type Footprints = Map<string | null, Shape>;

export async function readFootprints(db: Database, wanted: ResultLayer[]): Promise<Footprints> {
  if (wanted.length === 0) return new Map();
  const ids = wanted.map(({ id }) => id);
  const found = await db
    .select({ fingerprint: sql<string>`md5(${layers.footprint}::text)`, shape: layers.footprint })
    .from(layers)
    .where(and(inArray(layers.id, ids), isNotNull(layers.footprint)));
  return new Map(found.flatMap(({ fingerprint, shape }) => (shape ? [[fingerprint, shape]] : [])));
}

/** The outlines of the ground that these flights could not search. */
export async function readUnsearched(db: Database, flown: GroundSources[]): Promise<Footprints> {
  const ids = flown.flatMap(({ id, unsearched }) => (unsearched ? id : []));
  if (ids.length === 0) return new Map();
  const { flightId, isCurrent, unsearched: shape } = magneticRuns;
  const found = await db
    .select({ fingerprint: sql<string>`md5(${shape}::text)`, shape })
    .from(magneticRuns)
    .where(and(inArray(flightId, ids), eq(isCurrent, true)));
  return new Map(found.flatMap((row) => (row.shape ? [[row.fingerprint, row.shape]] : [])));
}

/** Whether any of its swath counts. */
export function coversByTrack(flight: GroundSources): boolean {
  const { track, layers: own } = flight;
  return !!track && (own.length === 0 || own.some((layer) => roleOf(flight, layer) === 'limit'));
}

/** Names all that a flight's cover depends on. Flights with one name cover the same ground. */
export function coverOf(flight: GroundSources): string {
  const named = flight.layers.map((layer) => `${roleOf(flight, layer)}=${layer.fingerprint}`);
  const swath = coversByTrack(flight) ? [flight.swathM, flight.track?.fingerprint] : [];
  if (flight.unsearched) named.push(`except=${flight.unsearched}`);
  return [...swath, ...named.sort()].join(':');
}

export function groundOf(flight: GroundSources, joined: Line[], footprints: Footprints): Ground {
  const shapes = (role: 'mosaic' | 'limit'): Shape[] =>
    flight.layers
      .filter((layer) => roleOf(flight, layer) === role)
      .flatMap(({ fingerprint }) => footprints.get(fingerprint) ?? []);
  const { swathM } = flight;
  const unsearched = flight.unsearched && footprints.get(flight.unsearched);
  const swath = { joined, swathM, ...(unsearched && { except: [unsearched] }) };
  if (flight.layers.length === 0) return swath;
  return { ...swath, within: shapes('limit'), areas: shapes('mosaic') };
}

/** With the lines where it went and covered nothing, if its track counts at all. */
export async function readGround(
  db: Database,
  flight: GroundSources,
): Promise<Ground & { passed: Line[] }> {
  const lines = coversByTrack(flight) ? await readLines(db, flight.id) : undefined;
  const footprints = new Map([
    ...(await readFootprints(db, flight.layers)),
    ...(await readUnsearched(db, [flight])),
  ]);
  return { ...groundOf(flight, lines?.joined ?? [], footprints), passed: lines?.passed ?? [] };
}
