import type { Position } from '@/lib/geo/position';
import { DEFAULT_MAX_INTERVAL_S } from '@/lib/records/flight-vocabulary';
import type { FlightSettings } from '@/lib/records/schemas/flight';
import type { Category } from '@/lib/records/vocabulary';
import { FIELD_M, positionOf, trees, type Spot } from './ground';
import { magneticLog, runOn, type ExamplePick, type ExampleRun } from './magnetics';
import { mosaicOf, pixelAt, positionAt, type Mosaic } from './mosaics';
import { fieldObjects, kinds, lengthsM, type ExampleSensor, type FieldObject } from './objects';

// The four invented flights: where each one went, and what it reported.

interface LoggedFix extends Position {
  time: Date;
  heightM: number;
}

export interface ExampleDetection extends Position {
  ref: string;
  confidence: number | null;
  category: Category | null;
  depthM: number | null;
  /** Its left, top, right and bottom in pixels, if a detector found it on a mosaic. */
  box?: [number, number, number, number];
  /** The run's own account of it, if it was picked from a magnetometer's log. */
  pick?: ExamplePick;
  /** What caused it, which only the story knows. */
  object: FieldObject;
}

export interface LoggedFlight {
  key: ExampleSensor | 'reflight';
  /** The start of its files' names. */
  file: string;
  settings: FlightSettings & { sensor: ExampleSensor };
  refPrefix: string;
  fixes: LoggedFix[];
  /** A magnetometer's log, with its readings. */
  log?: string;
  /** What a detector found on its mosaic. */
  boxes: ExampleDetection[];
}

export interface ExampleFlight extends LoggedFlight {
  run?: ExampleRun;
  detections: ExampleDetection[];
}

interface Plan extends Pick<LoggedFlight, 'key' | 'file' | 'settings' | 'refPrefix'> {
  startedAt: string;
  /** Lines run east and west, from the south to the north of this box. */
  over: [from: Spot, to: Spot];
  spacingM: number;
  speedMPerS: number;
  heightM: number;
  /** Where it flew too high to read the ground. */
  climbs?: (spot: Spot) => boolean;
}

const FIXES_PER_S = 2;
const wholeField: Plan['over'] = [
  [-3, 0],
  [FIELD_M.width + 3, FIELD_M.height],
];
const overTrees = ([east, north]: Spot): boolean =>
  Math.hypot(east - trees.centre[0], north - trees.centre[1]) < trees.radiusM;
const inGust = ([east, north]: Spot): boolean =>
  Math.hypot((east - 53 - (north - 25) * 0.6) / 11, (north - 25) / 6.5) < 1;

function settings(
  sensor: ExampleSensor,
  swathM: number,
  accuracyM: number,
  maxHeightM: number | null = null,
): Plan['settings'] {
  return { sensor, swathM, accuracyM, maxHeightM, maxIntervalS: DEFAULT_MAX_INTERVAL_S };
}

const high = { over: wholeField, speedMPerS: 5, heightM: 15 };
const low = {
  settings: settings('magnetometer', 2.5, 0.25, 2),
  spacingM: 1.5,
  speedMPerS: 3,
  heightM: 1.2,
};

const plans: Plan[] = [
  {
    ...high,
    key: 'camera',
    file: '1-camera',
    refPrefix: 'C',
    startedAt: '2025-06-10T08:00:00Z',
    settings: settings('camera', 12, 0.3),
    spacingM: 10,
  },
  {
    ...high,
    key: 'thermal',
    file: '2-thermal',
    refPrefix: 'H',
    startedAt: '2025-06-10T17:30:00Z',
    settings: settings('thermal', 8, 0.4),
    spacingM: 6,
  },
  {
    ...low,
    key: 'magnetometer',
    file: '3-magnetometer',
    refPrefix: 'N',
    startedAt: '2025-06-11T08:00:00Z',
    over: wholeField,
    climbs: (spot) => overTrees(spot) || inGust(spot),
  },
  {
    ...low,
    key: 'reflight',
    file: '4-magnetometer-again',
    refPrefix: 'R',
    startedAt: '2025-06-12T08:00:00Z',
    over: [
      [38, 17],
      [68, 33],
    ],
  },
];

/** Back and forth along parallel lines, with a half circle at each end. */
function pathOf({ over: [[west, south], [east, north]], spacingM, speedMPerS }: Plan): Spot[] {
  const [lengthM, turnM] = [east - west, (Math.PI * spacingM) / 2];
  const totalM = Math.round((north - south) / spacingM) * (lengthM + turnM) - turnM;
  const stepM = speedMPerS / FIXES_PER_S;
  return Array.from({ length: Math.floor(totalM / stepM) + 1 }, (_, step): Spot => {
    const line = Math.floor((step * stepM) / (lengthM + turnM));
    const alongM = step * stepM - line * (lengthM + turnM);
    const angle = (Math.max(0, alongM - lengthM) / turnM) * Math.PI;
    const outM = Math.min(alongM, lengthM) + (Math.sin(angle) * spacingM) / 2;
    const driftM = 0.1 * Math.sin(alongM / 9 + line * 2.4);
    return [
      line % 2 === 0 ? west + outM : east - outM,
      south + spacingM * (line + 1 - Math.cos(angle) / 2) + driftM,
    ];
  });
}

function fixesOf(plan: Plan): LoggedFix[] {
  const random = randomFor(`${plan.key} heights`);
  return pathOf(plan).map((spot, index) => ({
    ...positionOf(spot),
    time: new Date(Date.parse(plan.startedAt) + (index * 1000) / FIXES_PER_S),
    heightM: Number(((plan.climbs?.(spot) ? 4 : plan.heightM) + random() / 25).toFixed(2)),
  }));
}

function categorySeen(object: FieldObject, sensor: ExampleSensor): Category | null {
  return sensor === 'camera' ? kinds[object.kind].category : (object.mistakenFor ?? null);
}

/** A detector's box is a little loose, and a pixel or so off. */
function boxed(
  mosaic: Mosaic,
  { at, kind }: FieldObject,
  angle: number,
): Position & Pick<ExampleDetection, 'box'> {
  const [column, row] = pixelAt(mosaic, at);
  const [x, y] = [Math.round(column + Math.cos(angle)), Math.round(row + Math.sin(angle))];
  const half = Math.ceil(lengthsM[kind] / 2 / mosaic.pixelM) + 4;
  return { ...positionAt(mosaic, x, y), box: [x - half, y - half, x + half, y + half] };
}

function refOf(prefix: string, number: number): string {
  return `${prefix}-${String(number).padStart(2, '0')}`;
}

function boxesOf(
  { key, refPrefix, settings: { sensor } }: Plan,
  mosaic: Mosaic,
): ExampleDetection[] {
  const random = randomFor(`${key} errors`);
  return fieldObjects
    .filter(({ seen }) => seen[sensor])
    .toSorted((a, b) => a.at[1] - b.at[1])
    .map((object, index) => ({
      ...boxed(mosaic, object, random() * 2 * Math.PI),
      ref: refOf(refPrefix, index + 1),
      confidence: object.seen[sensor] ?? 0,
      category: categorySeen(object, sensor),
      depthM: null,
      object,
    }));
}

function logged(plan: Plan): LoggedFlight {
  const { key, file, settings, refPrefix } = plan;
  const flight = { key, file, settings, refPrefix };
  const [fixes, mosaic] = [fixesOf(plan), mosaicOf(settings.sensor)];
  if (mosaic) return { ...flight, fixes, boxes: boxesOf(plan, mosaic) };
  const path = fixes.map((fix, index) => ({ ...fix, timeS: index / FIXES_PER_S }));
  const log = magneticLog(path, new Date(plan.startedAt));
  const rows = log.trim().split('\n').slice(1);
  const written = rows.map((row): LoggedFix => {
    const [time = '', lat, lon, heightM] = row.split(',');
    return { time: new Date(time), lat: Number(lat), lon: Number(lon), heightM: Number(heightM) };
  });
  return { ...flight, fixes: written, log, boxes: [] };
}

/** As they came back, in the order in which they were flown. */
export function loggedFlights(): LoggedFlight[] {
  return plans.map(logged);
}

async function withDetections(flight: LoggedFlight): Promise<ExampleFlight> {
  if (!flight.log) return { ...flight, detections: flight.boxes };
  const run = await runOn(flight.log, flight.settings.swathM);
  const detections = run.picked.map((pick): ExampleDetection => {
    const { number, lat, lon, depthM, object } = pick;
    const ref = refOf(flight.refPrefix, number);
    return { lat, lon, ref, confidence: null, category: null, depthM, pick, object };
  });
  return { ...flight, run, detections };
}

let processed: Promise<ExampleFlight[]> | undefined;

/** The same, with the picks from the magnetometer's logs. They are worked out once. */
export function exampleFlights(): Promise<ExampleFlight[]> {
  return (processed ??= Promise.all(loggedFlights().map(withDetections)));
}

/** Of the magnetometer's first flight. */
export async function firstRun(): Promise<ExampleRun> {
  const run = (await exampleFlights()).find((flight) => flight.run)?.run;
  if (!run) throw new Error('The example has no magnetometer.');
  return run;
}

/** Numbers from 0 to 1 that depend on the name alone (FNV-1a, then mulberry32). */
export function randomFor(name: string): () => number {
  let state = 0x811c9dc5;
  for (const letter of name) state = Math.imul(state ^ letter.charCodeAt(0), 0x01000193);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}
