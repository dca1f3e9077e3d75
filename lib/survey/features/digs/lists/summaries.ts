import { and, desc, eq, isNull, sql, type SQL } from 'drizzle-orm';
import { isTeam, requireStaff, type Actor } from '@/lib/access/actor';
import { database, type Database } from '@/lib/db';
import { digLists } from '@/lib/db/schema/digs';
import { missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { digListQuery, type DigListSummary } from '@/lib/records/schemas/dig-list';
import { progress, searched } from '@/lib/survey/store/dig-lists';
import { requireMission, requireTarget } from '@/lib/survey/store/permissions';
import { withMergedIds } from '@/lib/survey/store/targets';
import { listsOf } from './access';

const teams = sql<DigListSummary['teams']>`(
  select coalesce(json_agg(json_build_object('id', people.id, 'email', email) order by email), '[]')
  from dig_list_teams join people on people.id = person_id where list_id = dig_lists.id)`;

/** The present ids of the targets that were searched for this list. */
export async function searchedFor(db: Database, listId: number): Promise<Set<number>> {
  const [found] = await db
    .select({ ids: sql<number[]>`to_json(array(${searched}))` })
    .from(digLists)
    .where(eq(digLists.id, listId));
  return new Set(found?.ids);
}

/** Newest first. The caller has checked the actor. */
export async function summariseLists(
  db: Database,
  which: SQL | undefined,
): Promise<DigListSummary[]> {
  const { location, example } = missions;
  const found = await db
    .select({ row: digLists, location, example, progress, teams })
    .from(digLists)
    .innerJoin(missions, eq(missions.id, digLists.missionId))
    .where(which)
    .orderBy(desc(digLists.id));
  return found.map(({ row, ...rest }) => ({
    id: formatId('digList', row.id),
    missionId: formatId('mission', row.missionId),
    name: row.name,
    status: row.withdrawnAt
      ? 'withdrawn'
      : rest.progress.done < rest.progress.total
        ? 'open'
        : 'done',
    ...(row.stoppedAt && !row.withdrawnAt && { stopped: true }),
    issuedAt: row.issuedAt.toISOString(),
    issuedBy: row.issuedBy,
    ...rest,
  }));
}

export async function summaryOf(db: Database, id: number): Promise<DigListSummary> {
  const [summary] = await summariseLists(db, eq(digLists.id, id));
  if (!summary) throw new AppError('not-found');
  return summary;
}

export async function listMissionDigLists(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<DigListSummary[]> {
  const mission = await requireMission(actor, missionId, 'change');
  const { target } = parseInput(listMissionDigLists.query, query);
  const held = target ? await requireTarget(actor, target, 'change') : undefined;
  const holding =
    held &&
    sql`${digLists.id} in (select list_id from dig_list_entries where target_id = any(${withMergedIds([held.id])}))`;
  return summariseLists(await database(), and(eq(digLists.missionId, mission.id), holding));
}
listMissionDigLists.query = digListQuery;

/** A team's own lists or, for staff, all that are not withdrawn. */
export async function listDigLists(actor: Actor): Promise<DigListSummary[]> {
  if (!isTeam(actor)) requireStaff(actor);
  return summariseLists(await database(), and(listsOf(actor), isNull(digLists.withdrawnAt)));
}
