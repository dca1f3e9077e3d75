import {
  and,
  asc,
  eq,
  gt,
  gte,
  inArray,
  isNull,
  lte,
  or,
  sql,
  type SQL,
  type SQLWrapper,
} from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database, rows } from '@/lib/db';
import { detections, zoneDetections } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import type { Box } from '@/lib/geo/position';
import { idNumber } from '@/lib/records/ids';
import {
  hasLimits,
  measureLimits,
  measureNames,
  type Limits,
  type MeasureName,
} from '@/lib/records/measures';
import {
  detectionFilters,
  detectionQuery,
  type Detection,
  type DetectionFilters,
  type DetectionPage,
} from '@/lib/records/schemas/detection';
import { detectionStatuses, openStatuses, type DetectionStatus } from '@/lib/records/vocabulary';
import { withinPageBytes } from '@/lib/survey/store/bulk';
import { toDetection } from '@/lib/survey/store/detections';
import {
  requireDetection,
  requireMission,
  requireZone,
  type DetectionRow,
  type MissionRow,
} from '@/lib/survey/store/permissions';
import { searchDetections } from './search';

const STREAM_BATCH = 2000;

export function statusesOf({ status }: DetectionFilters): readonly DetectionStatus[] {
  if (!status) return detectionStatuses;
  return status === 'OPEN' ? openStatuses : [status];
}

/** The limits to amplitude, depth and moment, as a condition on a table that has all three. */
export function withinLimits(
  table: Record<MeasureName, SQLWrapper>,
  limits: Limits,
): SQL | undefined {
  return and(
    ...measureNames.flatMap((name) => {
      const [least, most] = measureLimits[name].map((limit) => limits[limit]);
      return [
        least === undefined ? undefined : gte(table[name], least),
        most === undefined ? undefined : lte(table[name], most),
      ];
    }),
  );
}

/** Every filter but the search, as a condition. */
async function narrowing(actor: Actor, filters: DetectionFilters): Promise<SQL | undefined> {
  const { status, category, zone } = filters;
  // Filtering by an unreadable zone would trace its outline.
  if (zone) await requireZone(actor, zone, 'read');
  return and(
    withinLimits(detections, filters),
    status && inArray(detections.status, [...statusesOf(filters)]),
    category &&
      or(
        eq(detections.category, category),
        category === 'unknown' ? isNull(detections.category) : undefined,
      ),
    zone
      ? sql`${detections.id} in (select detection_id from ${zoneDetections} where zone_id = ${idNumber('zone', zone)})`
      : undefined,
  );
}

/** The filters as a condition. The caller still has to keep to the mission. */
export async function matching(
  actor: Actor,
  filters: DetectionFilters,
  missionId: number,
): Promise<SQL | undefined> {
  const narrowed = await narrowing(actor, filters);
  return filters.q
    ? and(narrowed, (await searchDetections(missionId, filters.q)).condition)
    : narrowed;
}

async function pageAfter(
  missionId: number,
  condition: SQL | undefined,
  afterId: number,
  limit: number,
  { isListed = false } = {},
): Promise<DetectionRow[]> {
  // Written as a range of (mission, id), which only the mission's index can answer in order. Given
  // `mission_id = n`, the planner may walk the primary key through every other mission's rows.
  const range = sql`(${detections.missionId}, ${detections.id}) > (${missionId}::int, ${afterId}::bigint) and ${detections.missionId} <= ${missionId}`;
  // A list of ids is looked up one by one, which that range would turn into a walk of the mission.
  const after = isListed
    ? and(eq(detections.missionId, missionId), gt(detections.id, afterId))
    : range;
  return (await database())
    .select()
    .from(detections)
    .where(and(after, condition))
    .orderBy(asc(detections.missionId), asc(detections.id))
    .limit(limit);
}

async function countMatching(
  mission: MissionRow,
  filters: DetectionFilters,
  condition: SQL | undefined,
): Promise<number> {
  if (filters.category || filters.zone || filters.q || hasLimits(filters)) {
    return (await database()).$count(
      detections,
      and(eq(detections.missionId, mission.id), condition),
    );
  }
  const counts = {
    UNREVIEWED: mission.unreviewed,
    CONFIRMED: mission.confirmed,
    DISMISSED: mission.dismissed,
    REMOVED: mission.removed,
  };
  return statusesOf(filters).reduce((total, status) => total + counts[status], 0);
}

/** One page of a mission's detections, oldest first. */
export async function listDetections(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<DetectionPage> {
  const { id } = await requireMission(actor, missionId, 'read');
  const { cursor, limit, ...filters } = parseInput(listDetections.query, query);

  const read = async (): Promise<DetectionPage> => {
    const narrowed = await narrowing(actor, filters);
    const search = filters.q ? await searchDetections(id, filters.q) : undefined;
    const condition = and(narrowed, search?.condition);
    const found = await pageAfter(id, condition, Number(cursor ?? 0), limit + 1, search);
    const items = withinPageBytes(found.slice(0, limit).map(toDetection), (item) =>
      Buffer.byteLength(JSON.stringify(item)),
    );
    return {
      items,
      next: found.length > items.length ? String(found[items.length - 1]?.id) : null,
      total:
        search && !narrowed
          ? await search.count()
          : await countMatching(await requireMission(actor, missionId, 'read'), filters, condition),
    };
  };
  return readSnapshot(read, { mayBeLong: Boolean(filters.q) });
}
listDetections.query = detectionQuery;

/** Every matching detection, in batches. Refusals are thrown before the first batch; each iteration reads anew. */
export async function streamDetections(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<AsyncIterable<Detection[]>> {
  const mission = await requireMission(actor, missionId, 'read');
  const condition = await matching(actor, parseInput(detectionFilters, query), mission.id);
  return {
    async *[Symbol.asyncIterator]() {
      for (let afterId: number | undefined = 0; afterId !== undefined;) {
        const found = await pageAfter(mission.id, condition, afterId, STREAM_BATCH);
        if (found.length > 0) yield found.map(toDetection);
        afterId = found[STREAM_BATCH - 1]?.id;
      }
    },
  };
}

export async function getDetection(actor: Actor, id: string): Promise<Detection> {
  return toDetection(await requireDetection(actor, id, 'read'));
}

/** The box around all of a mission's detections; null when it has none. */
export async function detectionBounds(actor: Actor, missionId: string): Promise<Box | null> {
  const mission = await requireMission(actor, missionId, 'read');
  const [box] = await rows<Box>(
    await database(),
    sql`select min(lat) as south, min(lon) as west, max(lat) as north, max(lon) as east from detections where mission_id = ${mission.id} having count(*) > 0`,
  );
  return box ?? null;
}
