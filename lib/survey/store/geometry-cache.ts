import { createHash } from 'node:crypto';
import { stretchesNear, touches } from '@/lib/analysis/coverage/covers';
import type { TrackLines } from '@/lib/analysis/coverage/join';
import { measureZone, type FlownLines, type ZoneMeasure } from '@/lib/analysis/coverage/measure';
import type { Database } from '@/lib/db';
import { widened } from '@/lib/geo/offset';
import { boxesMeet, type Box } from '@/lib/geo/position';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import type { FlownFlight, SurveyedZone } from './coverage';
import { readLines } from './tracks';

async function remembered<Value>(
  memory: Map<string, Value>,
  inputs: unknown[],
  work: () => Promise<Value>,
): Promise<Value> {
  const key = createHash('sha256').update(JSON.stringify(inputs)).digest('base64');
  const value = memory.get(key) ?? (await work());
  memory.set(key, value);
  return value;
}

/**
 * Does the slow geometry of one request, and remembers each answer by what it was worked out from.
 * A change is measured once before it takes the mission's lock. Under the lock it is measured again
 * from the records as they then stand, which costs nothing unless somebody has changed them.
 */
export class GeometryCache {
  private readonly tracks = new Map<string, (box: Box) => TrackLines>();
  private readonly touched = new Map<string, boolean>();
  private readonly measures = new Map<string, ZoneMeasure>();

  /** For lines that are not stored yet. */
  addLines(fingerprint: string, lines: TrackLines): void {
    this.tracks.set(fingerprint, stretchesNear(lines));
  }

  async touches(db: Database, flight: FlownFlight, shape: Shape, box: Box): Promise<boolean> {
    if (!boxesMeet(flight, widened(box, flight.swathM))) return false;
    return remembered(this.touched, [shape, flight.fingerprint, flight.swathM], async () =>
      touches(await this.linesNear(db, flight, box), flight.swathM, shape),
    );
  }

  measure(
    db: Database,
    { geometry: zone, ...rest }: SurveyedZone,
    wanted: { sensors: Sensor[]; flights: FlownFlight[]; toleranceM2: number },
  ): Promise<ZoneMeasure> {
    const { sensors, toleranceM2 } = wanted;
    const exclusions = rest.exclusions.map(({ geometry }) => geometry);
    const used = wanted.flights.filter(({ sensor }) => sensors.includes(sensor));
    const flown = used.map(({ sensor, swathM, fingerprint }) => [sensor, swathM, fingerprint]);
    return remembered(this.measures, [zone, exclusions, sensors, toleranceM2, flown], async () => {
      const flights: FlownLines[] = [];
      for (const flight of used)
        flights.push({ ...flight, ...(await this.linesNear(db, flight, boundsOf(zone))) });
      return measureZone({ zone, exclusions, sensors, flights, toleranceM2 });
    });
  }

  private async linesNear(db: Database, flight: FlownFlight, box: Box): Promise<TrackLines> {
    const near =
      this.tracks.get(flight.fingerprint) ?? stretchesNear(await readLines(db, flight.id));
    this.tracks.set(flight.fingerprint, near);
    return near(widened(box, flight.swathM));
  }
}
