import { sql, type SQL } from 'drizzle-orm';
import { database, rows, type Transaction } from '@/lib/db';
import { isEmbedded, SILENCE_MS, WAIT_MS } from '@/lib/db/time-limits';
import { log } from '@/lib/log';

/**
 * How far a record may act beyond its mission's radius, as a target does through its search radius.
 * Anything that reaches further could race a sign-off.
 */
export const MAX_OVERREACH_M = 20_000;

/**
 * With one key, this is the lock on all missions, which earlier versions take for every change.
 * With a mission's id as the second key, it is the lock on that mission.
 */
const SURVEY_LOCK = 7_301_004;

/** PostgreSQL has room for a few thousand locks in all. Past this many, one lock covers everything. */
const MAX_NEIGHBOURS = 1000;

/** A degree is longer than this along every meridian and along the equator. */
export const KM_PER_DEGREE = 110;

/** Each mission's ground: a box of latitude and longitude round all that its records can affect. */
const grounds = sql.raw(`(
  select id, case when abs(lon) + across > 180 then box(point(-180, lat - up), point(180, lat + up))
                  else box(point(lon - across, lat - up), point(lon + across, lat + up)) end as ground
  from missions,
       lateral (select (greatest(radius_km, reach_km) + ${MAX_OVERREACH_M / 1000}) / ${KM_PER_DEGREE} as up) u,
       lateral (select up / cosd(least(abs(lat) + up, 89.999)) as across) a)`);

/** The mission and those whose ground meets its own, in the order in which everyone locks them. */
export async function neighbourhood(tx: Transaction, missionId: number): Promise<number[]> {
  const found = await rows<{ id: number }>(
    tx,
    sql`select other.id from ${grounds} own join ${grounds} other on own.ground && other.ground
        where own.id = ${missionId} order by other.id`,
  );
  return found.map(({ id }) => id);
}

function lockEach(ids: number[], ownId: number): SQL {
  return sql`
    select case when id = ${ownId} then pg_advisory_xact_lock(${SURVEY_LOCK}, id)
                else pg_advisory_xact_lock_shared(${SURVEY_LOCK}, id) end
    from unnest(${`{${ids.join()}}`}::text::int[]) id`;
}

export async function lockAllGround(tx: Transaction): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${SURVEY_LOCK})`);
}

/** No mission has the id 0. */
export async function lockNewMissions(tx: Transaction): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${SURVEY_LOCK}, 0)`);
}

/**
 * Locks the mission for this change alone, and takes a shared lock on each neighbour. So two changes
 * wait for each other exactly when their missions' ground meets.
 */
export async function lockGround(tx: Transaction, missionId: number): Promise<void> {
  let wanted = await neighbourhood(tx, missionId);
  if (wanted.length > MAX_NEIGHBOURS) return lockAllGround(tx);
  await tx.execute(sql`select pg_advisory_xact_lock_shared(${SURVEY_LOCK})`);

  const held = new Set<number>();
  while (wanted.length > 0) {
    await tx.execute(lockEach(wanted, missionId));
    for (const id of wanted) held.add(id);
    // A mission may have been made or moved while this change waited.
    wanted = (await neighbourhood(tx, missionId)).filter((id) => !held.has(id));
  }
}

/** Health calls a lock stalled once its instance has said nothing for this long. */
const SUSPECT_MS = 5000;

/** The connections that hold a lock on this database's missions. */
const holders = sql.raw(`(
  select pid, usename,
         extract(epoch from clock_timestamp() - xact_start) * 1000 as held_ms,
         case when wait_event_type = 'Client'
              then extract(epoch from clock_timestamp() - state_change) * 1000 else 0 end as silent_ms
  from pg_stat_activity
  where datname = current_database() and pid in (
    select pid from pg_locks
    where locktype = 'advisory' and granted
      and ${SURVEY_LOCK} = case objsubid when 1 then objid else classid end)) holders`);

/** Whether some change is holding up others: its instance is silent, or it outlasts their wait. */
export async function areChangesStalled(): Promise<boolean> {
  if (isEmbedded()) return false;
  const stalled = await rows(
    await database(),
    sql`select from ${holders} where silent_ms > ${SUSPECT_MS} or held_ms > ${WAIT_MS}`,
  );
  return stalled.length > 0;
}

/**
 * Rolls back the changes of instances that have gone silent. PostgreSQL does so itself between
 * statements, but none of its timers ends a connection that stopped in the middle of sending rows
 * or of receiving them.
 */
export async function endSilentHolders(): Promise<void> {
  const ended = await rows(
    await database(),
    sql`select pg_terminate_backend(pid) from ${holders}
        where silent_ms > ${SILENCE_MS} and usename = current_user`,
  );
  if (ended.length > 0) log('warn', 'database.silent-change-ended', { count: ended.length });
}
