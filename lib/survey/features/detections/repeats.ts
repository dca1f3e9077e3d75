// Decides which rows say again what is already stored. In doubt a row is new: a second detection
// costs a review, but a dropped one may be a hazard.
import { isPauseDue, pause } from '@/lib/pace';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import {
  comparable,
  differingNames,
  statedNames,
  type Correctable,
} from '@/lib/survey/store/stated-values';

/** About a millimetre: enough to outlast a spreadsheet's fifteen digits, and never two objects. */
export const POSITION_DECIMALS = 8;
/** A row is compared one by one with at most this many detections that share its ref and position. */
const MAX_COMPARED = 50;
const SIGHTING_FIELDS = ['sensor', 'detectedAt'];

interface Versions {
  current: ReportedDetection;
  first: ReportedDetection | null;
}

export interface Stored extends Versions, Pick<Correctable, 'fromFiles'> {
  id: number;
  flightId: number | null;
  /** How many times people have reviewed or corrected it. */
  edits: number;
}

type Identity = (row: ReportedDetection) => string;

/** The same for the same ref and position. */
export const placeKey: Identity = ({ lat, lon, ref }) =>
  `${lat.toFixed(POSITION_DECIMALS)} ${lon.toFixed(POSITION_DECIMALS)} ${ref ?? ''}`;

function keyWith(row: ReportedDetection, names: string[]): string {
  return JSON.stringify([placeKey(row), names.map((name) => [name, comparable(row, name)])]);
}
const sightingKey: Identity = (row) => keyWith(row, SIGHTING_FIELDS);
const wholeKey: Identity = (row) => keyWith(row, statedNames(row).sort());

function versionsOf({ current, first }: Versions): ReportedDetection[] {
  return first ? [current, first] : [current];
}

/** Files a detection under its identity now, and under its first one. */
function file<Item extends Versions>(groups: Map<string, Item[]>, by: Identity, item: Item): void {
  for (const key of new Set(versionsOf(item).map(by))) {
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
}

/** Both state a sensor, or a time, and the row's is neither the stored one's present nor its first. */
function isNewSighting(row: ReportedDetection, stored: Versions): boolean {
  return SIGHTING_FIELDS.some((name) => {
    const value = comparable(row, name);
    const known = versionsOf(stored).map((version) => comparable(version, name));
    return value !== '' && known.some(Boolean) && !known.includes(value);
  });
}

function contradicts(row: ReportedDetection, other: ReportedDetection): boolean {
  return differingNames(row, other).some((name) => comparable(other, name) !== '');
}

/** Rows without a ref may be different objects at one position, such as a village's centre. */
function isRepeat(row: ReportedDetection, stored: Versions): boolean {
  if (row.ref) return !isNewSighting(row, stored);
  return versionsOf(stored).some((version) => !contradicts(row, version));
}

/**
 * Sorts items sent through the API. Each one gets the stored detection that it repeats, or its
 * index in `fresh`. An item can repeat an earlier one of the same request. With no ref it is new.
 */
export function matchItems(
  stored: Stored[],
  items: ReportedDetection[],
): { matches: (Stored | number)[]; fresh: ReportedDetection[] } {
  type Known = Versions & { match: Stored | number };
  const [byPlace, bySighting] = [new Map<string, Known[]>(), new Map<string, Known[]>()];
  function learn(known: Known): Known {
    file(byPlace, placeKey, known);
    file(bySighting, sightingKey, known);
    return known;
  }
  for (const one of stored) learn({ ...one, match: one });

  const fresh: ReportedDetection[] = [];
  const matches = items.map((item) => {
    if (!item.ref) return fresh.push(item) - 1;
    const known =
      bySighting.get(sightingKey(item))?.[0] ??
      byPlace
        .get(placeKey(item))
        ?.slice(0, MAX_COMPARED)
        .find((other) => isRepeat(item, other)) ??
      learn({ current: item, first: null, match: fresh.push(item) - 1 });
    return known.match;
  });
  return { matches, fresh };
}

/** Each group has its most preferred detection last. */
async function groupsOf(stored: Stored[], by: Identity): Promise<Map<string, Stored[]>> {
  const groups = new Map<string, Stored[]>();
  for (const one of stored.toReversed()) {
    file(groups, by, one);
    if (isPauseDue()) await pause();
  }
  return groups;
}

/**
 * For each row of a file, the stored detection that it repeats. Each stored detection can match only
 * one row, so two equal rows import as two detections. In a `correction`, another sensor or time
 * does not make a row new.
 */
export async function matchRows(
  stored: Stored[],
  rows: ReportedDetection[],
  { correction = false } = {},
): Promise<(Stored | undefined)[]> {
  const matches = new Array<Stored | undefined>(rows.length).fill(undefined);
  if (stored.length === 0) return matches;

  const byPlace = await groupsOf(stored, placeKey);
  const rowsByPlace = new Map<string, [index: number, row: ReportedDetection][]>();
  for (const [index, row] of rows.entries()) {
    const key = placeKey(row);
    if (!rowsByPlace.get(key)?.push([index, row])) rowsByPlace.set(key, [[index, row]]);
    if (isPauseDue()) await pause();
  }

  const taken = new Set<Stored>();
  function take(index: number, group: Stored[] = [], fits?: (one: Stored) => boolean): void {
    if (matches[index]) return;
    for (let last = group.at(-1); last && taken.has(last); last = group.at(-1)) group.pop();
    const match = group
      .slice(-MAX_COMPARED)
      .findLast((one) => !taken.has(one) && (fits?.(one) ?? true));
    if (match) taken.add((matches[index] = match));
  }

  for (const [key, here] of rowsByPlace) {
    const group = byPlace.get(key);
    if (!group) continue;
    const hasRef = Boolean(here[0]?.[1].ref);
    // Where there is a choice, the closest pairs go first.
    if (here.length + group.length > 2) {
      for (const by of hasRef ? [wholeKey, sightingKey] : [wholeKey]) {
        const alike = await groupsOf(group.toReversed(), by);
        for (const [index, row] of here) {
          take(index, alike.get(by(row)));
          if (isPauseDue()) await pause();
        }
      }
    }
    for (const [index, row] of here) {
      take(index, group, (one) => isRepeat(row, one));
      if (isPauseDue()) await pause();
    }
    if (!correction) continue;
    const left = here.filter(([index]) => !matches[index]);
    // Without a ref, it is clear what a row corrects only if one row and one detection are left.
    if (hasRef || (left.length === 1 && group.filter((one) => !taken.has(one)).length === 1))
      for (const [index] of left) take(index, group);
  }
  return matches;
}
