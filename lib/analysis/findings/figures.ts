import { distanceM } from '@/lib/geo/geodesic';
import { groupBy } from '@/lib/group-by';
import { homeOf, isBelieved, placeOf } from '@/lib/records/finding-facts';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { measuresOf, type MeasureName } from '@/lib/records/measures';
import type { DigFigures, Finding } from '@/lib/records/schemas/finding';
import type { Target, TargetDetection } from '@/lib/records/schemas/target';

type DugTarget = Pick<Target, 'id' | 'searchRadiusM' | 'standing'> & {
  detections: Pick<TargetDetection, 'lat' | 'lon' | 'flightId' | 'standing' | MeasureName>[];
};
type Flight = { id: string; sensor: Sensor; accuracyM: number };

function grouped<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  return [...groupBy(items, keyOf).values()];
}

/** One item's two findings as one: the later says what became of it, and either may describe it. */
function asOneItem(found: Finding, removed: Finding): Finding {
  const { lat, lon, distanceM: apartM } = found.lat === null ? removed : found;
  return {
    ...removed,
    lat,
    lon,
    distanceM: apartM,
    category: removed.category ?? found.category,
    model: removed.model ?? found.model,
    depthM: removed.depthM ?? found.depthM,
    condition: removed.condition ?? found.condition,
    note: removed.note ?? found.note,
    photos: [...new Set([...found.photos, ...removed.photos])],
  };
}

/**
 * One finding for each item of ordnance. A `removed` is the same item as the `ordnance` that it names,
 * or, where it names none, as one that an operator has closed at that target.
 */
export function findsAmong(findings: Finding[]): Finding[] {
  return itemsAmong(findings).map(({ find }) => find);
}

/** The same, each with the finding that told of it first. */
export function itemsAmong(findings: Finding[]): { find: Finding; first: Finding }[] {
  return grouped(findings.filter(isBelieved), homeOf).flatMap((own) => {
    const left = own.filter(({ outcome }) => outcome === 'ordnance');
    const removals = own.filter(({ outcome }) => outcome === 'removed');
    const items = grouped(removals, ({ removes, id }) => removes ?? id)
      .flatMap(([first]) => first ?? [])
      .sort((a, b) => Number(a.removes === null) - Number(b.removes === null))
      .map((removed) => {
        const named = left.findIndex(({ id }) => id === removed.removes);
        const index = named >= 0 ? named : left.findIndex(({ stands }) => !stands);
        const [found] = index >= 0 ? left.splice(index, 1) : [];
        return { find: found ? asOneItem(found, removed) : removed, first: found ?? removed };
      });
    return [...left.map((find) => ({ find, first: find })), ...items];
  });
}

function medianOf(sorted: number[]): number {
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

function depthsOf(items: Finding[], byId: Map<string, DugTarget>): DigFigures['depths'] {
  const shallowerBy = items.flatMap((item) => {
    // A detection that was made from a team's find has the found depth, which is no estimate.
    const picks = byId.get(homeOf(item))?.detections.filter(({ standing }) => !standing);
    const { depthM } = measuresOf(picks ?? []);
    return depthM === null || item.depthM === null
      ? []
      : Math.round((depthM - item.depthM) * 100) / 100;
  });
  if (shallowerBy.length === 0) return null;
  return {
    count: shallowerBy.length,
    medianErrorM: medianOf(shallowerBy.map(Math.abs).sort((a, b) => a - b)),
    shallower: shallowerBy.filter((metres) => metres > 0).length,
    mostShallowerM: shallowerBy.reduce((most, metres) => Math.max(most, metres), 0),
  };
}

function offsetsOf(finds: Finding[], byId: Map<string, DugTarget>): DigFigures['offsets'] {
  const sorted = finds.flatMap((find) => find.distanceM ?? []).sort((a, b) => a - b);
  const largestM = sorted.at(-1);
  if (largestM === undefined) return null;
  const isWithin = (find: Finding): boolean =>
    (find.distanceM ?? Infinity) <= (byId.get(find.targetId)?.searchRadiusM ?? 0);
  return {
    count: sorted.length,
    medianM: medianOf(sorted),
    largestM,
    withinRadius: finds.filter(isWithin).length,
  };
}

/** Accuracy is one standard deviation along each axis, so the squared distances are halved. */
function flightErrors(
  finds: Finding[],
  byId: Map<string, DugTarget>,
  flights: Flight[],
): DigFigures['flights'] {
  const errors = grouped(finds, homeOf).flatMap((own) => {
    const places = own.flatMap((find) => placeOf(find) ?? []);
    const detections = own[0] && places.length > 0 ? byId.get(own[0].targetId)?.detections : [];
    return (detections ?? []).map((detection) => ({
      flightId: detection.flightId,
      errorM: Math.min(...places.map((place) => distanceM(detection, place))),
    }));
  });
  return flights.flatMap(({ id, sensor, accuracyM }) => {
    const own = errors.filter(({ flightId }) => flightId === id);
    if (own.length === 0) return [];
    const squares = own.reduce((sum, { errorM }) => sum + errorM ** 2, 0);
    const measuredM = Math.sqrt(squares / own.length / 2);
    return { flightId: id, sensor, claimedM: accuracyM, measuredM, count: own.length };
  });
}

/** What a mission's digs taught. `targets` has at least those that the findings name. */
export function digFigures(
  findings: Finding[],
  targets: DugTarget[],
  flights: Flight[],
): DigFigures {
  const byId = new Map(targets.map((target) => [target.id, target]));
  const finds = findsAmong(findings);
  const isMissed = (find: Finding): boolean => byId.get(homeOf(find))?.standing === 'missed';
  const detected = finds.filter((find) => !isMissed(find));

  const searches = findings.filter((each) => isBelieved(each) && each.outcome !== 'inaccessible');
  const dug = new Set(
    searches
      .filter(({ outcome, targetId }) => outcome !== 'seed' && !byId.get(targetId)?.standing)
      .map(({ targetId }) => targetId),
  );
  const hazards = new Set(detected.map(homeOf)).size;
  const kindOf = ({ category, model }: Finding): string =>
    `${category ?? 'unknown'} ${model?.toLowerCase().replace(/[\s-]/g, '') ?? ''}`;

  return {
    digs: dug.size,
    hazards,
    digsPerHazard: hazards > 0 ? dug.size / hazards : null,
    finds: finds.length,
    byKind: grouped(finds, kindOf)
      .map((same) => ({
        category: same[0]?.category ?? 'unknown',
        model: same[0]?.model ?? null,
        count: same.length,
      }))
      .sort((a, b) => b.count - a.count),
    missed: finds.length - detected.length,
    live: findings.filter(({ stands }) => stands).length,
    queued: findings.filter(({ state }) => state === 'queued').length,
    seeds: searches.filter(({ outcome, state }) => outcome === 'seed' && state === 'applied')
      .length,
    offsets: offsetsOf(finds, byId),
    depths: depthsOf([...detected, ...searches.filter(({ outcome }) => outcome === 'scrap')], byId),
    flights: flightErrors(detected, byId, flights),
  };
}
