import { createHash } from 'node:crypto';
import { and, eq, sql } from 'drizzle-orm';
import { packBands, unpackBands, type Band } from '@/lib/analysis/coverage/bands';
import { stretchesNear, touches } from '@/lib/analysis/coverage/covers';
import { shapesMeet } from '@/lib/analysis/coverage/ground';
import type { TrackLines } from '@/lib/analysis/coverage/join';
import {
  afterFlight,
  excludedAreaM2,
  measureUnflown,
  wholeZone,
} from '@/lib/analysis/coverage/measure';
import { database, type Database } from '@/lib/db';
import { tracks, unflownGround } from '@/lib/db/schema/flights';
import { widened } from '@/lib/geo/offset';
import { boxesMeet, type Box } from '@/lib/geo/position';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { storable, type StorableMeasure, type SurveyedZone } from './coverage';
import {
  coverOf,
  coversByTrack,
  groundOf,
  mosaicsOf,
  readFootprints,
  readUnsearched,
  type FlownFlight,
  type Footprints,
} from './grounds';
import { readLines } from './tracks';

/** Raise it whenever stored bands would come out differently, and zones are then measured afresh. */
const METHOD = 1;

/** An answer was wanted under a lock, and is not ready. `changeMission` gives the lock back and calls `measure`. */
export class NotMeasured extends Error {
  constructor(readonly measure: () => Promise<unknown>) {
    super('Geometry is not worked out under a lock');
  }
}

/** A track, a layer or a run was replaced or taken out after the survey was read. */
export class TrackChanged extends Error {}

function hashOf(inputs: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(inputs)).digest('base64');
}

/**
 * Does the slow geometry of one request, and remembers each answer by what it was worked out from.
 * A change is measured once before it takes the mission's lock. Under the lock the same questions are
 * asked of the records as they then stand, and only remembered answers are given.
 */
export class GeometryCache {
  isUnderLock = false;
  private readonly tracks = new Map<string, (box: Box) => TrackLines>();
  private readonly footprints: Footprints = new Map();
  private readonly touched = new Map<string, boolean>();
  private readonly excluded = new Map<string, number[]>();
  private readonly measures = new Map<string, StorableMeasure>();

  /** For lines that are not stored yet. */
  addLines(fingerprint: string, lines: TrackLines): void {
    this.tracks.set(fingerprint, stretchesNear(lines));
  }

  /** Reads the flights' footprints and unsearched ground. Given a transaction, it finds those that are not committed too. */
  async addFootprints(db: Database, flights: FlownFlight[]): Promise<void> {
    const wanted = flights
      .flatMap(({ layers }) => layers)
      .filter(({ fingerprint }) => fingerprint && !this.footprints.has(fingerprint));
    for (const [name, shape] of await readFootprints(db, wanted)) this.footprints.set(name, shape);
    if (wanted.some(({ fingerprint }) => !this.footprints.has(fingerprint)))
      throw new TrackChanged();

    const isUnread = ({ unsearched }: FlownFlight): boolean =>
      !!unsearched && !this.footprints.has(unsearched);
    for (const [name, shape] of await readUnsearched(db, flights.filter(isUnread)))
      this.footprints.set(name, shape);
    if (flights.some(isUnread)) throw new TrackChanged();
  }

  /** Whether the flight passed over the shape, even if it covered none of it. */
  async touches(flight: FlownFlight, shape: Shape, box: Box): Promise<boolean> {
    const { swathM, track } = flight;
    if (!boxesMeet(flight, widened(box, swathM))) return false;
    const mosaics = mosaicsOf(flight).map(({ fingerprint }) => fingerprint);
    return this.remembered(this.touched, [shape, swathM, track?.fingerprint, mosaics], async () => {
      if (touches(await this.linesNear(flight, box), swathM, shape)) return true;
      await this.addFootprints(await database(), [flight]);
      return mosaics
        .flatMap((fingerprint) => this.footprints.get(fingerprint) ?? [])
        .some((footprint) => shapesMeet(footprint, shape));
    });
  }

  /** For each group of exclusions, the area of the zone that lies in any of them. */
  async excludedM2(zone: Shape, groups: Shape[][]): Promise<number[]> {
    if (groups.flat().length === 0) return groups.map(() => 0);
    return this.remembered(this.excluded, [zone, groups], async () =>
      groups.map((shapes) => excludedAreaM2(zone, shapes)),
    );
  }

  measure(
    zone: SurveyedZone,
    wanted: { sensors: Sensor[]; flights: FlownFlight[]; toleranceM2: number },
    onProgress: (share: number) => void,
  ): Promise<StorableMeasure> {
    const { sensors, toleranceM2 } = wanted;
    const given = {
      zone: zone.geometry,
      exclusions: zone.exclusions.map(({ geometry }) => geometry),
      toleranceM2,
    };
    const flown = sensors.map((one) => wanted.flights.filter(({ sensor }) => sensor === one));
    const covers = flown.map((flights) => flights.map(coverOf).sort());
    return this.remembered(this.measures, [given, sensors, covers], async () => {
      const unflown = new Map<Sensor, Band[]>();
      for (const [index, sensor] of sensors.entries()) {
        const report = (share: number): void => onProgress((index + share) / sensors.length);
        unflown.set(sensor, await this.unflown(zone, sensor, flown[index] ?? [], report));
      }
      return storable(measureUnflown(given, unflown));
    });
  }

  private async remembered<Value>(
    memory: Map<string, Value>,
    inputs: unknown[],
    work: () => Promise<Value>,
  ): Promise<Value> {
    const key = hashOf(inputs);
    const known = memory.get(key);
    if (known !== undefined) return known;
    if (this.isUnderLock) throw new NotMeasured(() => this.remembered(memory, inputs, work));
    const value = await work();
    memory.set(key, value);
    return value;
  }

  /** Starts from what is stored, if every flight in that still counts, and sweeps only the others. */
  private async unflown(
    { id, geometry }: SurveyedZone,
    sensor: Sensor,
    flights: FlownFlight[],
    onProgress: (share: number) => void,
  ): Promise<Band[]> {
    if (flights.length === 0) return wholeZone(geometry);
    const db = await database();
    const shape = hashOf([METHOD, geometry]);
    const byCover = new Map(flights.map((flight) => [coverOf(flight), flight]));
    const covers = sql`string_to_array(${[...byCover.keys()].join()}::text, ',')`;
    const [stored] = await db
      .select()
      .from(unflownGround)
      .where(
        and(
          eq(unflownGround.zoneId, id),
          eq(unflownGround.sensor, sensor),
          eq(unflownGround.shape, shape),
          sql`${unflownGround.covers} <@ ${covers}`,
        ),
      );
    let bands = stored ? unpackBands(stored.bands) : wholeZone(geometry);
    for (const cover of stored?.covers ?? []) byCover.delete(cover);
    if (byCover.size === 0) return bands;

    for (const [index, flight] of [...byCover.values()].entries()) {
      if (bands.length === 0) break;
      const near = coversByTrack(flight) ? await this.linesNear(flight, boundsOf(geometry)) : null;
      await this.addFootprints(db, [flight]);
      const ground = groundOf(flight, near?.joined ?? [], this.footprints);
      const report = (share: number): void => onProgress((index + share) / byCover.size);
      bands = afterFlight(geometry, bands, ground, report);
    }
    // It is true whether or not the change commits, so it is written now and not under the lock.
    await db.execute(sql`
      insert into ${unflownGround} (zone_id, sensor, shape, covers, bands)
      select id, ${sensor}::text, ${shape}::text, ${covers}, ${packBands(bands)}::bytea
      from zones where id = ${id} for key share
      on conflict (zone_id, sensor)
      do update set shape = excluded.shape, covers = excluded.covers, bands = excluded.bands`);
    return bands;
  }

  private async linesNear(flight: FlownFlight, box: Box): Promise<TrackLines> {
    if (!flight.track) return { joined: [], passed: [] };
    const { fingerprint } = flight.track;
    let near = this.tracks.get(fingerprint);
    if (!near) {
      const db = await database();
      near = stretchesNear(await readLines(db, flight.id));
      const isSame = and(eq(tracks.flightId, flight.id), eq(tracks.fingerprint, fingerprint));
      if ((await db.$count(tracks, isSame)) === 0) throw new TrackChanged();
      this.tracks.set(fingerprint, near);
    }
    return near(widened(box, flight.swathM));
  }
}
