import { eq } from 'drizzle-orm';
import { totalM2 } from '@/lib/analysis/coverage/measure';
import { zoneCoverage } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import { record, type Change } from '@/lib/survey/change';
import { voidSignOffs } from '@/lib/survey/zones/sign-off';
import { isSurveyed } from '@/lib/analysis/zone-status';
import { unfinishedResults } from './awaited';
import { planZones, type Scope } from './plan';
import { storePlan } from './store';
import { readSurvey } from './survey';
import { Surveyor } from './surveyor';

/** A gap that differs by less has only been worked out again. */
const SAME_M2 = 0.01;

/** A change that is no flying. If it shrinks a gap it needs a note, and the report lists it. */
export interface Edit {
  note: string | null | undefined;
  cause: 'flight' | 'tolerance' | 'sensors' | 'declared' | 'shape' | 'deleted';
  /** What was changed, each as `[before, after]`. */
  changes?: Record<string, [unknown, unknown]>;
  flightId?: number;
}

/** Refuses an edit that shrinks a zone's gaps without a note, and records one that has it. */
async function recordShrinking(
  change: Change,
  zone: { id: number; missionId: number },
  areaM2: number,
  { note, cause, changes, flightId }: Edit,
): Promise<void> {
  if (!note) {
    const values = { zone: formatId('zone', zone.id), areaM2 };
    throw new AppError('reason-needed', { key: 'coverage.shrinks', values });
  }
  const about = { missionId: zone.missionId, zoneId: zone.id, flightId };
  await record(change, [
    { ...about, action: 'gap-shrunk', note, details: { ...changes, cause, areaM2 } },
  ]);
}

/**
 * Brings coverage up to date with the records. Call it last in any change to a track, a flight's
 * settings, a zone's shape, sensors or exclusions, or the mission's tolerance. A zone that could
 * not be signed off as it now is loses its sign-off.
 */
export async function remeasure(
  change: Change,
  scope: Scope,
  surveyor = new Surveyor(),
  edit?: Edit,
): Promise<void> {
  const { tx } = change;
  const survey = await readSurvey(tx, scope.missionId, scope.zoneIds);
  const required = new Map(survey.zones.map((zone) => [zone.id, zone.requiredSensors]));

  for await (const plan of planZones(tx, survey, scope, surveyor)) {
    const before = await tx.select().from(zoneCoverage).where(eq(zoneCoverage.zoneId, plan.zoneId));
    const zone = await storePlan(tx, plan);
    const event = { missionId: zone.missionId, zoneId: zone.id, flightId: scope.flight?.id };
    const sensors = zone.requiredSensors;
    const was = required.get(zone.id) ?? [];
    if (sensors.length > was.length) {
      const action = was.length === 0 ? 'zone-measured' : 'sensors-required';
      await record(change, [{ ...event, action, details: { sensors } }]);
    }

    const shrunk = before
      .map(({ sensor, gapM2 }) => {
        const now = plan.measure?.sensors.find((one) => one.sensor === sensor);
        return { areaM2: gapM2 - totalM2(now?.gaps ?? []) };
      })
      .filter(({ areaM2 }) => areaM2 > SAME_M2);
    if (edit && shrunk.length > 0) await recordShrinking(change, zone, totalM2(shrunk), edit);

    if (!zone.signedOffAt) continue;
    // A person vouched for these sensors, so the sign-off does not pass to others.
    const sameSensors =
      before.length === sensors.length && before.every(({ sensor }) => sensors.includes(sensor));
    const { awaitingResults, skippedRowsOf } = await unfinishedResults(tx, zone.id);
    const thisZone = eq(zones.id, zone.id);
    if (!sameSensors || !isSurveyed(zone)) await voidSignOffs(change, thisZone, 'coverage');
    else if (awaitingResults.length > 0) await voidSignOffs(change, thisZone, 'results');
    else if (skippedRowsOf.length > 0) await voidSignOffs(change, thisZone, 'skipped');
  }
}

/** Deleting a zone takes its gaps out of sight, so it counts as shrinking them. */
export async function recordGapsDeleted(
  change: Change,
  zone: { id: number; missionId: number },
  note: Edit['note'],
): Promise<void> {
  const gaps = await change.tx
    .select({ areaM2: zoneCoverage.gapM2 })
    .from(zoneCoverage)
    .where(eq(zoneCoverage.zoneId, zone.id));
  if (totalM2(gaps) > 0)
    await recordShrinking(change, zone, totalM2(gaps), { note, cause: 'deleted' });
}

/** For zones that were just added. In a mission with no track there is nothing to measure. */
export async function measureNewZones(
  change: Change,
  missionId: number,
  zoneIds: number[],
  surveyor?: Surveyor,
): Promise<void> {
  if (zoneIds.length === 0) return;
  const { flights } = await readSurvey(change.tx, missionId, []);
  if (flights.length > 0) await remeasure(change, { missionId, zoneIds }, surveyor);
}
