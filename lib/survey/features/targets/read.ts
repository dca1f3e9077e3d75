import { and, eq, inArray, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { targetCounts, targets } from '@/lib/db/schema/targets';
import { readSnapshot } from '@/lib/db/snapshot';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { hasLimits } from '@/lib/records/measures';
import {
  targetFilters,
  targetQuery,
  type Target,
  type TargetFilters,
  type TargetPage,
} from '@/lib/records/schemas/target';
import { statusesOf } from '@/lib/survey/features/detections/read';
import { withinPageBytes } from '@/lib/survey/store/bulk';
import { requireMission, requireTarget, type TargetRow } from '@/lib/survey/store/permissions';
import { describeTargets } from '@/lib/survey/store/targets';
import { matchingTargets } from './filters';
import { targetOrder, type TargetOrder } from './order';

const STREAM_BATCH = 2000;

async function pageAfter(
  order: TargetOrder,
  condition: SQL | undefined,
  cursor: string | undefined,
  limit: number,
): Promise<TargetRow[]> {
  return (await database())
    .select()
    .from(targets)
    .where(and(condition, order.after(cursor)))
    .orderBy(...order.keys)
    .limit(limit);
}

async function countMatching(
  missionId: number,
  filters: TargetFilters,
  condition: SQL | undefined,
): Promise<number> {
  const db = await database();
  if (filters.category || filters.zone || filters.q || hasLimits(filters))
    return db.$count(targets, condition);
  const found = await db
    .select({ count: targetCounts.count })
    .from(targetCounts)
    .where(
      and(
        eq(targetCounts.missionId, missionId),
        eq(targetCounts.sensor, filters.sensor ?? 'all'),
        inArray(targetCounts.status, [...statusesOf(filters)]),
      ),
    );
  return found.reduce((total, { count }) => total + count, 0);
}

/** One page of a mission's targets, most urgent first unless another order is asked for. */
export async function listTargets(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<TargetPage> {
  const mission = await requireMission(actor, missionId, 'read');
  const { cursor, limit, sort, ...filters } = parseInput(listTargets.query, query);
  const order = targetOrder(sort, statusesOf(filters), cursor);
  const read = async (): Promise<TargetPage> => {
    const { condition, first } = await matchingTargets(actor, mission.id, filters);
    const found = await pageAfter(order, condition, cursor, limit + 1);
    const described = await describeTargets(await database(), found.slice(0, limit));
    // Its reasons grow once they are put into words.
    const items = withinPageBytes(
      described,
      (item) => Buffer.byteLength(JSON.stringify(item)) + 500,
    );
    const last = found[items.length - 1];
    return {
      items,
      next: last && found.length > items.length ? order.cursorOf(last) : null,
      total: await countMatching(mission.id, filters, first ?? condition),
      totalIsExact: !first,
    };
  };
  return readSnapshot(read, { mayBeLong: Boolean(filters.q) });
}
listTargets.query = targetQuery;

/** Every matching target, most urgent first. Go through it inside one snapshot: reviews change the order. */
export async function streamTargets(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<AsyncIterable<Target[]>> {
  const mission = await requireMission(actor, missionId, 'read');
  const filters = parseInput(targetFilters, query);
  const order = targetOrder('priority', statusesOf(filters));
  const { condition } = await matchingTargets(actor, mission.id, filters);
  return {
    async *[Symbol.asyncIterator]() {
      let last: TargetRow | undefined;
      do {
        const found = await pageAfter(order, condition, last && order.cursorOf(last), STREAM_BATCH);
        if (found.length > 0) yield await describeTargets(await database(), found);
        last = found[STREAM_BATCH - 1];
      } while (last);
    },
  };
}

/** The id of a merged target gives the target that it became part of. */
export function getTarget(actor: Actor, id: string): Promise<Target> {
  return readSnapshot(async () => {
    const row = await requireTarget(actor, id, 'read');
    const [target] = await describeTargets(await database(), [row]);
    if (!target) throw new AppError('not-found');
    return target;
  });
}
