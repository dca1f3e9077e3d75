import { fuse, type Estimate } from '@/lib/analysis/fusion/estimate';
import { prioritise } from '@/lib/analysis/priority';
import type { Position } from '@/lib/geo/position';
import { isPauseDue, pause } from '@/lib/pace';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import type { SeedFault } from '@/lib/records/trial-vocabulary';
import type { DetectionStatus } from '@/lib/records/vocabulary';
import { matchInHalo, type Neighbour } from './match';

export interface TrialSeed extends Position {
  ref: string;
  model: string | null;
  depthM: number | null;
  /** What quality checks recorded against it. Putting a fault right does not take it off the score. */
  faults?: readonly SeedFault[];
}

/** A flight's detection, as it was first reported. */
export interface TrialDetection extends Estimate {
  sensor: Sensor;
  confidence: number | null;
  amplitudeNt?: number | null;
  /** When it became a result, in ms, and whether that was after its flight's first results. */
  arrival?: { flightId: number; at: number; isAddition: boolean };
}

/** A flight with results that covered a position. `resultsAt` is in ms. */
export interface Pass {
  flightId: number;
  sensor: Sensor;
  resultsAt: number;
}

export interface TrialTarget {
  id: string;
  status: DetectionStatus;
  /** An admin accepted that a team dug up a seed here, so it is no hazard and no false alarm. */
  acceptedAsSeed?: boolean;
  /** The sensors that covered the spot. Their silence lowers its priority. */
  sweptBy: readonly Sensor[];
  /** Only those of flights. A target with none takes no part in the trial. */
  detections: readonly TrialDetection[];
}

/** A team's `seed` finding. It stands for one seed within `radiusM`. */
export interface Recovery extends Position {
  radiusM: number;
}

export interface TrialEvidence {
  haloM: number;
  seeds: readonly TrialSeed[];
  /** Of two with the same priority, the one listed first is dug first. */
  targets: readonly TrialTarget[];
  /** The sensors that were flown, whether or not they reported anything. */
  sensors: readonly Sensor[];
  /** The sensors that covered a position. */
  sweeps: (position: Position) => Sensor[];
  passes?: (position: Position) => Pass[];
  /** The measured zones: the area covered in them, and whether a position lies in one. */
  measured: { coveredM2: number; holds: (position: Position) => boolean };
  recoveries: readonly Recovery[];
}

/** A target where the sensors alone put it, and with the priority that it had before any verdict. */
export interface PlacedTarget extends TrialTarget, Position {
  searchRadiusM: number;
  priority: number;
}

export type Answers = Map<TrialSeed, Neighbour<PlacedTarget>>;

export async function placeTargets(targets: readonly TrialTarget[]): Promise<PlacedTarget[]> {
  const placed: PlacedTarget[] = [];
  for (const target of targets) {
    if (placed.length % 256 === 0 && isPauseDue()) await pause();
    const { detections: sightings, sweptBy: silentSensors } = target;
    if (sightings.length === 0) continue;
    const { lat, lon, searchRadiusM } = fuse(sightings);
    const { priority } = prioritise({ status: 'UNREVIEWED', sightings, silentSensors });
    placed.push({ ...target, lat, lon, searchRadiusM, priority });
  }
  return placed;
}

/** A seed counts as dismissed only if no other target in its halo is free to answer for it. */
export function answerSeeds(
  seeds: readonly TrialSeed[],
  targets: readonly PlacedTarget[],
  haloM: number,
): Answers {
  return matchInHalo(seeds, targets, haloM, ({ status }) => status === 'DISMISSED');
}
