// The use cases that give a verdict, as called by someone who has just read the record: each sends
// its present `version`, unless the test states one.
import { getDetection } from '@/lib/survey/detections/read';
import * as detections from '@/lib/survey/detections/review';
import * as update from '@/lib/survey/detections/update';
import { formatId } from '@/lib/records/ids';
import { requireFinding } from '@/lib/survey/findings/access';
import * as decide from '@/lib/survey/findings/decide';
import { shownIdOf } from '@/lib/survey/findings/load';
import { requireTarget } from '@/lib/survey/permissions';
import * as targets from '@/lib/survey/targets/review';

const admin = { kind: 'person', id: 'reader', email: 'reader@example.com', role: 'admin' } as const;

async function versionOf(id: string): Promise<number> {
  const read = id.startsWith('T-') ? requireTarget(admin, id, 'read') : getDetection(admin, id);
  return (await read).version;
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

export const updateDetection = async (actor, id, input) =>
  update.updateDetection(actor, id, await asRead(id, input));

export const reviewDetections = async (actor, missionId, input) =>
  detections.reviewDetections(actor, missionId, await batchAsRead(input));

export async function decideFinding(actor, id, input) {
  const targetId = formatId('target', shownIdOf(await requireFinding(admin, id, 'change')));
  return decide.decideFinding(actor, id, await asRead(targetId, input));
}
