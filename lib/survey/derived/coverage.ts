import { eq } from 'drizzle-orm';
import { totalM2 } from '@/lib/analysis/coverage/measure';
import { exclusions, zoneCoverage } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import { readSurvey, storePlan, type ZonePlan } from '@/lib/survey/store/coverage';
import { NotMeasured } from '@/lib/survey/store/geometry-cache';
import { recordHistory } from '@/lib/survey/store/history';
import type { Change, CoverageEdit } from '@/lib/survey/store/touched';
import { planZones, type CoverageScope } from './coverage-plan';

/** Only the part of an exclusion that lies inside its redrawn zone counts. */
async function refitExclusions({ tx, cache }: Change, zoneId: number): Promise<void> {
  const found = await tx
    .select({ id: exclusions.id, geometry: exclusions.geometry, shape: zones.geometry })
    .from(exclusions)
    .innerJoin(zones, eq(zones.id, exclusions.zoneId))
    .where(eq(zones.id, zoneId))
    .orderBy(exclusions.id);
  if (!found[0]) return;
  const areas = await cache.excludedM2(
    found[0].shape,
    found.map(({ geometry }) => [geometry]),
  );
  for (const [index, { id }] of found.entries())
    await tx.update(exclusions).set({ areaM2: areas[index] }).where(eq(exclusions.id, id));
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

  const planAll = (): Promise<ZonePlan[]> => planZones(survey, scope, change.cache);
  const plans = await planAll().catch(async (error: unknown) => {
    if (!(error instanceof NotMeasured)) throw error;
    await change.cache.addFootprints(tx, survey.flights);
    // Where one answer is missing others may be, so all are worked out before the next attempt.
    throw new NotMeasured(planAll);
  });

  for (const plan of plans) {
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
        return { areaM2: gapM2 - (now?.gapM2 ?? 0) };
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
  const redrawn = touched.zoneIds('shape');
  for (const id of redrawn) await refitExclusions(change, id);
  if (redrawn.length > 0) await remeasure(change, { missionId, zoneIds: redrawn, isRedrawn: true });
  if (touched.hasNewGapTolerance) await remeasure(change, { missionId });

  const zoneIds = touched.zoneIds('sensors', 'exclusions', 'flights');
  if (zoneIds.length > 0) await remeasure(change, { missionId, zoneIds });
  const added = touched.zoneIds('added');
  // In a mission with no track or mosaic, a new zone has nothing to be measured by.
  if (added.length > 0 && (await readSurvey(tx, missionId, [])).flights.length > 0)
    await remeasure(change, { missionId, zoneIds: added, isRedrawn: true });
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
