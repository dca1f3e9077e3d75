import type { Actor } from '@/lib/access/actor';
import type { Transaction } from '@/lib/db';
import type { Position } from '@/lib/geo/position';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import type { HistoryAction } from '@/lib/records/schemas/history';
import type { DetectionStatus } from '@/lib/records/vocabulary';
import { GeometryCache } from './geometry-cache';
import type { DetectionRow, TargetRow } from './permissions';

/** An edit that is no flying. If it shrinks a gap it needs a note, and the report lists it. */
export interface CoverageEdit {
  note: string | null | undefined;
  cause: 'flight' | 'tolerance' | 'sensors' | 'declared' | 'shape' | 'deleted' | 'pixels' | 'run';
  /** What was changed, each as `[before, after]`. */
  changes?: Record<string, [unknown, unknown]>;
  flightId?: number;
}

/** Why a sign-off was erased, as the history names it. */
export type SignOffCause =
  'detection' | 'shape' | 'scan' | 'person' | 'results' | 'skipped' | 'coverage';

export interface StatusChange {
  /** The detections as they were. */
  rows: DetectionRow[];
  status: DetectionStatus;
  cause: 'verdict' | 'take-back' | 'finding';
}

/** What counts towards the totals of a mission and its zones. */
export interface CountedDetection {
  status: DetectionStatus;
  zoneIds: number[];
}

export type SearchCircle = Pick<TargetRow, 'id' | 'missionId' | 'lat' | 'lon' | 'searchRadiusM'>;

/**
 * What a change has done to its mission's records so far. Writers add to it and need know no more.
 * The steps in `derived` read it, and each may add to it for the steps that follow.
 */
export class Touched {
  /** New detections. Each run has consecutive ids. */
  readonly addedDetections: { firstId: number; positions: Position[] }[] = [];
  /** Detections that were moved, erased or given another status, as they were counted before. */
  readonly countedBefore = new Map<number, CountedDetection>();
  readonly movedDetections = new Map<number, Position>();
  readonly statusChanges: StatusChange[] = [];

  /** Targets whose detections were corrected, erased or given another flight. */
  readonly targetsToRegroup = new Set<number>();
  /** Detections whose amplitude, depth or moment was corrected. */
  readonly remeasuredDetections = new Set<number>();
  /** Targets whose findings were added to, corrected or decided. */
  readonly dugTargets = new Set<number>();
  /** The parts of each target that was split. */
  readonly splits: number[][] = [];
  /** How the number of targets has changed, for each sensor and status. */
  readonly targetCounts = new Map<Sensor | 'all', Map<DetectionStatus, number>>();
  /** The circles of targets that were saved while open. */
  readonly openCircles: SearchCircle[] = [];

  readonly newFindings: string[] = [];
  /** A finding has opened a closed target, or reports live ordnance. */
  hasAlarmingFinding = false;

  /** Flights whose ground has changed, by a new track, their layers, an edit or a withdrawal. */
  readonly flights: { id: number; hasNewTrack?: boolean; isFirstTrack?: boolean }[] = [];
  /** Flights whose results have arrived or lapsed. */
  readonly flightResults = new Set<number>();
  /** The flights for which rows of results were stored. Null stands for rows with no flight. */
  readonly newRowsFor = new Set<number | null>();
  hasRetractedRows = false;

  readonly zones: {
    id: number;
    what: 'added' | 'shape' | 'sensors' | 'exclusions' | 'flights' | 'scan-withdrawn';
  }[] = [];
  /** Zones of any mission that hold more open detections than before. */
  readonly zonesWithNewHazards: number[] = [];
  hasNewGapTolerance = false;
  coverageEdit?: CoverageEdit;
  /** Zones whose sign-off vouched for something that has changed, even if nothing stops a new one. */
  readonly outdatedSignOffs = new Map<number, SignOffCause>();
  hasLostSignOffs = false;

  readonly events: HistoryEvent[] = [];

  zoneIds(...whats: Touched['zones'][number]['what'][]): number[] {
    return this.zones.filter(({ what }) => whats.includes(what)).map(({ id }) => id);
  }
}

/** A transaction on one mission's records, and who is making it. */
export interface Change {
  tx: Transaction;
  actor: Actor;
  /** 0 while a new mission is being made. */
  missionId: number;
  touched: Touched;
  cache: GeometryCache;
  /** No other change runs meanwhile, however far away. */
  locksAllGround: boolean;
}

export interface HistoryEvent {
  /** Only where it is not the change's own mission. */
  missionId?: number;
  action: HistoryAction;
  zoneId?: number;
  detectionId?: number;
  targetId?: number;
  flightId?: number;
  note?: string | null;
  details?: Record<string, unknown>;
  /** In place of the actor's name. */
  by?: string;
}
