import { and, eq } from 'drizzle-orm';
import { actorName, isAdmin, requireStaff, type Actor } from '@/lib/access/actor';
import { findings } from '@/lib/db/schema/digs';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { findingDecision, type Finding } from '@/lib/records/schemas/finding';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { requireTarget } from '@/lib/survey/permissions';
import { requireSeen } from '@/lib/survey/targets/review';
import { requireFinding } from './access';
import { applyFindings } from './apply';
import { isWaitingSeed } from './follow-verdict';
import {
  atTargets,
  hasId,
  homeIdOf,
  loadDigs,
  selectFindings,
  shownIdOf,
  type StoredFinding,
} from './load';
import { toFinding } from './read';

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

/**
 * Takes a finding out of the queue. For ordnance that lay outside the radius, either decision only
 * says that an operator has seen it: the item stays a confirmed hazard where it lay.
 */
export async function decideFinding(actor: Actor, id: string, input: unknown): Promise<Finding> {
  const found = await requireFinding(actor, id, 'change');
  requireStaff(actor);
  if (found.outcome === 'seed' && !isAdmin(actor))
    throw new AppError('forbidden', { key: 'findings.seedByAdmin' });
  const { decision, note, version } = parseInput(findingDecision, input);

  return changeMission(actor, found, async (change) => {
    const { tx } = change;
    const row = await requireFinding(actor, id, 'change', tx);
    if (row.state !== 'queued') throw new AppError('conflict', { key: 'findings.notQueued' });
    const targetId = shownIdOf(row);
    const target = await requireTarget(actor, formatId('target', targetId), 'change', tx);
    await requireSeen(change, target, version);

    const targetIds = [...new Set([targetId, homeIdOf(row)])];
    if (decision === 'accept' && !['ordnance', 'inaccessible'].includes(row.outcome))
      await settleOthers(change, row);
    else await keepWaiting(change, targetIds);
    await tx
      .update(findings)
      .set({ decision, decidedBy: actorName(actor), decidedAt: new Date(), decisionNote: note })
      .where(eq(findings.id, row.id));
    const { missionId } = row;
    const details = { finding: row.id, outcome: row.outcome, decision };
    await record(change, [{ missionId, targetId, action: 'finding-decided', note, details }]);
    await applyFindings(change, missionId, targetIds);
    return toFinding(await requireFinding(actor, id, 'change', tx));
  });
}
