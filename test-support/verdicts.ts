// The use cases that give a verdict, as called by someone who has just read the record: each sends
// its present `version`, unless the test states one.
import { formatId } from '@/lib/records/ids';

import { getDetection } from '@/lib/survey/features/detections/read';
import { requireFinding } from '@/lib/survey/features/digs/findings/access';
import * as decide from '@/lib/survey/features/digs/findings/decide';
import { shownIdOf } from '@/lib/survey/store/findings';
import { requireTarget } from '@/lib/survey/store/permissions';
import * as targets from '@/lib/survey/features/targets/review';

const admin = { kind: 'person', id: 'reader', email: 'reader@example.com', role: 'admin' } as const;

async function versionOf(id: string): Promise<number> {
  return (await requireTarget(admin, id, 'read')).version;
}

async function asRead(id: string, input = {}) {
  return { ...input, version: input.version ?? (await versionOf(id)) };
}

async function batchAsRead({ items, ...rest }) {
  return { ...rest, items: await Promise.all(items.map((item) => asRead(item.id, item))) };
}

export const reviewTarget = async (actor, id, input) =>
  targets.reviewTarget(actor, id, await asRead(id, input));

export const takeBackVerdict = async (actor, id, input?) =>
  targets.takeBackVerdict(actor, id, await asRead(id, input));

export const reviewTargets = async (actor, missionId, input) =>
  targets.reviewTargets(actor, missionId, await batchAsRead(input));

/** A verdict on the target that holds this detection. */
export const reviewTargetOf = async (actor, detectionId, input) =>
  reviewTarget(actor, (await getDetection(admin, detectionId)).targetId, input);

export async function decideFinding(actor, id, input) {
  const targetId = formatId('target', shownIdOf(await requireFinding(admin, id, 'change')));
  return decide.decideFinding(actor, id, await asRead(targetId, input));
}
