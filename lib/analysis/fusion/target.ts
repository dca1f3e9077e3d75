import { prioritise, type Reason } from '@/lib/analysis/priority';
import type { Standing } from '@/lib/records/dig-vocabulary';
import { sensors, type Sensor } from '@/lib/records/flight-vocabulary';
import { measuresOf, type Measures } from '@/lib/records/measures';
import type { Category, DetectionStatus } from '@/lib/records/vocabulary';
import { fuse, type Estimate } from './estimate';

/** A detection, as far as its target depends on it. */
export interface Sighting extends Estimate, Partial<Measures> {
  /** A magnetic pick that no single dipole explains. */
  mayBeSeveral?: boolean;
  flightId: number | null;
  sensor: Sensor | null;
  confidence: number | null;
  category: Category | null;
  status: DetectionStatus;
}

/** What follows from a target's detections alone. */
export interface TargetFacts extends Estimate, Measures {
  searchRadiusM: number;
  status: DetectionStatus;
  mayBeSeveral: boolean;
  flightIds: number[];
  sensors: Sensor[];
}

const STATUS_ORDER = ['CONFIRMED', 'UNREVIEWED', 'REMOVED'] as const;

/** A detection of no flight names its sensor in free text. Any name that is not ours counts as "other". */
export function sensorNamed(text: string | null | undefined): Sensor | null {
  if (!text) return null;
  const name = text.toLowerCase();
  return sensors.find((sensor) => sensor === name) ?? 'other';
}

export function targetStatus(sightings: readonly { status: DetectionStatus }[]): DetectionStatus {
  return (
    STATUS_ORDER.find((status) => sightings.some((sighting) => sighting.status === status)) ??
    'DISMISSED'
  );
}

/** A target is a seed only while anything else that has joined it is dismissed. */
export function standingOf(
  sightings: readonly { standing: Standing | null; status: DetectionStatus }[],
): Standing | null {
  const left = sightings.filter(({ standing, status }) => standing || status !== 'DISMISSED');
  if (left.some(({ standing }) => standing === 'missed')) return 'missed';
  return left.length > 0 && left.every(({ standing }) => standing === 'seed') ? 'seed' : null;
}

function distinct<Value>(values: (Value | null)[]): Value[] {
  return values.filter(
    (value, index): value is Value => value !== null && values.indexOf(value) === index,
  );
}

/** One sensor calls it a mine and another a submunition. "UXO" is often a catch-all, so it fits with anything. */
function categoriesDisagree(sightings: readonly Sighting[]): boolean {
  const vague: (Category | null)[] = ['unknown', 'other', 'uxo'];
  const named = sightings.map(({ category }) => (vague.includes(category) ? null : category));
  return distinct(named).length > 1;
}

export function factsOf(sightings: readonly Sighting[]): TargetFacts {
  const { lat, lon, accuracyM, searchRadiusM, spreadOut } = fuse(sightings);
  const { amplitudeNt, depthM, momentAm2 } = measuresOf(sightings);
  return {
    lat,
    lon,
    accuracyM,
    searchRadiusM,
    status: targetStatus(sightings),
    amplitudeNt,
    depthM,
    momentAm2,
    mayBeSeveral:
      spreadOut ||
      sightings.some(({ mayBeSeveral }) => mayBeSeveral) ||
      (sightings.length > 1 && categoriesDisagree(sightings)),
    flightIds: distinct(sightings.map(({ flightId }) => flightId)),
    sensors: distinct(sightings.map(({ sensor }) => sensor)),
  };
}

/** `sweptBy` names the sensors that covered the spot, whether or not they reported anything there. */
export function rankOf(
  sightings: readonly Pick<Sighting, 'sensor' | 'confidence' | 'status' | 'amplitudeNt'>[],
  sweptBy: readonly Sensor[],
): { priority: number; reasons: Reason[] } {
  return prioritise({ status: targetStatus(sightings), sightings, silentSensors: sweptBy });
}
