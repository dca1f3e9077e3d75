import { and, count, desc, eq, isNotNull, isNull, max, ne, sql, type SQL } from 'drizzle-orm';
import { isAdmin, isStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { digLists, findings } from '@/lib/db/schema/digs';
import { enquiries } from '@/lib/db/schema/enquiries';
import { jobs } from '@/lib/db/schema/jobs';
import { missions } from '@/lib/db/schema/survey';
import { formatId } from '@/lib/records/ids';
import { needsAttention, seenBy } from '@/lib/survey/features/jobs/jobs';
import { listAwaitingApproval } from '@/lib/survey/features/missions/approval';
import { readableBy } from '@/lib/survey/store/permissions';

/** Things of one kind that wait in one place. */
export interface Waiting {
  count: number;
  /** When the newest of them came. */
  at: string | null;
  /** The console's address at which they are dealt with. */
  path: string;
  mission: { id: string; location: string; archived: boolean; example: boolean } | null;
}

/** What a query of missions selects for `inMissions`, beside its `count` and `at`. */
const place = {
  id: missions.id,
  location: missions.location,
  archivedAt: missions.archivedAt,
  example: missions.example,
};

interface Tally {
  count: number;
  at: Date | null;
}
type MissionTally = Tally & Pick<typeof missions.$inferSelect, keyof typeof place>;

function inMissions(found: MissionTally[], pathOf: (id: string) => string): Waiting[] {
  return found.map(({ count, at, location, archivedAt, example, ...row }) => {
    const id = formatId('mission', row.id);
    const mission = { id, location, archived: archivedAt !== null, example };
    return { count, at: at?.toISOString() ?? null, path: pathOf(id), mission };
  });
}

async function findingsWhere(
  actor: Actor,
  which: SQL | undefined,
  list: 'live' | 'queued',
): Promise<Waiting[]> {
  const db = await database();
  const at = max(findings.receivedAt);
  const found = await db
    .select({ ...place, count: count(), at })
    .from(findings)
    .innerJoin(missions, eq(missions.id, findings.missionId))
    .where(and(which, readableBy(actor)))
    .groupBy(missions.id)
    .orderBy(desc(at));
  return inMissions(found, (id) => `/missions/${id}?stage=dig&tab=findings&findings=${list}`);
}

// These two are spelt as in the index `findings_waiting`, so that no other finding is read.
const stands = sql`${findings.stands}`;
const isQueued = sql`${findings.state} = 'queued'`;

function liveOrdnance(actor: Actor): Promise<Waiting[]> {
  return findingsWhere(actor, stands, 'live');
}

export async function stoppedLists(actor: Actor): Promise<Waiting[]> {
  if (!isStaff(actor)) return [];
  const db = await database();
  const at = max(digLists.stoppedAt);
  const found = await db
    .select({ ...place, count: count(), at })
    .from(digLists)
    .innerJoin(missions, eq(missions.id, digLists.missionId))
    .where(and(isNotNull(digLists.stoppedAt), isNull(digLists.withdrawnAt), readableBy(actor)))
    .groupBy(missions.id)
    .orderBy(desc(at), missions.id);
  return inMissions(found, (id) => `/missions/${id}?stage=dig&tab=digLists`);
}

/** Only an admin decides on a reported seed. */
function findingsToDecide(actor: Actor): Promise<Waiting[]> {
  const isTheirs = isAdmin(actor) ? undefined : ne(findings.outcome, 'seed');
  return findingsWhere(actor, and(isQueued, isTheirs), 'queued');
}

async function failedJobs(actor: Actor): Promise<Waiting[]> {
  const db = await database();
  const at = max(jobs.endedAt);
  const found = await db
    .select({ ...place, count: count(), at })
    .from(jobs)
    .innerJoin(missions, eq(missions.id, jobs.missionId))
    .where(and(eq(jobs.state, 'FAILED'), needsAttention, seenBy(actor), readableBy(actor)))
    .groupBy(missions.id)
    .orderBy(desc(at));
  return inMissions(found, (id) => `?mission=${id}&jobs=open`);
}

export async function awaitedApprovals(actor: Actor): Promise<Waiting[]> {
  if (!isAdmin(actor)) return [];
  const found = (await listAwaitingApproval(actor)).map((row) => ({ ...row, count: 1, at: null }));
  return inMissions(found, (id) => `/missions/${id}`);
}

export async function newEnquiries(actor: Actor): Promise<Waiting[]> {
  if (!isAdmin(actor)) return [];
  const db = await database();
  const found = await db
    .select({ count: count(), at: max(enquiries.receivedAt) })
    .from(enquiries)
    .where(sql`${enquiries.state} = 'new'`)
    .having(sql`count(*) > 0`);
  return found.map(({ count, at }) => ({
    count,
    at: at?.toISOString() ?? null,
    path: '/enquiries?state=new',
    mission: null,
  }));
}

/**
 * Most urgent first. A new kind also needs its look in `features/missions/today.tsx`, its words in
 * `office.today.kinds`, and to be noticed by `getRevision`.
 */
const kinds = [
  { kind: 'live', isFor: (): boolean => true, read: liveOrdnance },
  { kind: 'stopped', isFor: isStaff, read: stoppedLists },
  { kind: 'findings', isFor: isStaff, read: findingsToDecide },
  { kind: 'jobs', isFor: isStaff, read: failedJobs },
  { kind: 'approvals', isFor: isAdmin, read: awaitedApprovals },
  { kind: 'enquiries', isFor: isAdmin, read: newEnquiries },
] as const;

export type TodayKind = (typeof kinds)[number]['kind'];
export type Today = { kind: TodayKind; places: Waiting[] }[];

/** What needs someone, in archived missions too. Nothing is cut off, and an empty kind is left out. */
export async function getToday(actor: Actor, { withExample = false } = {}): Promise<Today> {
  const today: Today = [];
  for (const { kind, isFor, read } of kinds) {
    const found = isFor(actor) ? await read(actor) : [];
    const places = found.filter(({ mission }) => withExample || !mission?.example);
    if (places.length > 0) today.push({ kind, places });
  }
  return today;
}
