import { and, desc, eq, getTableColumns, lt, ne, sql, type SQL } from 'drizzle-orm';
import { isStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { history } from '@/lib/db/schema/survey';
import { parseInput } from '@/lib/errors/parse-input';
import { idNumber } from '@/lib/records/ids';
import { historyQuery, type HistoryPage } from '@/lib/records/schemas/history';
import { isAnyOf, withinPageBytes } from '@/lib/survey/store/bulk';
import { toEntry } from '@/lib/survey/store/history';
import { presentTargetId, requireMission } from '@/lib/survey/store/permissions';

/** An entry for a redrawn or deleted zone holds its outlines, which can be a megabyte each. */
const detailsWithoutOutlines = sql<typeof history.$inferSelect.details>`
  case when ${history.action} in ('zone-reshaped', 'zone-deleted')
       then (${history.details}::jsonb - 'geometry')::json else ${history.details} end`;

/** Entries about the target, about those merged into it, and about the detections that it holds now. */
function ofTarget(id: SQL): SQL {
  return sql`(${history.targetId} = any(array(select id from merged_targets where target_id = ${id}) || ${id})
    or ${history.detectionId} = any(array(select id from detections where target_id = ${id})))`;
}

/** Who did what in a mission, and why, newest first. A page of large entries ends early. */
export async function listHistory(
  actor: Actor,
  missionId: string,
  query: unknown = {},
  { withOutlines = true } = {},
): Promise<HistoryPage> {
  const mission = await requireMission(actor, missionId, 'read');
  const { zone, detection, flight, target, cursor, limit } = parseInput(listHistory.query, query);
  const details = withOutlines ? history.details : detailsWithoutOutlines;
  const bytes = sql<number>`coalesce(octet_length(${details}::text), 0) + coalesce(octet_length(${history.note}), 0)`;
  const db = await database();
  const sized = await db
    .select({ id: history.id, bytes })
    .from(history)
    .where(
      and(
        eq(history.missionId, mission.id),
        // These name funders, and clients other than the reader.
        isStaff(actor) ? undefined : ne(history.action, 'mission-labelled'),
        zone ? eq(history.zoneId, idNumber('zone', zone)) : undefined,
        detection ? eq(history.detectionId, idNumber('detection', detection)) : undefined,
        flight ? eq(history.flightId, idNumber('flight', flight)) : undefined,
        target ? ofTarget(presentTargetId(idNumber('target', target))) : undefined,
        cursor ? lt(history.id, Number(cursor)) : undefined,
      ),
    )
    .orderBy(desc(history.id))
    .limit(limit + 1);
  const ids = withinPageBytes(sized.slice(0, limit), (row) => row.bytes).map(({ id }) => id);
  const found = await db
    .select({ ...getTableColumns(history), details })
    .from(history)
    .where(isAnyOf(history.id, ids))
    .orderBy(desc(history.id));

  return {
    items: found.map(toEntry),
    next: sized.length > ids.length ? String(ids.at(-1)) : null,
  };
}
listHistory.query = historyQuery;
