// An operator who is limited to their own missions must not find other missions' hazards by drawing
// small zones, or by listing made-up targets. So until an admin has approved work on that ground,
// every answer depends only on which squares of a coarse grid hold such a hazard.
import { and, eq, getTableColumns, gt, isNull, not, sql, type SQL } from 'drizzle-orm';
import Flatbush from 'flatbush';
import { isLimited, type Actor } from '@/lib/access/actor';
import { currentRole } from '@/lib/access/listed-admins';
import { rows, type Database } from '@/lib/db';
import { people } from '@/lib/db/schema/access';
import { groundApprovals, missionOperators, missions, zones } from '@/lib/db/schema/survey';
import { distanceM } from '@/lib/geo/geodesic';
import { widened } from '@/lib/geo/offset';
import { boxAround, type Box, type Position } from '@/lib/geo/position';
import { groupBy } from '@/lib/group-by';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import type { MissionArea } from '@/lib/records/mission-area';
import { isAnyOf } from './bulk';
import { hasOpenStatus } from './detections';
import { MAX_OVERREACH_M } from './locks';
import { within, type MissionRow } from './permissions';
import { boxAroundBoxes, isWide, targetsWithin } from './places';

/** About a kilometre. */
const SQUARE_DEGREES = 0.01;

/** A hazard with a usual radius counts as near from no further than this: across a square, and a bit. */
export const NEAR_M = 1700;

/** The circle that holds all of a mission's records. */
export function groundOf(mission: MissionArea & Pick<MissionRow, 'reachKm'>): MissionArea {
  const { lat, lon, radiusKm, reachKm } = mission;
  return { lat, lon, radiusKm: Math.max(radiusKm, reachKm) };
}

/** Whether the approved ground holds this circle or position. */
export function isApproved(
  approved: MissionArea | null | undefined,
  place: Position & { radiusKm?: number },
): boolean {
  if (!approved) return false;
  return distanceM(approved, place) / 1000 + (place.radiusKm ?? 0) <= approved.radiusKm;
}

type Squares = [west: number, south: number, east: number, north: number];

function squaresUnder({ west, south, east, north }: Box): Squares {
  const square = (degrees: number): number => Math.floor(degrees / SQUARE_DEGREES);
  return [square(west), square(south), square(east), square(north)];
}

function searchAmong(all: Squares[]): (wanted: Squares) => boolean {
  if (all.length === 0) return () => false;
  const tree = new Flatbush(all.length);
  for (const squares of all) tree.add(...squares);
  tree.finish();
  return (wanted) => tree.search(...wanted).length > 0;
}

/**
 * The places that share a square with an open hazard of a mission that is not `known`, which is a
 * condition on `missions`. They include every place that such a hazard is in, reaches or neighbours.
 */
export async function nearHiddenHazards<Place extends Box>(
  db: Database,
  known: SQL,
  places: Place[],
): Promise<Place[]> {
  if (places.length === 0) return [];
  const around = (place: Box): Squares => squaresUnder(widened(place, NEIGHBOUR_REACH_M));
  const meetsPlace = searchAmong(places.map(around));
  const others = await db
    .select()
    .from(missions)
    .where(and(not(sql`(${known})`), gt(sql`${missions.unreviewed} + ${missions.confirmed}`, 0)));
  const nearby = others.filter((other) => {
    const reachM = groundOf(other).radiusKm * 1000 + MAX_OVERREACH_M;
    return meetsPlace(squaresUnder(widened(boxAround([other]), reachM)));
  });
  if (nearby.length === 0) return [];

  const theirs = isAnyOf(
    sql`mission_id`,
    nearby.map(({ id }) => id),
  );
  const { south, west, north, east } = widened(boxAroundBoxes(places), 2 * NEAR_M);
  const inBox = sql`${theirs} and lat between ${south} and ${north} and lon between ${west} and ${east}`;
  const held = await rows<{ x: number; y: number }>(
    db,
    sql`select distinct floor(lon / ${SQUARE_DEGREES}::float8) as x, floor(lat / ${SQUARE_DEGREES}::float8) as y
        from ${targetsWithin(inBox)} where ${hasOpenStatus()}`,
  );
  const wide = await rows<Position & { radiusM: number }>(
    db,
    sql`select lat, lon, search_radius_m as "radiusM" from targets
        where ${isWide} and ${theirs} and ${hasOpenStatus()}`,
  );
  const holdsHazard = searchAmong([
    ...held.map(({ x, y }): Squares => [x, y, x, y]),
    ...wide.map((target) => squaresUnder(widened(boxAround([target]), target.radiusM))),
  ]);
  return places.filter((place) => holdsHazard(around(place)));
}

/** The ids of the people from whom nothing is held back. */
export async function peopleWithAllMissions(db: Database): Promise<Set<string>> {
  const staff = await db.select().from(people);
  return new Set(
    staff.filter((one) => one.allMissions || currentRole(one) === 'admin').map(({ id }) => id),
  );
}

/** The condition on `missions` for those that an operator made or was given. */
export function givenTo(personId: string): SQL {
  return sql`${missions.id} in (select mission_id from ${missionOperators} where person_id = ${personId})`;
}

/**
 * The chosen zones that this actor must take for threatened until an admin approves their ground.
 * A signed zone is left out, since no hazard touches it. Any operator of a mission may hold its key,
 * so a key learns no more of other missions than each of them would.
 */
export async function zonesAwaitingApproval(
  db: Database,
  actor: Actor,
  which?: SQL,
): Promise<Set<number>> {
  const awaiting = new Set<number>();
  if (actor.kind === 'key' ? !actor.missions : !isLimited(actor)) return awaiting;
  const { personId } = missionOperators;
  const own = await db
    .select({ ...getTableColumns(missions), personId, approved: groundApprovals })
    .from(missions)
    .innerJoin(missionOperators, eq(missionOperators.missionId, missions.id))
    .leftJoin(groundApprovals, eq(groundApprovals.missionId, missions.id))
    .where(actor.kind === 'key' ? within(actor) : eq(personId, actor.id));
  const unapproved = own.filter((mission) => !isApproved(mission.approved, groundOf(mission)));
  const trusted = actor.kind === 'key' && (await peopleWithAllMissions(db));

  for (const [operator, theirs] of groupBy(unapproved, (mission) => mission.personId)) {
    if (trusted && trusted.has(operator)) continue;
    const ofThose = isAnyOf(
      zones.missionId,
      theirs.map(({ id }) => id),
    );
    const { id, south, west, north, east } = zones;
    const unsigned = await db
      .select({ id, south, west, north, east })
      .from(zones)
      .where(and(ofThose, isNull(zones.signedOffAt), which));
    const known = sql`${within(actor)} or ${givenTo(operator)}`;
    for (const zone of await nearHiddenHazards(db, known, unsigned)) awaiting.add(zone.id);
  }
  return awaiting;
}
