import Flatbush from 'flatbush';
import { rangeAndBearing } from '@/lib/geo/geodesic';
import { widened } from '@/lib/geo/offset';
import { boxAround, type Position } from '@/lib/geo/position';
import { nearestPoint } from '@/lib/geo/reach';
import type { Shape } from '@/lib/geo/shape';
import { isPauseDue, pause } from '@/lib/pace';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import type { DigList, DigListEntry, Neighbour } from '@/lib/records/schemas/dig-list';
import { isOpen } from '@/lib/records/vocabulary';

/** A target names this many of its nearest neighbours, and counts the rest. */
const NEIGHBOURS_NAMED = 6;

export interface Way {
  rangeM: number;
  bearingDeg: number;
}

export interface Ground {
  kind: 'gap' | 'exclusion';
  /** Among those of its kind, from 1. */
  number: number;
  geometry: Shape;
}

/** A neighbour as seen from one target. Its number is its place among the list's neighbours, from 1. */
export type NearHazard = DigList['neighbours'][number] & Way & { number: number };

/** Another open target of the same list, where it is placed now. */
type NearTarget = Neighbour & Way & { targetId: string; isLive: boolean };

/** What lies near one of a list's targets. */
export interface Surroundings {
  entry: DigListEntry;
  /** Nearest first. */
  named: NearHazard[];
  /** The others within reach. */
  further: NearHazard[];
  /** The list's own open targets: the nearest, and every one where ordnance still lies. */
  listed: NearTarget[];
  /** The list's other open targets within reach. */
  furtherListed: NearTarget[];
  /** Nearest first. */
  ground: (Ground & Way)[];
}

type Ranked = Pick<Way, 'rangeM'> & { isLive?: boolean };

export function liveThenNearest(a: Ranked, b: Ranked): number {
  return Number(b.isLive ?? false) - Number(a.isLive ?? false) || a.rangeM - b.rangeM;
}

/** Names only live ordnance and the nearest neighbours, for a form that lists them all in another place. */
export function briefly(around: Surroundings): Surroundings {
  const { named, further } = around;
  const isKept = ({ isLive }: NearHazard, index: number): boolean =>
    isLive || index < NEIGHBOURS_NAMED;
  return {
    ...around,
    named: named.filter(isKept),
    further: [...named.filter((near, index) => !isKept(near, index)), ...further],
  };
}

/** The list's gaps and exclusions. */
export function groundOf({ gaps, exclusions }: DigList): Ground[] {
  const numbered = (kind: Ground['kind'], all: { geometry: Shape }[]): Ground[] =>
    all.map(({ geometry }, index) => ({ kind, number: index + 1, geometry }));
  return [...numbered('gap', gaps), ...numbered('exclusion', exclusions)];
}

function nearestFirst(a: Way, b: Way): number {
  return a.rangeM - b.rangeM;
}

/** Finds the items whose circles come within reach of a position, nearest first. */
function circleSearch<Item extends Neighbour>(
  items: Item[],
): (from: Position, reachM: number) => (Item & Way)[] {
  if (items.length === 0) return () => [];
  const tree = new Flatbush(items.length);
  for (const item of items) {
    const { west, south, east, north } = widened(boxAround([item]), item.searchRadiusM);
    tree.add(west, south, east, north);
  }
  tree.finish();
  return (from, reachM) => {
    const { west, south, east, north } = widened(boxAround([from]), reachM);
    return tree
      .search(west, south, east, north)
      .flatMap((index) => items[index] ?? [])
      .map((item) => ({ ...item, ...rangeAndBearing(from, item) }))
      .filter(({ rangeM, searchRadiusM }) => rangeM - searchRadiusM <= reachM)
      .sort(nearestFirst);
  };
}

/** A target is a hazard to a team on its way to the next, whether or not it is on their list. */
function listedSearch({
  entries,
}: DigList): (entry: DigListEntry) => Pick<Surroundings, 'listed' | 'furtherListed'> {
  const open = entries.filter(({ now }) => isOpen(now.status));
  const near = circleSearch(
    open.map(({ targetId, findings, now: { lat, lon, searchRadiusM, status } }) => ({
      ...{ targetId, lat, lon, searchRadiusM, status },
      isLive: findings.some(({ stands }) => stands),
    })),
  );
  const isNamed = ({ isLive }: NearTarget, index: number): boolean =>
    isLive || index < NEIGHBOURS_NAMED;
  return (entry) => {
    const others = near(entry, NEIGHBOUR_REACH_M).filter(
      ({ targetId }) => targetId !== entry.targetId,
    );
    return {
      listed: others.filter(isNamed),
      furtherListed: others.filter((other, index) => !isNamed(other, index)),
    };
  };
}

/**
 * For each target, or for the `wanted` ones, what a team must keep clear of. Every neighbour is named
 * by at least one of the list's targets.
 */
export async function surroundingsOf(
  list: DigList,
  wanted = list.entries,
): Promise<Surroundings[]> {
  const neighbours = list.neighbours.map((each, index) => ({ ...each, number: index + 1 }));
  const hazardsNear = circleSearch(neighbours);
  const listedNear = listedSearch(list);
  const shapes = groundOf(list).map((each) => ({ ...each, find: nearestPoint(each.geometry) }));

  const kept = new Set(wanted);
  const all: Surroundings[] = [];
  const nearestTarget = new Map<number, Way & { entry: DigListEntry }>();
  for (const entry of list.entries) {
    if (isPauseDue()) await pause();
    const near = hazardsNear(entry, NEIGHBOUR_REACH_M);
    for (const hazard of near) {
      if (hazard.rangeM < (nearestTarget.get(hazard.number)?.rangeM ?? Infinity))
        nearestTarget.set(hazard.number, { ...hazard, entry });
    }
    if (!kept.has(entry)) continue;
    const ground = shapes.flatMap(({ find, ...shape }) => {
      const point = find(entry, NEIGHBOUR_REACH_M);
      return point ? { ...shape, ...rangeAndBearing(entry, point) } : [];
    });
    all.push({
      entry,
      named: [],
      further: near,
      ground: ground.sort(nearestFirst),
      ...listedNear(entry),
    });
  }

  // A neighbour may be on the list for being near where a target has moved to.
  const byEntry = new Map(all.map((each) => [each.entry, each]));
  for (const neighbour of neighbours.filter(({ number }) => !nearestTarget.has(number))) {
    if (isPauseDue()) await pause();
    const [way] = list.entries
      .map((entry) => ({ entry, ...rangeAndBearing(entry, neighbour) }))
      .sort(nearestFirst);
    if (!way) continue;
    const { entry, ...fromEntry } = way;
    nearestTarget.set(neighbour.number, way);
    byEntry.get(entry)?.further.push({ ...neighbour, ...fromEntry });
  }

  return all.map((around) => {
    const { entry, further: near } = around;
    const isNamed = ({ number, isLive }: NearHazard, index: number): boolean =>
      isLive || index < NEIGHBOURS_NAMED || nearestTarget.get(number)?.entry === entry;
    const further = near.filter((hazard, index) => !isNamed(hazard, index));
    return { ...around, named: near.filter(isNamed), further };
  });
}
