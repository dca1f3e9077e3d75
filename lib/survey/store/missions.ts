import { and, eq, isNotNull, sql } from 'drizzle-orm';
import { missionOperators, missions, zones } from '@/lib/db/schema/survey';
import type { Basis } from '@/lib/records/flight-vocabulary';
import { recordHistory } from './history';
import type { MissionRow } from './permissions';
import type { Change } from './touched';

/** As `progressOf` in lib/analysis/zone-status.ts. */
const coveredM2 = sql`coalesce(${zones.areaM2} * ${zones.measuredShare},
  least(${zones.areaM2} * ${zones.scannedShare}, greatest(0, ${zones.areaM2} - ${zones.excludedM2})))`;

/** Covered area over zone area, of the zones selected; null when there are none. */
export const progressOfZones = sql<number | null>`sum(${coveredM2}) / sum(${zones.areaM2})`;

/** Where that figure comes from. A zone with neither tracks nor scans adds nothing to it. */
export const basisOfZones = sql<Basis>`case
  when count(${zones.measuredShare}) = 0 then 'declared'
  when bool_or(${zones.measuredShare} is null and ${zones.scannedShare} > 0) then 'mixed'
  else 'measured' end`;

export const nextMissionVersion = sql`${missions.version} + 1`;

/** An operator who makes a mission works on it from then on. */
export async function insertMission(
  change: Change,
  values: typeof missions.$inferInsert,
): Promise<MissionRow> {
  const [row] = await change.tx.insert(missions).values(values).returning();
  if (!row) throw new Error('The mission was not inserted');
  await change.tx.execute(sql`
    insert into ${missionOperators} (mission_id, person_id)
    select ${row.id}::int, id from people where id = ${change.actor.id} and role = 'operator'`);
  await recordHistory(change, { missionId: row.id, action: 'mission-created' });
  return row;
}

/** Nothing brings it back but an admin publishing it again. */
export async function unpublishMission(change: Change, note?: string | null): Promise<void> {
  const taken = await change.tx
    .update(missions)
    .set({ publishedAt: null, version: nextMissionVersion })
    .where(and(eq(missions.id, change.missionId), isNotNull(missions.publishedAt)))
    .returning({ id: missions.id });
  if (taken.length > 0) await recordHistory(change, { action: 'mission-unpublished', note });
}

/** Makes the mission active again if it is complete. */
export async function reopenMission(change: Change, note?: string | null): Promise<void> {
  const reopened = await change.tx
    .update(missions)
    .set({
      status: 'ACTIVE',
      activatedAt: new Date(),
      completedAt: null,
      version: nextMissionVersion,
    })
    .where(and(eq(missions.id, change.missionId), eq(missions.status, 'COMPLETE')))
    .returning({ id: missions.id });
  if (reopened.length === 0) return;
  await recordHistory(change, { action: 'mission-reopened', note });
  await unpublishMission(change);
}
