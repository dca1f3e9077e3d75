import { and, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { detections } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { tryIdNumber } from '@/lib/records/ids';
import type { TargetFilters } from '@/lib/records/schemas/target';
import { matching, statusesOf, withinLimits } from '@/lib/survey/features/detections/read';
import { MAX_LISTED, searchDetections } from '@/lib/survey/features/detections/search';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { presentTargetId } from '@/lib/survey/store/permissions';

interface TargetMatch {
  /** On `targets`. */
  condition: SQL | undefined;
  /** Set for a search that finds very many: the first of them, which are quick to count. */
  first?: SQL;
}

async function holding(missionId: number, which: SQL | undefined): Promise<SQL> {
  const theirs = (await database())
    .select({ id: detections.targetId })
    .from(detections)
    .where(and(eq(detections.missionId, missionId), which));
  return inArray(targets.id, theirs);
}

async function searchTargets(missionId: number, wanted: string): Promise<TargetMatch> {
  const { condition, firstIds } = await searchDetections(missionId, wanted);
  const db = await database();
  const found = await db
    .select({ id: detections.targetId })
    .from(detections)
    .where(isAnyOf(detections.id, firstIds));
  // A sensor's own refs often look like our ids, so the text is searched for as well.
  const id = tryIdNumber('target', wanted);
  const named = id === null ? undefined : eq(targets.id, presentTargetId(id));
  // A list of ids is looked up directly. With a subquery, the planner may walk every target.
  const listed = or(
    named,
    isAnyOf(
      targets.id,
      found.map((row) => row.id),
    ),
  );
  if (firstIds.length <= MAX_LISTED) return { condition: listed };
  return { condition: or(named, await holding(missionId, condition)), first: listed };
}

/** The filters as a condition on one mission's targets. */
export async function matchingTargets(
  actor: Actor,
  missionId: number,
  filters: TargetFilters,
): Promise<TargetMatch> {
  const { status, sensor, category, zone, q } = filters;
  const narrowed = and(
    eq(targets.missionId, missionId),
    status && inArray(targets.status, [...statusesOf(filters)]),
    sensor && sql`${sensor} = any(${targets.sensors})`,
    withinLimits(targets, filters),
    category || zone
      ? await holding(missionId, await matching(actor, { category, zone }, missionId))
      : undefined,
  );
  const search = q ? await searchTargets(missionId, q) : undefined;
  return {
    condition: and(narrowed, search?.condition),
    first: search?.first && and(narrowed, search.first),
  };
}
