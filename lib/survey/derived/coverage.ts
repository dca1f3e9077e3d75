import { eq } from 'drizzle-orm';
import { excludedAreaM2, totalM2 } from '@/lib/analysis/coverage/measure';
import type { Transaction } from '@/lib/db';
import { exclusions, zoneCoverage } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import { readSurvey, storePlan } from '@/lib/survey/store/coverage';
import { recordHistory } from '@/lib/survey/store/history';
import type { Change, CoverageEdit } from '@/lib/survey/store/touched';
import { planZones, type CoverageScope } from './coverage-plan';

/** Only the part of an exclusion that lies inside its redrawn zone counts. */
async function refitExclusions(tx: Transaction, zoneId: number): Promise<void> {
  const found = await tx
    .select({ id: exclusions.id, geometry: exclusions.geometry, shape: zones.geometry })
    .from(exclusions)
    .innerJoin(zones, eq(zones.id, exclusions.zoneId))
    .where(eq(zones.id, zoneId));
  for (const { id, geometry, shape } of found) {
    const areaM2 = excludedAreaM2(shape, [geometry]);
    await tx.update(exclusions).set({ areaM2 }).where(eq(exclusions.id, id));
  }
}

/** A gap that differs by less has only been worked out again. */
const SAME_M2 = 0.01;

/** Refuses an edit that shrinks a zone's gaps without a note, and records one that has it. */
async function recordShrinking(
  change: Change,
  zoneId: number,
  areaM2: number,
  { note, cause, changes, flightId }: CoverageEdit,
): Promise<void> {
  if (!note) {
    const values = { zone: formatId('zone', zoneId), areaM2 };
    throw new AppError('reason-needed', { key: 'coverage.shrinks', values });
  }
  const details = { ...changes, cause, areaM2 };
  await recordHistory(change, { zoneId, flightId, action: 'gap-shrunk', note, details });
}

async function remeasure(change: Change, scope: CoverageScope): Promise<void> {
  const { tx, touched } = change;
  const survey = await readSurvey(tx, scope.missionId, scope.zoneIds);
  const required = new Map(survey.zones.map((zone) => [zone.id, zone.requiredSensors]));

  for await (const plan of planZones(tx, survey, scope, change.cache)) {
    const { zoneId } = plan;
    const before = await tx.select().from(zoneCoverage).where(eq(zoneCoverage.zoneId, zoneId));
    const { requiredSensors: sensors } = await storePlan(tx, plan);
    const was = required.get(zoneId) ?? [];
    if (sensors.length > was.length) {
      const action = was.length === 0 ? 'zone-measured' : 'sensors-required';
      await recordHistory(change, {
        zoneId,
        flightId: scope.flight?.id,
        action,
        details: { sensors },
      });
    }

    const shrunk = before
      .map(({ sensor, gapM2 }) => {
        const now = plan.measure?.sensors.find((one) => one.sensor === sensor);
        return { areaM2: gapM2 - totalM2(now?.gaps ?? []) };
      })
      .filter(({ areaM2 }) => areaM2 > SAME_M2);
    if (touched.coverageEdit && shrunk.length > 0)
      await recordShrinking(change, zoneId, totalM2(shrunk), touched.coverageEdit);

    // A person vouched for these sensors, so the sign-off does not pass to others.
    if (before.length !== sensors.length || before.some(({ sensor }) => !sensors.includes(sensor)))
      touched.outdatedSignOffs.set(zoneId, 'coverage');
  }
}

/** Measures again each zone whose shape, sensors, exclusions, flights or tolerance have changed. */
export async function updateCoverage(change: Change): Promise<void> {
  const { tx, missionId, touched } = change;
  for (const id of touched.zoneIds('shape')) await refitExclusions(tx, id);
  if (touched.hasNewGapTolerance) return remeasure(change, { missionId });

  const zoneIds = touched.zoneIds('shape', 'sensors', 'exclusions', 'flights');
  if (zoneIds.length > 0) await remeasure(change, { missionId, zoneIds });
  const added = touched.zoneIds('added');
  // In a mission with no track, a new zone has nothing to be measured by.
  if (added.length > 0 && (await readSurvey(tx, missionId, [])).flights.length > 0)
    await remeasure(change, { missionId, zoneIds: added });
  for (const flight of touched.flights) await remeasure(change, { missionId, flight });
}

/** Deleting a zone takes its gaps out of sight, so it counts as shrinking them. Call it beforehand. */
export async function recordGapsDeleted(
  change: Change,
  zoneId: number,
  note: CoverageEdit['note'],
): Promise<void> {
  const found = await change.tx
    .select({ areaM2: zoneCoverage.gapM2 })
    .from(zoneCoverage)
    .where(eq(zoneCoverage.zoneId, zoneId));
  if (totalM2(found) > 0)
    await recordShrinking(change, zoneId, totalM2(found), { note, cause: 'deleted' });
}
