import { and, eq, sql } from 'drizzle-orm';
import { z } from 'zod';
import { actorName } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { history, missions } from '@/lib/db/schema/survey';
import { formatId } from '@/lib/records/ids';
import {
  historyActions,
  type HistoryAction,
  type HistoryEntry,
} from '@/lib/records/schemas/history';
import { inBatches, isAnyOf, recordSet } from './bulk';
import type { Change, HistoryEvent } from './touched';

/**
 * These change nothing that a pack holds, so they leave the revision alone and supersede none. Their
 * writers raise the mission's version, which open consoles notice too.
 */
const filingActions: HistoryAction[] = [
  'mission-labelled',
  'mission-archived',
  'mission-restored',
  'mission-published',
  'mission-unpublished',
];

/** Writes the history, and tells open consoles that these missions have changed. */
export async function recordHistory(
  change: Change,
  given: HistoryEvent | HistoryEvent[],
): Promise<void> {
  const { tx, actor, missionId, touched } = change;
  const events = [given].flat().map((event) => ({ missionId, by: actorName(actor), ...event }));
  if (events.length === 0) return;
  for (const batch of inBatches(events, 1000)) {
    touched.events.push(...batch);
    // The clock, not the transaction's start: a change may have waited for the lock.
    await tx.execute(sql`
      insert into ${history}
        (mission_id, zone_id, detection_id, target_id, flight_id, at, by, action, note, details)
      select "missionId", "zoneId", "detectionId", "targetId", "flightId", clock_timestamp(), by,
        action, nullif(note, ''), details
      from ${recordSet(batch)} as e(
        "missionId" int, "zoneId" int, "detectionId" bigint, "targetId" bigint, "flightId" int,
        by text, action text, note text, details json)`);
  }
  const changed = events.filter((event) => !filingActions.includes(event.action));
  await tx
    .update(missions)
    .set({ revision: sql`${missions.revision} + 1` })
    .where(isAnyOf(missions.id, [...new Set(changed.map((event) => event.missionId))]));
}

/** The fields that `wanted` would alter, each as `[before, after]`. */
export function differences(current: object, wanted: object): Record<string, [unknown, unknown]> {
  const before = new Map(Object.entries(current));
  const altered = Object.entries(wanted).filter(
    ([field, value]) =>
      value !== undefined && JSON.stringify(value) !== JSON.stringify(before.get(field)),
  );
  return Object.fromEntries(altered.map(([field, value]) => [field, [before.get(field), value]]));
}

const action = z.enum(historyActions);

export function toEntry(row: typeof history.$inferSelect): HistoryEntry {
  return {
    at: row.at.toISOString(),
    by: row.by,
    action: action.parse(row.action),
    zoneId: row.zoneId === null ? null : formatId('zone', row.zoneId),
    detectionId: row.detectionId === null ? null : formatId('detection', row.detectionId),
    flightId: row.flightId === null ? null : formatId('flight', row.flightId),
    targetId: row.targetId === null ? null : formatId('target', row.targetId),
    note: row.note,
    details: row.details ?? {},
  };
}

/** The edits that shrank a gap without flying, oldest first. The caller has checked the actor. */
export async function listShrinkings(missionId: number): Promise<HistoryEntry[]> {
  const db = await database();
  const found = await db
    .select()
    .from(history)
    .where(and(eq(history.missionId, missionId), sql`${history.action} = 'gap-shrunk'`))
    .orderBy(history.id);
  return found.map(toEntry);
}
