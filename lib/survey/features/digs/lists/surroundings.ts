import { and, eq, sql, type SQL } from 'drizzle-orm';
import Flatbush from 'flatbush';
import { rows, type Database } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { exclusions, gaps } from '@/lib/db/schema/flights';
import { missions, zones } from '@/lib/db/schema/survey';
import { distanceM } from '@/lib/geo/geodesic';
import { widened } from '@/lib/geo/offset';
import { boxAround, type Box, type Position } from '@/lib/geo/position';
import { circleTest } from '@/lib/geo/reach';
import { boundsOf, type Shape } from '@/lib/geo/shape';
import { groupBy } from '@/lib/group-by';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import type { DigList, Neighbour } from '@/lib/records/schemas/dig-list';
import { recordSet } from '@/lib/survey/store/bulk';
import { hasOpenStatus } from '@/lib/survey/store/detections';
import type { ListLimits } from '@/lib/survey/store/dig-lists';
import { atTargets, homeIdOf, selectFindings } from '@/lib/survey/store/findings';
import { MAX_OVERREACH_M } from '@/lib/survey/store/locks';
import { boundsMeet, isWide, targetsWithin } from '@/lib/survey/store/places';

/** Places are looked around a cell at a time, since a list's targets can lie kilometres apart. */
const CELL_DEGREES = 0.002;

function boxesAround(places: Position[]): Box[] {
  const cells = groupBy(places, ({ lat, lon }) =>
    [lat, lon].map((degrees) => Math.floor(degrees / CELL_DEGREES)).join(),
  );
  return Array.from(cells.values(), (cell) => widened(boxAround(cell), NEIGHBOUR_REACH_M));
}

/** Open targets near the places, and any whose own radius is wider than that reach. */
function openAround(
  db: Database,
  places: Position[],
  known: SQL,
): Promise<(Neighbour & { id: number; isKnown: boolean })[]> {
  const columns = sql`id, lat, lon, search_radius_m as "searchRadiusM", status,
    mission_id in (${known}) as "isKnown"`;
  const inBox = sql`lat between box.south and box.north and lon between box.west and box.east`;
  const { south, west, north, east } = widened(boxAround(places), MAX_OVERREACH_M);
  return rows(
    db,
    sql`select ${columns}
        from ${recordSet(boxesAround(places))} as box (south float8, west float8, north float8, east float8),
             lateral ${targetsWithin(inBox)}
        where ${hasOpenStatus()}
        union
        select ${columns} from targets
        where ${isWide} and ${hasOpenStatus()}
          and lat between ${south} and ${north} and lon between ${west} and ${east}
        order by id`,
  );
}

/**
 * What a team must not walk into near these places, of any mission that the limits allow.
 * `ownIds` are the list's targets.
 */
export async function surroundingsOf(
  db: Database,
  places: Position[],
  ownIds: Set<number>,
  limits: ListLimits | null,
): Promise<Pick<DigList, 'neighbours' | 'gaps' | 'exclusions'>> {
  const known = sql`select id from ${missions} where ${limits?.known ?? sql`true`}`;
  const tree = new Flatbush(places.length);
  for (const { lat, lon } of places) tree.add(lon, lat);
  tree.finish();
  const placesNear = (box: Box, reachM: number): Position[] => {
    const { west, south, east, north } = widened(box, reachM);
    return tree.search(west, south, east, north).flatMap((index) => places[index] ?? []);
  };
  const isShapeNear = ({ geometry }: { geometry: Shape }): boolean => {
    const near = placesNear(boundsOf(geometry), NEIGHBOUR_REACH_M);
    const touches = near.length > 0 ? circleTest(geometry) : undefined;
    return near.some((place) => touches?.(place, NEIGHBOUR_REACH_M));
  };

  const around = (await openAround(db, places, known)).filter((target) => {
    const reachM = Math.max(NEIGHBOUR_REACH_M, target.searchRadiusM);
    const isNear = placesNear(boxAround([target]), reachM).some(
      (place) =>
        (target.isKnown || limits?.approved.has(place)) && distanceM(place, target) <= reachM,
    );
    return isNear && !ownIds.has(target.id);
  });
  const standing = and(eq(findings.stands, true), atTargets(around.map(({ id }) => id)));
  const live = new Set((await selectFindings(db, standing)).map(homeIdOf));
  const neighbours = around.map(({ id, isKnown, status, ...circle }) =>
    isKnown ? { ...circle, status, ...(live.has(id) && { isLive: true }) } : circle,
  );

  const ground = widened(boxAround(places), NEIGHBOUR_REACH_M);
  const isOfKnownMission = sql`${zones.missionId} in (${known})`;
  const foundGaps = await db
    .select({ sensor: gaps.sensor, geometry: gaps.geometry })
    .from(gaps)
    .innerJoin(zones, eq(zones.id, gaps.zoneId))
    .where(and(boundsMeet(gaps, ground), isOfKnownMission))
    .orderBy(gaps.zoneId, gaps.sensor, gaps.rank);
  const foundExclusions = await db
    .select({ geometry: exclusions.geometry })
    .from(exclusions)
    .innerJoin(zones, eq(zones.id, exclusions.zoneId))
    .where(and(boundsMeet(zones, ground), isOfKnownMission))
    .orderBy(exclusions.id);
  return {
    neighbours,
    gaps: foundGaps.filter(isShapeNear),
    exclusions: foundExclusions.filter(isShapeNear),
  };
}
