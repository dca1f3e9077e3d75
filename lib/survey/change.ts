import { eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import type { Transaction } from '@/lib/db';
import { history } from '@/lib/db/schema/history';
import { missions } from '@/lib/db/schema/survey';
import { busy } from '@/lib/db/time-limits';
import { AppError } from '@/lib/errors/app-error';
import type { MissionArea } from '@/lib/records/mission-area';
import type { HistoryAction } from '@/lib/records/schemas/history';
import { inBatches, isAnyOf, recordSet } from './bulk';
import { lockAllGround, lockGround, lockNewMissions } from './ground-locks';
import { lockedTransaction } from './locked-transaction';
import { isReview, noteReviews } from './trials/blindness';

/** A transaction on survey records, and who is making it. */
export interface Change {
  tx: Transaction;
  actor: Actor;
  /** Steps to run once each, when the work is done. */
  beforeCommit: Set<Work<void>>;
  /** No other change runs meanwhile, however far away. */
  locksAllGround?: boolean;
}

type Work<Result> = (change: Change) => Promise<Result>;

async function run<Result>(tx: Transaction, actor: Actor, work: Work<Result>): Promise<Result> {
  const change: Change = { tx, actor, beforeCommit: new Set() };
  const result = await work(change);
  for (const step of change.beforeCommit) await step(change);
  return result;
}

/** A mission's row, or the row of any of its records, such as a zone. */
type Subject = (MissionArea & { id: number }) | { missionId: number };

/**
 * Changes a mission's records, all or nothing. No other change runs meanwhile on that mission or on
 * any mission near it, in any instance, so a sign-off cannot race a new hazard. Reading never waits.
 *
 * Parse and compute before calling this. Inside `work`, use `change.tx` for every query, and read
 * again whatever the decision rests on. Pass the mission's row if positions were checked against
 * it: should it have been moved since, the change is refused, and a retry checks them afresh.
 */
export function changeMission<Result>(
  actor: Actor,
  subject: Subject,
  work: Work<Result>,
  { locksAllGround = false } = {},
): Promise<Result> {
  const id = 'missionId' in subject ? subject.missionId : subject.id;
  return lockedTransaction(
    `mission ${id}`,
    (tx) => (locksAllGround ? lockAllGround(tx) : lockGround(tx, id)),
    async (tx) => {
      const [area] = await tx
        .select({ lat: missions.lat, lon: missions.lon, radiusKm: missions.radiusKm })
        .from(missions)
        .where(eq(missions.id, id));
      if (!area) throw new AppError('not-found');
      if ('radiusKm' in subject && Object.keys(differences(subject, area)).length > 0) throw busy();
      return run(tx, actor, (change) => work(Object.assign(change, { locksAllGround })));
    },
  );
}

/** A change that touches no stored mission, such as making a new one. It waits only for its like. */
export function changeNoMission<Result>(actor: Actor, work: Work<Result>): Promise<Result> {
  return lockedTransaction('no mission', lockNewMissions, (tx) => run(tx, actor, work));
}

export interface Event {
  missionId: number;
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

/** Writes the history, and tells open consoles that these missions have changed. */
export async function record(change: Change, events: Event[]): Promise<void> {
  const { tx, actor } = change;
  if (events.length === 0) return;
  const reviews = events.filter(isReview);
  if (reviews.length > 0) change.beforeCommit.add(() => noteReviews(tx, actor, reviews));
  for (const batch of inBatches(events, 1000)) {
    const entries = batch.map((event) => ({ by: actorName(actor), ...event }));
    // The clock, not the transaction's start: a change may have waited for the lock.
    await tx.execute(sql`
      insert into ${history} (mission_id, zone_id, detection_id, target_id, flight_id, at, by, action, note, details)
      select "missionId", "zoneId", "detectionId", "targetId", "flightId", clock_timestamp(), by, action, nullif(note, ''), details
      from ${recordSet(entries)} as e(
        "missionId" int, "zoneId" int, "detectionId" bigint, "targetId" bigint, "flightId" int,
        by text, action text, note text, details json)`);
  }
  await tx
    .update(missions)
    .set({ revision: sql`${missions.revision} + 1` })
    .where(isAnyOf(missions.id, [...new Set(events.map((event) => event.missionId))]));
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
