import { isStaff, isTeam, type Actor } from '@/lib/access/actor';
import { database, type Database } from '@/lib/db';
import { detections } from '@/lib/db/schema/survey';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { groupBy } from '@/lib/group-by';
import { formatId, idNumber, tryIdNumber } from '@/lib/records/ids';
import { readFinding, type StatedFinding } from '@/lib/records/read-finding';
import type { FindingReceipt, RecordedFinding } from '@/lib/records/schemas/finding';
import { changeMission } from '@/lib/survey/change';
import { listsOf, requireDigList } from '@/lib/survey/features/digs/lists/access';
import { entriesFor, type Entry } from '@/lib/survey/features/digs/lists/entries';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { requireMission, requireTarget, type TargetRow } from '@/lib/survey/store/permissions';
import { presentTargets } from '@/lib/survey/store/targets';
import type { Change } from '@/lib/survey/store/touched';
import { isOutOfReach, orAsLateSender } from './access';
import { refuseFinding, type Arrival } from './arrival';
import { liesBeyondReach } from './far-away';
import { storeFindings, type Receipt } from './store';

export interface SentFinding {
  /** Null for an item that was on no list. */
  target: string | null;
  finding: StatedFinding;
  /** Shared by the rows of one sheet, for when they do not say who searched. */
  search?: string;
}

function entriesOpenTo(db: Database, actor: Actor, targetIds: number[]): Promise<Entry[]> {
  return entriesFor(db, targetIds, listsOf(actor, { orWithdrawn: true }));
}

/** Finds each finding's target, and the entry that it answers: on `listId`, or else on the newest list. */
async function arrivalsOf(
  { tx, actor }: Change,
  sent: SentFinding[],
  listId: number | null,
): Promise<Arrival[]> {
  const numberOf = (id: string | null): number => tryIdNumber('target', id ?? '') ?? 0;
  const present = await presentTargets(
    tx,
    sent.map(({ target }) => numberOf(target)),
  );
  const ids = [...present.values()].map(({ id }) => id);
  const entries = groupBy(await entriesOpenTo(tx, actor, ids), ({ presentId }) => presentId);
  const members = await tx
    .select({ id: detections.id, targetId: detections.targetId })
    .from(detections)
    .where(isAnyOf(detections.targetId, ids));
  const membersOf = groupBy(members, ({ targetId }) => targetId);

  return sent.map(({ target: id, finding: stated, search }) => {
    if (id === null) return { stated, listId };
    const target = present.get(numberOf(id));
    const holding = entries.get(target?.id ?? 0) ?? [];
    const onList =
      listId === null
        ? (holding.findLast(({ isWithdrawn }) => !isWithdrawn) ??
          (isStaff(actor) ? undefined : holding.at(-1)))
        : holding.find((each) => each.listId === listId);
    // After a merge, one list can hold several entries for the target.
    const named = holding.find(
      (each) => each.listId === onList?.listId && each.targetId === numberOf(id),
    );
    const entry = named ?? onList;
    if (listId !== null && !entry) {
      const values = { target: id.slice(0, 40), list: formatId('digList', listId) };
      refuseFinding(stated.id, 'findings.notOnList', values);
    }
    if (!target || (!isStaff(actor) && !entry)) throw new AppError('not-found');
    const detectionIds = (membersOf.get(target.id) ?? []).map((member) => member.id);
    // The target's present id with no list may mean all that it holds now.
    const isAboutEntry = listId !== null || target.id !== numberOf(id);
    const sentTo = detectionIds.filter(
      (each) => isAboutEntry && named?.detectionIds.includes(each),
    );
    const at = { target, detectionIds, entry, covers: sentTo.length > 0 ? sentTo : detectionIds };
    return { stated, search, listId: entry?.listId ?? null, at };
  });
}

class DryRun extends Error {
  constructor(readonly receipts: Receipt[]) {
    super('Only a preview');
  }
}

/** A dry run does all the work and then undoes it, so that it tells exactly what would happen. */
async function receive(
  actor: Actor,
  { missionId, listId }: { missionId: number; listId: number | null },
  sent: SentFinding[],
  dryRun = false,
): Promise<Receipt[]> {
  const locksAllGround = await liesBeyondReach(
    missionId,
    sent.map(({ finding }) => finding),
  );
  try {
    return await changeMission(
      actor,
      { missionId },
      async (change) => {
        const arrivals = await arrivalsOf(change, sent, listId);
        const receipts = await storeFindings(change, arrivals);
        if (dryRun) throw new DryRun(receipts);
        return receipts;
      },
      { locksAllGround },
    );
  } catch (error) {
    if (error instanceof DryRun) return error.receipts;
    throw error;
  }
}

/** What the sender of one finding is told. */
export interface Answer {
  finding: RecordedFinding | FindingReceipt;
  isRepeat: boolean;
}

async function receiveOne(
  actor: Actor,
  missionId: number,
  target: string | null,
  finding: StatedFinding,
): Promise<Answer> {
  const { listId } = finding;
  const list = listId ? await requireDigList(actor, listId, { orWithdrawn: true }) : undefined;
  if (list && list.missionId !== missionId) throw new AppError('not-found');
  const place = { missionId, listId: list?.id ?? null };
  const [receipt] = await receive(actor, place, [{ target, finding }]);
  if (!receipt) throw new Error('A finding got no receipt');
  const { id, receivedAt } = receipt.finding;
  return actor.kind === 'hand-in' ? { ...receipt, finding: { id, receivedAt } } : receipt;
}

/** A team reaches only the targets on its lists. */
async function requireDugTarget(actor: Actor, id: string): Promise<TargetRow> {
  if (!isTeam(actor) && actor.kind !== 'hand-in') return requireTarget(actor, id, 'change');
  const db = await database();
  const [target] = (await presentTargets(db, [idNumber('target', id)])).values();
  if (target && (await entriesOpenTo(db, actor, [target.id])).length > 0) return target;
  throw new AppError('not-found');
}

function isOrdnanceReport(input: unknown): boolean {
  return Object(input).outcome === 'ordnance';
}

/** Only staff correct findings. Anyone else's report of ordnance is taken as a report of its own. */
function statedBy(actor: Actor, input: unknown, leaveOut: string[] = []): StatedFinding {
  const isCorrectionIgnored = isOrdnanceReport(input) && !isStaff(actor);
  return readFinding(input, isCorrectionIgnored ? [...leaveOut, 'corrects'] : leaveOut);
}

export async function recordFinding(actor: Actor, id: string, input: unknown): Promise<Answer> {
  const attempt = (leaveOut: string[]): Promise<Answer> =>
    orAsLateSender(actor, async (sender) => {
      const target = await requireDugTarget(sender, id);
      return receiveOne(sender, target.missionId, id, statedBy(sender, input, leaveOut));
    });
  return attempt([]).catch((error: unknown) => {
    // Ordnance at a target that its sender may report on is not turned away for naming a wrong list.
    const isOffList = isAppError(error) && error.particulars.key === 'findings.notOnList';
    if (isOrdnanceReport(input) && (isOffList || isOutOfReach(error))) return attempt(['listId']);
    throw error;
  });
}

/** An item that was on no list, reported by a team that is working this one. */
export function recordListItem(actor: Actor, id: string, input: unknown): Promise<Answer> {
  return orAsLateSender(actor, async (sender) => {
    const list = await requireDigList(sender, id, { orWithdrawn: true });
    return receiveOne(sender, list.missionId, null, { ...statedBy(sender, input), listId: id });
  });
}

/** An item that was on no list, reported by staff. */
export async function recordMissionItem(actor: Actor, id: string, input: unknown): Promise<Answer> {
  const mission = await requireMission(actor, id, 'change');
  return receiveOne(actor, mission.id, null, readFinding(input));
}

/** Records many findings that answer one list: all of them, or none. */
export async function recordFindings(
  actor: Actor,
  listId: string,
  sent: SentFinding[],
  { dryRun = false } = {},
): Promise<Receipt[]> {
  const list = await requireDigList(actor, listId, { orWithdrawn: true });
  return receive(actor, { missionId: list.missionId, listId: list.id }, sent, dryRun);
}
