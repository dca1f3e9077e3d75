// An admin's approval of work on ground that overlaps another mission.
import { desc, eq, getTableColumns, isNull, sql } from 'drizzle-orm';
import { actorName, requireAdmin, type Actor } from '@/lib/access/actor';
import { recordAudit } from '@/lib/access/audit';
import { database, rows, type Database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { digLists } from '@/lib/db/schema/digs';
import { groundApprovals, missionOperators, missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { distanceM } from '@/lib/geo/geodesic';
import { groupBy } from '@/lib/group-by';
import { formatId } from '@/lib/records/ids';
import { newApproval, type Approval } from '@/lib/records/schemas/approval';
import { changeMission } from '@/lib/survey/change';
import { markStoppedLists } from '@/lib/survey/derived/stopped-lists';
import { hasOpenStatus } from '@/lib/survey/store/detections';
import {
  groundOf,
  isApproved,
  NEAR_M,
  peopleWithAllMissions,
} from '@/lib/survey/store/hidden-hazards';
import { differences } from '@/lib/survey/store/history';
import { requireMission, type MissionRow } from '@/lib/survey/store/permissions';
import { isWide } from '@/lib/survey/store/places';
import { missionToShare } from './sharing';

type Link = { missionId: number; personId: string; email?: string };

/** Who has which mission, and whose lists are still out, among those who lack some missions. */
async function limitedOperators(db: Database): Promise<Record<'given' | 'listed', Link[]>> {
  const unlimited = await peopleWithAllMissions(db);
  const isLimited = ({ personId }: Link): boolean => !unlimited.has(personId);
  const listed = await db
    .selectDistinct({
      missionId: digLists.missionId,
      personId: sql<string>`unnest(${digLists.limitedTo})`,
    })
    .from(digLists)
    .where(isNull(digLists.withdrawnAt));
  const given = await db
    .select({ ...getTableColumns(missionOperators), email: people.email })
    .from(missionOperators)
    .innerJoin(people, eq(people.id, missionOperators.personId));
  return { given: given.filter(isLimited), listed: listed.filter(isLimited) };
}

function isFinished({ status, archivedAt }: MissionRow): boolean {
  return status === 'COMPLETE' || archivedAt !== null;
}

function hasOpenHazards({ unreviewed, confirmed }: MissionRow): boolean {
  return unreviewed + confirmed > 0;
}

/** Reads once all that is needed to describe any mission's approval. */
async function readApprovals(
  db: Database,
): Promise<{ unapproved: MissionRow[]; describe: (mission: MissionRow) => Approval }> {
  const all = await db.select().from(missions).orderBy(desc(missions.id));
  const approvals = new Map(
    (await db.select().from(groundApprovals)).map((row) => [row.missionId, row]),
  );
  const { given, listed } = await limitedOperators(db);
  const workers = groupBy([...given, ...listed], ({ missionId }) => missionId);
  const holds = new Set(given.map(({ missionId, personId }) => `${missionId} ${personId}`));
  const widest = await rows<{ id: number; radiusM: number }>(
    db,
    sql`select mission_id as id, max(search_radius_m) as "radiusM" from targets
        where ${isWide} and ${hasOpenStatus()} group by mission_id`,
  );
  const overreachM = new Map(widest.map(({ id, radiusM }) => [id, radiusM]));
  const mayHoldHazards = all.filter((other) => hasOpenHazards(other) || !isFinished(other));

  function describe(mission: MissionRow): Approval {
    const ground = groundOf(mission);
    const overlapped = mayHoldHazards.filter((other) => {
      const reachM = (ground.radiusKm + groundOf(other).radiusKm) * 1000 + NEAR_M;
      // Latitude alone rules most missions out, at a fraction of the cost.
      const withinM = reachM + (overreachM.get(other.id) ?? 0);
      if (other.id === mission.id || Math.abs(other.lat - ground.lat) * 110_000 > withinM)
        return false;
      return distanceM(ground, other) <= withinM;
    });
    const lacking = (workers.get(mission.id) ?? []).filter(({ personId }) =>
      overlapped.some(({ id }) => !holds.has(`${id} ${personId}`)),
    );
    const row = approvals.get(mission.id);
    const isCovered = isApproved(row, ground);
    return {
      missionId: formatId('mission', mission.id),
      ground,
      overlaps: overlapped.map(({ id, location }) => ({ id: formatId('mission', id), location })),
      operators: [...new Set(lacking.flatMap(({ email }) => email ?? []))].sort(),
      waiting: !isCovered && lacking.length > 0,
      approved: row
        ? {
            ground: { lat: row.lat, lon: row.lon, radiusKm: row.radiusKm },
            by: row.approvedBy,
            at: row.approvedAt.toISOString(),
            coversMission: isCovered,
          }
        : null,
    };
  }

  // A finished mission still needs it while a team could be sent to its hazards.
  const unapproved = all.filter(
    (mission) =>
      workers.has(mission.id) &&
      !isApproved(approvals.get(mission.id), groundOf(mission)) &&
      (!isFinished(mission) || hasOpenHazards(mission)),
  );
  return { unapproved, describe };
}

/** The missions where an operator's work waits, or may come to wait, for an admin. Newest first. */
export async function listAwaitingApproval(actor: Actor): Promise<MissionRow[]> {
  requireAdmin(actor);
  const { unapproved, describe } = await readApprovals(await database());
  return unapproved.filter((mission) => describe(mission).waiting);
}

export async function getApproval(actor: Actor, id: string): Promise<Approval> {
  const mission = await requireMission(actor, id, 'change');
  requireAdmin(actor);
  return (await readApprovals(await database())).describe(mission);
}

/** Approves the ground as it is now. Moving or widening the mission does not stretch that. */
export async function approveGround(actor: Actor, id: string, input: unknown): Promise<Approval> {
  const missionId = await missionToShare(actor, id);
  const { ground: seen } = parseInput(approveGround.body, input);
  await changeMission(actor, { missionId }, async (change) => {
    const ground = groundOf(await requireMission(actor, id, 'change', change.tx));
    if (seen && Object.keys(differences(ground, seen)).length > 0)
      throw new AppError('conflict', { key: 'staffing.groundChanged' });
    const approval = { ...ground, approvedBy: actorName(actor), approvedAt: new Date() };
    await change.tx
      .insert(groundApprovals)
      .values({ missionId, ...approval })
      .onConflictDoUpdate({ target: groundApprovals.missionId, set: approval });
    // Not in the history, since clients read that and must not learn of other missions.
    await recordAudit(change.tx, actor, 'overlap-approved', formatId('mission', missionId));
    await markStoppedLists(change.tx, eq(digLists.missionId, missionId));
  });
  return getApproval(actor, id);
}
approveGround.body = newApproval;

export async function withdrawApproval(actor: Actor, id: string): Promise<void> {
  const missionId = await missionToShare(actor, id);
  await changeMission(actor, { missionId }, async (change) => {
    const gone = await change.tx
      .delete(groundApprovals)
      .where(eq(groundApprovals.missionId, missionId))
      .returning();
    if (gone.length > 0)
      await recordAudit(change.tx, actor, 'overlap-withdrawn', formatId('mission', missionId));
    await markStoppedLists(change.tx, eq(digLists.missionId, missionId));
  });
}
