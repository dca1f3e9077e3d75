// The magnetometer's simulated logs, and what the console's own processing picks from them.
import { readMagneticLog } from '@/lib/formats/track/read-magnetic';
import { distanceM } from '@/lib/geo/geodesic';
import { processReadings, type Processed } from '@/lib/magnetic/process';
import { logCsv, simulateReadings, type PathFix } from '@/lib/magnetic/simulate';
import { MISSION_RADIUS_KM } from './cast';
import { OPEN_SEA, positionOf } from './ground';
import { kept } from './kept';
import { fieldObjects, momentsAm2, type FieldObject } from './objects';

export type ExamplePick = Processed['picks'][number] & { object: FieldObject };

export interface ExampleRun extends Processed {
  /** The picks that reach the threshold. */
  picked: ExamplePick[];
}

/** A pick is never this far from the object that caused it. */
const CAUSED_WITHIN_M = 1.5;

export const steelObjects = fieldObjects.filter(({ kind }) => momentsAm2[kind] > 0);

/** With drift, geology, hum, spikes and lag. It has no dropouts, as the story has its one gap already. */
export function magneticLog(path: PathFix[], date: Date): string {
  const items = steelObjects.map(({ at, kind, depthM = 0 }) => ({
    ...positionOf(at),
    depthM,
    momentAm2: momentsAm2[kind],
  }));
  const troubles = {
    noiseNt: 0.15,
    humNt: 0.3,
    swingNt: 0.2,
    headingErrorNt: 1,
    geologyNt: 5,
    driftNt: 10,
    dropoutsPerMinute: 0,
  };
  const seed = date.getUTCDate();
  const { readings } = simulateReadings({
    seed,
    path,
    items,
    date,
    rateHz: 10,
    lagS: 0.2,
    troubles,
  });
  return logCsv(readings);
}

async function processLog(log: string, swathM: number): Promise<Processed> {
  const bytes = Buffer.from(log);
  async function* read(start?: number, end?: number): AsyncIterable<Uint8Array> {
    yield bytes.subarray(start, end);
  }
  const mission = { ...OPEN_SEA, radiusKm: MISSION_RADIUS_KM };
  const readings = await readMagneticLog({ sizeBytes: bytes.length, read }, mission, {}, {});
  return processReadings(readings, { swathM, today: new Date(0), measuresReach: true });
}

/** A run with no settings. */
export async function runOn(log: string, swathM: number): Promise<ExampleRun> {
  const processed = await kept(`${swathM} ${log}`, () => processLog(log, swathM));
  const picked = processed.picks
    .filter(({ amplitudeNt }) => amplitudeNt >= processed.figures.defaultThresholdNt)
    .map((pick) => {
      const object = steelObjects.find(
        ({ at }) => distanceM(positionOf(at), pick) < CAUSED_WITHIN_M,
      );
      if (!object) throw new Error(`The example’s story has no object at pick ${pick.number}.`);
      return { ...pick, object };
    });
  return { ...processed, picked };
}
