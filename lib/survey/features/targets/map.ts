import { sql } from 'drizzle-orm';
import type { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { database, rows } from '@/lib/db';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { targetMapQuery, type TargetMap } from '@/lib/records/schemas/target';
import { requireMission } from '@/lib/survey/store/permissions';
import { cellOf, inBox, targetsWithin } from '@/lib/survey/store/places';
import { matchingTargets } from './filters';

// A point is at most 160 bytes of JSON, so a view stays under 200 kB.
const MAX_POINTS = 1200;

async function readTargetMap(
  actor: Actor,
  missionId: number,
  { south, west, north, east, ...filters }: z.infer<typeof targetMapQuery>,
): Promise<TargetMap> {
  const box = { south, west, north, east };
  const { condition } = await matchingTargets(actor, missionId, filters);
  const db = await database();
  const points = await rows<Omit<TargetMap['points'][number], 'id'> & { id: number }>(
    db,
    sql`select id, lat, lon, search_radius_m as "searchRadiusM", status, priority, version,
               cardinality(sensors) as sensors
        from ${targetsWithin(sql`mission_id = ${missionId} and ${inBox(box)}`)}
        where ${condition} limit ${MAX_POINTS + 1}`,
  );
  if (points.length <= MAX_POINTS) {
    const named = points.map((point) => ({ ...point, id: formatId('target', point.id) }));
    return { total: points.length, points: named, cells: [] };
  }

  const cells = await rows<TargetMap['cells'][number]>(
    db,
    sql`select avg(lat) as lat, avg(lon) as lon, count(*)::int as count, sum(priority)::float8 as priority,
               (count(*) filter (where status = 'UNREVIEWED'))::int as unreviewed,
               (count(*) filter (where status = 'CONFIRMED'))::int as confirmed
        from targets where ${inBox(box)} and ${condition} group by ${cellOf(box)}`,
  );
  return { total: cells.reduce((total, cell) => total + cell.count, 0), points: [], cells };
}

/** A box's targets one by one or, when there are too many to draw, counted in cells. */
export async function viewTargets(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<TargetMap> {
  const { id } = await requireMission(actor, missionId, 'read');
  const wanted = parseInput(viewTargets.query, query);
  return readSnapshot(() => readTargetMap(actor, id, wanted), { mayBeLong: Boolean(wanted.q) });
}
viewTargets.query = targetMapQuery;
