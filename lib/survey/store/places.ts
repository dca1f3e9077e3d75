import { and, between, gte, isNotNull, lte, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Actor } from '@/lib/access/actor';
import type { Database } from '@/lib/db';
import { zones } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { boxAround, type Box } from '@/lib/geo/position';
import { MAX_OVERREACH_M } from './locks';
import { ofMissionsWithin, type ZoneRow } from './permissions';

/** The rows whose stored bounds touch or overlap the box. */
export function boundsMeet(table: Record<keyof Box, PgColumn>, box: Box): SQL | undefined {
  return and(
    lte(table.south, box.north),
    gte(table.north, box.south),
    lte(table.west, box.east),
    gte(table.east, box.west),
  );
}

const MAX_CELLS_ACROSS = 16;

/** A box may run past the antimeridian, written either as west > east or as a longitude beyond 180. */
function eastEnd({ west, east }: Box): number {
  return east < west ? east + 360 : east;
}

/** A power of two, so that cells keep their place while the map is panned. */
function cellDegrees(spanDegrees: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(spanDegrees, 1e-9) / MAX_CELLS_ACROSS));
}

export function inBox(box: Box): SQL {
  const [lat, lon] = [sql`lat`, sql`lon`];
  const inLongitude = sql.join(
    [0, 360, -360].map((turn) => between(lon, box.west + turn, eastEnd(box) + turn)),
    sql` or `,
  );
  return sql`(${between(lat, box.south, box.north)} and (${inLongitude}))`;
}

/** What to group rows by, to count them in the cells of a map that shows this box. */
export function cellOf(box: Box): SQL {
  const [up, across] = [cellDegrees(box.north - box.south), cellDegrees(eastEnd(box) - box.west)];
  return sql`floor(lat / ${up}::float8), floor(lon / ${across}::float8)`;
}

export function liesIn({ south, west, north, east }: Box): SQL | undefined {
  return and(between(targets.lat, south, north), between(targets.lon, west, east));
}

/** The condition of the index `targets_position`. */
const isIndexed = sql`(cardinality(flight_ids) > 0 or worked_on)`;

/**
 * Stands for the table `targets`, narrowed to a place, in a way that the indexes can answer.
 * `place` may name `lat`, `lon` and `mission_id`, with no table before them.
 */
export function targetsWithin(place: SQL): SQL {
  return sql`(
    select * from targets where ${isIndexed} and ${place}
    union all
    select * from targets
    where not ${isIndexed} and id in (select target_id from detections where flight_id is null and ${place})
  ) targets`;
}

/** The signed-off zones, of the actor's missions, whose bounds meet the box. */
export function signedZonesNear(db: Database, actor: Actor, box: Box): Promise<ZoneRow[]> {
  return db
    .select()
    .from(zones)
    .where(
      and(
        isNotNull(zones.signedOffAt),
        boundsMeet(zones, box),
        ofMissionsWithin(actor, zones.missionId),
      ),
    )
    .orderBy(zones.id);
}

/** Nearly every search radius is smaller. The rest are found through the index `targets_wide`. */
export const USUAL_RADIUS_M = 25;
export const isWide = sql.raw(`search_radius_m > ${USUAL_RADIUS_M}`);

/**
 * The `lat`, `lon` and `status` of the targets in a place, from the indexes alone. `place` gives the
 * condition with a margin. A target that is not indexed is unreviewed and lies where its one detection
 * does, and any other holds its detections within its search radius.
 */
export function targetPositions(place: (marginM: number) => SQL): SQL {
  return sql`(
    select lat, lon, status from targets where ${isIndexed} and ${place(0)}
    union all
    select lat, lon, 'UNREVIEWED' from detections
    where ${place(0)} and target_id not in (
      select id from targets where ${isIndexed} and ${place(USUAL_RADIUS_M + 1)}
      union all
      select id from targets where ${isIndexed} and ${isWide} and ${place(MAX_OVERREACH_M)})
  ) targets`;
}

export function boxAroundBoxes(boxes: Box[]): Box {
  return boxAround(
    boxes.flatMap(({ south, west, north, east }) => [
      { lat: south, lon: west },
      { lat: north, lon: east },
    ]),
  );
}
