import { inArray, sql } from 'drizzle-orm';
import { actorName, isLimited, requireStaff, type Actor } from '@/lib/access/actor';
import { database, type Database } from '@/lib/db';
import { digListEntries, digLists } from '@/lib/db/schema/digs';
import { targets } from '@/lib/db/schema/targets';
import { readSnapshot } from '@/lib/db/snapshot';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId, idNumber, tryIdNumber } from '@/lib/records/ids';
import {
  digListWithdrawal,
  newDigList,
  type DigListSummary,
  type IssuedDigList,
  type IssuedTarget,
  type ListWarnings,
} from '@/lib/records/schemas/dig-list';
import type { Target } from '@/lib/records/schemas/target';
import { changeMission } from '@/lib/survey/change';
import { inBatches, isAnyOf } from '@/lib/survey/store/bulk';
import { recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { requireMission, type TargetRow } from '@/lib/survey/store/permissions';
import { describeTargets, presentTargets } from '@/lib/survey/store/targets';
import { requireDigList } from './access';
import { entriesFor } from './entries';
import { requireApprovedGround } from './limits';
import { summariseLists, summaryOf } from './summaries';

/** In the order given, each once. */
async function chosenTargets(db: Database, missionId: number, ids: string[]): Promise<TargetRow[]> {
  const numberOf = (id: string): number => tryIdNumber('target', id) ?? 0;
  const found = await presentTargets(db, ids.map(numberOf));
  const rows = ids.map((id) => {
    const row = found.get(numberOf(id));
    if (row?.missionId === missionId) return row;
    throw new AppError('invalid', {
      key: 'digLists.notOfMission',
      values: { id: id.slice(0, 40) },
    });
  });
  return [...new Set(rows)];
}

async function warningsFor(db: Database, rows: TargetRow[]): Promise<ListWarnings> {
  const entries = await entriesFor(
    db,
    rows.map(({ id }) => id),
  );
  const listIds = [...new Set(entries.map(({ listId }) => listId))];
  const lists = await summariseLists(db, inArray(digLists.id, listIds));
  const open = new Set(lists.filter(({ status }) => status === 'open').map(({ id }) => id));
  const byTarget = new Map<number, Set<string>>();
  for (const { presentId, listId } of entries) {
    const id = formatId('digList', listId);
    if (open.has(id)) byTarget.set(presentId, (byTarget.get(presentId) ?? new Set()).add(id));
  }
  return {
    alreadyListed: Array.from(byTarget, ([id, holding]) => ({
      targetId: formatId('target', id),
      listIds: [...holding],
    })),
  };
}

function asIssued(target: Target): IssuedTarget {
  const { lat, lon, searchRadiusM, status, priority, mayBeSeveral, sensors, detections } = target;
  const depths = detections.flatMap(({ depthM }) => depthM ?? []);
  return {
    ...{ lat, lon, searchRadiusM, status, priority, mayBeSeveral, sensors },
    category: detections.find(({ category }) => category)?.category ?? null,
    model: detections.find(({ ordnanceModel }) => ordnanceModel)?.ordnanceModel ?? null,
    // The shallowest, because that is where a spade can first meet it.
    depthM: depths.length > 0 ? Math.min(...depths) : null,
    amplitudeNt: target.amplitudeNt,
    momentAm2: target.momentAm2,
    photoIds: detections.flatMap(({ photoIds }) => photoIds),
  };
}

/** What issuing these targets would warn of. It stores nothing. */
export async function previewDigList(
  actor: Actor,
  missionId: string,
  input: unknown,
): Promise<ListWarnings> {
  const mission = await requireMission(actor, missionId, 'change');
  const wanted = parseInput(previewDigList.body, input);
  return readSnapshot(async () => {
    const db = await database();
    return warningsFor(db, await chosenTargets(db, mission.id, wanted.targets));
  });
}
previewDigList.body = newDigList;

export async function issueDigList(
  actor: Actor,
  id: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<IssuedDigList> {
  const { id: missionId } = await requireMission(actor, id, 'change');
  const wanted = parseInput(issueDigList.body, input);

  return changeMission(
    actor,
    { missionId },
    async (change) => {
      const { tx } = change;
      const rows = await chosenTargets(tx, missionId, wanted.targets);
      await requireApprovedGround(tx, actor, missionId, rows);
      const warnings = await warningsFor(tx, rows);
      const limitedTo = isLimited(actor) ? [actor.id] : [];
      const [list] = await tx
        .insert(digLists)
        .values({ missionId, name: wanted.name || null, issuedBy: actorName(actor), limitedTo })
        .returning();
      if (!list) throw new Error('An insert gave no row');

      const entries = (await describeTargets(tx, rows)).map((target, place) => ({
        listId: list.id,
        place,
        targetId: idNumber('target', target.id),
        detectionIds: target.detections.map((each) => idNumber('detection', each.id)),
        asIssued: asIssued(target),
      }));
      for (const batch of inBatches(entries, 1000)) await tx.insert(digListEntries).values(batch);

      const listed = isAnyOf(
        targets.id,
        rows.map((row) => row.id),
      );
      await tx.update(targets).set({ workedOn: true }).where(listed);

      const details = { list: formatId('digList', list.id), count: rows.length };
      await recordHistory(change, { action: 'list-issued', details });
      return { ...(await summaryOf(tx, list.id)), ...warnings };
    },
    { idempotency },
  );
}
issueDigList.body = newDigList;

/** Its teams can no longer open it. Its targets and findings stay as they are. */
export async function withdrawDigList(
  actor: Actor,
  id: string,
  input: unknown,
): Promise<DigListSummary> {
  const list = await requireDigList(actor, id);
  requireStaff(actor);
  const { note } = parseInput(withdrawDigList.body, input);

  return changeMission(actor, list, async (change) => {
    const withdrawn = await change.tx
      .update(digLists)
      .set({ withdrawnAt: new Date() })
      .where(sql`${digLists.id} = ${list.id} and withdrawn_at is null`)
      .returning({ missionId: digLists.missionId });
    const details = { list: formatId('digList', list.id) };
    await recordHistory(
      change,
      withdrawn.map(({ missionId }) => ({ missionId, action: 'list-withdrawn', note, details })),
    );
    return summaryOf(change.tx, list.id);
  });
}
withdrawDigList.body = digListWithdrawal;
