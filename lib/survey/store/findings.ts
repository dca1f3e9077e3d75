import { and, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { Database, Transaction } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { detections } from '@/lib/db/schema/survey';
import { mergedTargets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import type { Finding } from '@/lib/records/schemas/finding';
import { inBatches, isAnyOf, numberArray, recordSet } from './bulk';
import type { DetectionRow } from './permissions';
import { withMergedIds } from './targets';
import type { Change } from './touched';

export type FindingRow = typeof findings.$inferSelect;

export interface StoredFinding extends FindingRow {
  /** The target that it answers, as that is called now. */
  answeredId: number | null;
  /** The target of the detection that was made where the item lay. */
  itemTargetId: number | null;
  photos: string[];
}

/** A target's detections and findings. */
export interface Dig {
  detections: DetectionRow[];
  findings: StoredFinding[];
  /** Those that answer it, but whose item lay elsewhere and has a target of its own. */
  beside: StoredFinding[];
}

/** The target where the item lay. */
export function homeIdOf({ itemTargetId, answeredId }: StoredFinding): number {
  return itemTargetId ?? answeredId ?? 0;
}

/** The target under which it is shown: the one that it answers or, if it was on no list, its own. */
export function shownIdOf(row: StoredFinding): number {
  return row.answeredId ?? homeIdOf(row);
}

/** In the order of arrival. */
export async function selectFindings(
  db: Database,
  which: SQL | undefined,
  limit?: number,
): Promise<StoredFinding[]> {
  const query = db
    .select({
      ...getTableColumns(findings),
      mergedInto: mergedTargets.targetId,
      itemTargetId: detections.targetId,
      photos: sql<
        string[]
      >`array(select hash from finding_photos where finding_id = findings.id order by created_at, hash)`,
    })
    .from(findings)
    .leftJoin(mergedTargets, eq(mergedTargets.id, findings.targetId))
    .leftJoin(detections, eq(detections.id, findings.detectionId))
    .where(which)
    .orderBy(findings.number);
  const found = await (limit === undefined ? query : query.limit(limit));
  return found.map(({ mergedInto, ...row }) => ({
    ...row,
    answeredId: mergedInto ?? row.targetId,
  }));
}

export function hasId(ids: string[]): SQL {
  return sql`${findings.id} in (select json_array_elements_text(${JSON.stringify(ids)}::text::json))`;
}

export function atTargets(targetIds: number[]): SQL {
  return sql`(${findings.targetId} = any(${withMergedIds(targetIds)}) or ${findings.detectionId} = any(
    array(select id from detections where target_id = any(${numberArray(targetIds)}))))`;
}

export async function loadDigs(db: Database, targetIds: number[]): Promise<Map<number, Dig>> {
  const digs = new Map<number, Dig>(
    targetIds.map((id) => [id, { detections: [], findings: [], beside: [] }]),
  );
  const own = await db.select().from(detections).where(isAnyOf(detections.targetId, targetIds));
  for (const row of own) digs.get(row.targetId)?.detections.push(row);
  for (const row of await selectFindings(db, atTargets(targetIds))) {
    digs.get(homeIdOf(row))?.findings.push(row);
    if (row.answeredId !== homeIdOf(row)) digs.get(row.answeredId ?? 0)?.beside.push(row);
  }
  return digs;
}

/** Writes the columns that follow from all of a target's findings. */
export async function saveJudgements(tx: Transaction, judged: FindingRow[]): Promise<void> {
  for (const batch of inBatches(judged, 1000)) {
    const values = batch.map(({ id, state, holds, stands, before, settled }) => ({
      ...{ id, state, holds, stands, before, settled },
    }));
    await tx.execute(sql`
      update findings
      set state = j.state, holds = j.holds, stands = j.stands, before = j.before, settled = j.settled
      from ${recordSet(values)} as j(id text, state text, holds json, stands boolean, before json, settled boolean)
      where findings.id = j.id`);
  }
}

export function toFinding(row: StoredFinding): Finding {
  const { id, outcome, by, category, model, condition, depthM, lat, lon, distanceM, note } = row;
  const { wholeRadius, removes, corrects, reason, photos, state, holds, stands, sentBy } = row;
  return {
    id,
    missionId: formatId('mission', row.missionId),
    targetId: formatId('target', shownIdOf(row)),
    itemTargetId: row.itemTargetId === null ? null : formatId('target', row.itemTargetId),
    listId: row.listId === null ? null : formatId('digList', row.listId),
    ...{ outcome, by, at: row.at.toISOString(), category, model, condition, depthM, lat, lon },
    ...{ distanceM, note, wholeRadius, removes, corrects, reason, photos, state, holds, stands },
    decision: row.decision && {
      decision: row.decision,
      by: row.decidedBy ?? '',
      at: (row.decidedAt ?? row.receivedAt).toISOString(),
      note: row.decisionNote ?? '',
    },
    ...(row.unread && {
      unread: Object.entries(row.unread)
        .map((member) => member.join(': '))
        .join('\n'),
    }),
    sentBy,
    receivedAt: row.receivedAt.toISOString(),
  };
}

/** All of a mission's findings, in the order of arrival. The caller has checked the actor. */
export async function findingsOf(db: Database, missionId: number): Promise<Finding[]> {
  return (await selectFindings(db, eq(findings.missionId, missionId))).map(toFinding);
}

/** Only an admin's decision takes a seed out of the queue. */
export function isWaitingSeed({ outcome, decision }: FindingRow): boolean {
  return outcome === 'seed' && !decision;
}

/** Accepting a finding closes its target, which settles the others there, as any verdict does. */
export async function settleOthers({ tx }: Change, accepted: StoredFinding): Promise<void> {
  const homeId = homeIdOf(accepted);
  const all = (await loadDigs(tx, [homeId])).get(homeId)?.findings ?? [];
  const others = all.filter(({ id }) => id !== accepted.id);
  if (accepted.outcome === 'seed' && others.some(({ stands }) => stands))
    throw new AppError('conflict', { key: 'findings.seedWithOrdnance' });
  const ids = others.filter((row) => !isWaitingSeed(row)).map(({ id }) => id);
  await tx.update(findings).set({ settled: true }).where(hasId(ids));
}

/**
 * Call it before a step that is to close nothing. What waits at these targets may be held only by the
 * finding in hand, and would take effect once that is out of the way.
 */
export async function keepWaiting({ tx }: Change, targetIds: number[]): Promise<void> {
  const waiting = await selectFindings(tx, and(atTargets(targetIds), eq(findings.state, 'queued')));
  for (const { id, outcome, doubts } of waiting) {
    if (!['removed', 'scrap'].includes(outcome) || doubts.includes('left-waiting')) continue;
    await tx
      .update(findings)
      .set({ doubts: [...doubts, 'left-waiting'] })
      .where(eq(findings.id, id));
  }
}
