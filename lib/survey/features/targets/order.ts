import { and, sql, type SQL } from 'drizzle-orm';
import { targets, targetTier } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import type { MeasureName, TargetSort } from '@/lib/records/measures';
import { isCursorFor } from '@/lib/records/schemas/target';
import { isOpen, type DetectionStatus } from '@/lib/records/vocabulary';
import { hasOpenStatus } from '@/lib/survey/store/detections';
import type { TargetRow } from '@/lib/survey/store/permissions';

/** One way to order a list of targets, and to go on from a page's last one. */
export interface TargetOrder {
  keys: SQL[];
  cursorOf(row: TargetRow): string;
  after(cursor: string | undefined): SQL | undefined;
}

/** A cursor is the tier of a page's last target, three digits of its priority, and eleven of its id. */
const [TIER_SPAN, ID_SPAN] = [1e14, 1e11];

/** As in the index `targets_rank`. A status filter then passes over the other tiers. */
const tierOf = { CONFIRMED: 0, UNREVIEWED: 1, REMOVED: 2, DISMISSED: 2 };

function byPriority(statuses: readonly DetectionStatus[]): TargetOrder {
  const keys = [targetTier, sql`(-${targets.priority})`, sql`${targets.id}`];
  const tiers = statuses.map((status) => tierOf[status]);
  return {
    keys,
    cursorOf: ({ status, priority, id }) =>
      String(tierOf[status] * TIER_SPAN + priority * ID_SPAN + id),
    after(cursor) {
      const at = Number(cursor);
      return and(
        cursor === undefined
          ? sql`${targetTier} >= ${Math.min(...tiers)}`
          : sql`(${sql.join(keys, sql`, `)}) > (${Math.floor(at / TIER_SPAN)}::int, ${-Math.floor((at % TIER_SPAN) / ID_SPAN)}::int, ${at % ID_SPAN}::bigint)`,
        sql`${targetTier} <= ${Math.max(...tiers)}`,
      );
    },
  };
}

/** The largest come first, and the shallowest. */
const MEASURES: Record<Exclude<TargetSort, 'priority'>, [name: MeasureName, sign: 1 | -1]> = {
  amplitude: ['amplitudeNt', -1],
  depth: ['depthM', 1],
  moment: ['momentAm2', -1],
};

/** Open targets come before closed ones, and within each those that lack the measure come last. */
function byMeasure(sort: keyof typeof MEASURES): TargetOrder {
  const [name, sign] = MEASURES[sort];
  const keyOf = (value: SQL): SQL => sql`coalesce(${sql.raw(String(sign))} * ${value}, 'Infinity')`;
  const keys = [
    sql`(not ${hasOpenStatus(targets.status)})::int`,
    keyOf(sql`${targets[name]}`),
    sql`${targets.id}`,
  ];
  return {
    keys,
    cursorOf: (row) => [sort, Number(!isOpen(row.status)), row[name] ?? '', row.id].join('_'),
    after(cursor) {
      if (cursor === undefined) return undefined;
      const [, closed, value, id] = cursor.split('_');
      const key = keyOf(sql`${value ? Number(value) : null}::float8`);
      return sql`(${sql.join(keys, sql`, `)}) > (${Number(closed)}::int, ${key}, ${Number(id)}::bigint)`;
    },
  };
}

/** A cursor of another order would skip targets, so it is refused. */
export function targetOrder(
  sort: TargetSort,
  statuses: readonly DetectionStatus[],
  cursor?: string,
): TargetOrder {
  if (cursor !== undefined && !isCursorFor(sort, cursor))
    throw new AppError('invalid', { key: 'targets.otherCursor' });
  return sort === 'priority' ? byPriority(statuses) : byMeasure(sort);
}
