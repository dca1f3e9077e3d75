import { and, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import { accuracyOf } from '@/lib/analysis/fusion/estimate';
import { factsOf, rankOf, sensorNamed, type Sighting } from '@/lib/analysis/fusion/target';
import { rows, type Database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { detections } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import type { MeasureName } from '@/lib/records/measures';
import type { DetectionStatus, ReportedDetection } from '@/lib/records/vocabulary';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { MAX_OVERREACH_M } from '@/lib/survey/store/locks';
import { markAccuracyM } from '@/lib/survey/store/marks';
import type { DetectionRow, FlightRow, TargetRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import type { Sweeps } from './sweeps';

/** A detection of a target. `targetId` is the target that its row names, and null before it is stored. */
export interface Member extends Sighting {
  id: number;
  targetId: number | null;
}

/** A target while a change works on it. Edit it freely, then pass it to `saveTargets`. */
export interface WorkingTarget {
  /** Null for a new target. */
  stored: TargetRow | null;
  members: Member[];
  workedOn: boolean;
  /** Set it when a detection's status or position changed, so that the version rises. */
  touched?: boolean;
  beforeVerdict?: TargetRow['beforeVerdict'];
  /** For a target that is left without detections: the one that its id leads to from now on. */
  mergedInto?: WorkingTarget;
}

type FlightsById = Map<number, Pick<FlightRow, 'id' | 'sensor' | 'accuracyM'>>;

export async function flightsOf(db: Database, missionId: number): Promise<FlightsById> {
  const found = await db
    .select({ id: flights.id, sensor: flights.sensor, accuracyM: flights.accuracyM })
    .from(flights)
    .where(eq(flights.missionId, missionId));
  return new Map(found.map((flight) => [flight.id, flight]));
}

export function toMember(
  known: FlightsById,
  detection: Omit<ReportedDetection, 'attributes'> & { markAccuracyM?: number | null },
  place: { id: number; targetId: number | null; flightId: number | null; status: DetectionStatus },
): Member {
  const flight = known.get(place.flightId ?? 0);
  return {
    id: place.id,
    targetId: place.targetId,
    flightId: place.flightId,
    status: place.status,
    lat: detection.lat,
    lon: detection.lon,
    accuracyM: accuracyOf(
      flight?.accuracyM ?? detection.markAccuracyM ?? null,
      detection.positionErrorM ?? null,
    ),
    sensor: flight?.sensor ?? sensorNamed(detection.sensor),
    confidence: detection.confidence ?? null,
    category: detection.category ?? null,
    amplitudeNt: detection.amplitudeNt ?? null,
    depthM: detection.depthM ?? null,
    momentAm2: detection.momentAm2 ?? null,
    mayBeSeveral: detection.mayBeSeveral ?? false,
  };
}

export const hasFlight = sql`cardinality(${targets.flightIds}) > 0`;

type StoredMember = Pick<
  DetectionRow,
  | 'id'
  | 'targetId'
  | 'flightId'
  | 'status'
  | 'lat'
  | 'lon'
  | 'positionErrorM'
  | 'sensor'
  | 'confidence'
  | 'category'
  | MeasureName
> & { mayBeSeveral: boolean };

const targetColumns = sql.join(
  Object.entries(getTableColumns(targets)).map(
    ([name, column]) => sql`${column} as ${sql.identifier(name)}`,
  ),
  sql`, `,
);

/**
 * The chosen targets of one mission, each with its detections. It is plain SQL, because Drizzle's
 * mapping of rows takes a second for a large flight.
 */
export async function loadWorkingTargets(
  { tx, missionId }: Change,
  which: SQL | undefined,
): Promise<WorkingTarget[]> {
  const stored = await rows<TargetRow>(
    tx,
    sql`select ${targetColumns} from targets where ${and(eq(targets.missionId, missionId), which)} order by id`,
  );
  if (stored.length === 0) return [];
  const working = new Map<number, WorkingTarget>(
    stored.map((row) => [row.id, { stored: row, members: [], workedOn: row.workedOn }]),
  );

  const known = await flightsOf(tx, missionId);
  const found = await rows<StoredMember>(
    tx,
    sql`select id, target_id as "targetId", flight_id as "flightId", status, lat, lon,
               position_error_m as "positionErrorM", sensor, confidence, category,
               amplitude_nt as "amplitudeNt", depth_m as "depthM", moment_am2 as "momentAm2",
               may_be_several is true as "mayBeSeveral",
          ${markAccuracyM} as "markAccuracyM"
        from detections where ${isAnyOf(detections.targetId, [...working.keys()])} order by id`,
  );
  for (const row of found) working.get(row.targetId)?.members.push(toMember(known, row, row));
  return [...working.values()];
}

/** Whether the target is new, or its detections or their verdicts are not as stored. */
export function hasNewEvidence({ stored, touched = false, members }: WorkingTarget): boolean {
  return touched || members.some(({ targetId }) => targetId !== stored?.id);
}

export function targetRowFor(
  target: WorkingTarget,
  id: number,
  missionId: number,
  sweeps: Sweeps | null,
): TargetRow {
  const { stored, members } = target;
  // Always in one order, so that the same detections give the same position to the last digit.
  members.sort((a, b) => a.id - b.id);
  const facts = factsOf(members);
  const searchRadiusM = Math.min(facts.searchRadiusM, MAX_OVERREACH_M);
  // A detection of no flight joins nothing, so it cannot be said that a flight saw nothing there.
  const sweptBy = facts.flightIds.length === 0 ? [] : (sweeps?.(facts) ?? stored?.sweptBy ?? []);
  const isChanged =
    !stored ||
    hasNewEvidence(target) ||
    stored.lat !== facts.lat ||
    stored.lon !== facts.lon ||
    stored.searchRadiusM !== searchRadiusM;
  return {
    id,
    missionId,
    lat: facts.lat,
    lon: facts.lon,
    accuracyM: facts.accuracyM,
    searchRadiusM,
    status: facts.status,
    priority: rankOf(members, sweptBy).priority,
    mayBeSeveral: facts.mayBeSeveral,
    amplitudeNt: facts.amplitudeNt,
    depthM: facts.depthM,
    momentAm2: facts.momentAm2,
    flightIds: facts.flightIds,
    sensors: facts.sensors,
    sweptBy,
    workedOn: target.workedOn,
    beforeVerdict: isChanged ? (target.beforeVerdict ?? null) : stored.beforeVerdict,
    version: (stored?.version ?? 0) + (isChanged ? 1 : 0),
  };
}
