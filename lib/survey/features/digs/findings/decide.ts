import { eq } from 'drizzle-orm';
import { actorName, isAdmin, requireStaff, type Actor } from '@/lib/access/actor';
import { findings } from '@/lib/db/schema/digs';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { findingDecision, type Finding } from '@/lib/records/schemas/finding';
import { changeMission } from '@/lib/survey/change';
import { updateDerived } from '@/lib/survey/derived';
import { assertTargetVersion } from '@/lib/survey/features/targets/review';
import {
  homeIdOf,
  keepWaiting,
  settleOthers,
  shownIdOf,
  toFinding,
} from '@/lib/survey/store/findings';
import { recordHistory } from '@/lib/survey/store/history';
import { requireTarget } from '@/lib/survey/store/permissions';
import { requireFinding } from './access';

/**
 * Takes a finding out of the queue. For ordnance that lay outside the radius, either decision only
 * says that an operator has seen it: the item stays a confirmed hazard where it lay.
 */
export async function decideFinding(actor: Actor, id: string, input: unknown): Promise<Finding> {
  const found = await requireFinding(actor, id, 'change');
  requireStaff(actor);
  if (found.outcome === 'seed' && !isAdmin(actor))
    throw new AppError('forbidden', { key: 'findings.seedByAdmin' });
  const { decision, note, version } = parseInput(decideFinding.body, input);

  return changeMission(actor, found, async (change) => {
    const { tx } = change;
    const row = await requireFinding(actor, id, 'change', tx);
    if (row.state !== 'queued') throw new AppError('conflict', { key: 'findings.notQueued' });
    const targetId = shownIdOf(row);
    const target = await requireTarget(actor, formatId('target', targetId), 'change', tx);
    await assertTargetVersion(change, target, version);

    const targetIds = [...new Set([targetId, homeIdOf(row)])];
    if (decision === 'accept' && !['ordnance', 'inaccessible'].includes(row.outcome))
      await settleOthers(change, row);
    else await keepWaiting(change, targetIds);
    await tx
      .update(findings)
      .set({ decision, decidedBy: actorName(actor), decidedAt: new Date(), decisionNote: note })
      .where(eq(findings.id, row.id));

    const details = { finding: row.id, outcome: row.outcome, decision };
    await recordHistory(change, { targetId, action: 'finding-decided', note, details });
    for (const each of targetIds) change.touched.dugTargets.add(each);
    await updateDerived(change);
    return toFinding(await requireFinding(actor, id, 'change', tx));
  });
}
decideFinding.body = findingDecision;
