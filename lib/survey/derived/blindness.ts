import { and, eq, sql, type SQL } from 'drizzle-orm';
import { isAdmin, type Actor } from '@/lib/access/actor';
import { rows, type Database, type Transaction } from '@/lib/db';
import { detections } from '@/lib/db/schema/survey';
import { trials } from '@/lib/db/schema/trials';
import type { HistoryAction } from '@/lib/records/schemas/history';
import { isAnyOf } from '@/lib/survey/store/bulk';
import type { Change } from '@/lib/survey/store/touched';
import type { TrialRow } from '@/lib/survey/store/trials';

/** Whatever the route, a review writes one of these into the history. */
const reviews: HistoryAction[] = [
  'detection-reviewed',
  'detection-corrected',
  'targets-merged',
  'target-split',
];

/** Whether the mission has a flight's detection, or one with an id up to `lastId`. */
export function hasResults(missionId: number, lastId = Number.MAX_SAFE_INTEGER): SQL {
  return sql`exists (select from detections
    where flight_id in (select id from flights where mission_id = ${missionId}) and id <= ${lastId})`;
}

/** Call it in every change that adds, corrects or removes a seed. */
export async function noteSeedsChanged(
  tx: Transaction,
  actor: Actor,
  missionId: number,
): Promise<void> {
  await tx
    .update(trials)
    .set({
      seedsLate: sql`${trials.seedsLate} or ${hasResults(missionId)}`,
      lastDetectionId: sql`(select coalesce(max(id), 0) from detections where mission_id = ${missionId})`,
      knownTo: sql`array_append(array_remove(${trials.knownTo}, ${actor.id}::text), ${actor.id}::text)`,
    })
    .where(eq(trials.missionId, missionId));
}

/** It is also late when detections that were there before the seeds have joined a flight since. */
export async function wereSeedsLate(db: Database, row: TrialRow): Promise<boolean> {
  if (row.seedsLate || row.revealedAt) return row.seedsLate;
  const query = sql`select ${hasResults(row.missionId, row.lastDetectionId)} as late`;
  return (await rows<{ late: boolean }>(db, query))[0]?.late === true;
}

/**
 * Marks a hidden trial as not blind if the change holds a review by someone who can know its seeds.
 * Accepting a recovered seed is an admin's duty, and does not count.
 */
export async function updateBlindness({ tx, actor, missionId, touched }: Change): Promise<void> {
  const made = touched.events.filter(({ action }) => reviews.includes(action));
  if (made.length === 0) return;
  const ids = made.flatMap(({ detectionId }) => detectionId ?? []);
  await tx
    .update(trials)
    .set({ adminReviewed: true })
    .where(
      and(
        eq(trials.missionId, missionId),
        sql`revealed_at is null and not admin_reviewed`,
        sql`exists (select from seeds where mission_id = ${missionId})`,
        isAdmin(actor) ? undefined : sql`${actor.id} = any(known_to)`,
        ids.length < made.length
          ? undefined
          : sql`exists (select from detections where ${isAnyOf(detections.id, ids)} and standing is null)`,
      ),
    );
}
