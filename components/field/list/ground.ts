// What the phone knows of a list's ground: its copy, and its owner's findings that are still unsent.
import type { Fix } from '@/components/field/use-fix';
import { isCorrectable, type Waiting } from '@/components/field/store/outbox';
import { withinRadius, distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';
import { isLeftToSearch, placeOf } from '@/lib/records/finding-facts';
import type { DigList, DigListEntry, ListedFinding } from '@/lib/records/schemas/dig-list';
import { isOpen } from '@/lib/records/vocabulary';

/** The warning starts this far outside a search circle, and further by the phone's own error. */
export const WARNING_MARGIN_M = 10;

export interface Answer extends Pick<
  ListedFinding,
  'id' | 'outcome' | 'by' | 'at' | 'model' | 'stands'
> {
  state: ListedFinding['state'] | 'unsent' | 'refused';
  lat?: number | null;
  lon?: number | null;
}

export interface Hazard extends Position {
  radiusM: number;
  /** `null` for one that is not a target of this list. */
  targetId: string | null;
  /** A team has reported ordnance there, and it still stands. */
  isLive: boolean;
}

export interface Ground {
  /** By target, oldest first. Items that were on no list are under `null`. */
  answers: Map<string | null, Answer[]>;
  hazards: Hazard[];
  /** The targets that an unsent finding for this list says were searched. A refused one does not. */
  searchedHere: Set<string | null>;
}

export function answersOf(list: DigList | null, listId: string, own: Waiting[]): Ground['answers'] {
  const answers: Ground['answers'] = new Map([[null, list?.unlisted ?? []]]);
  for (const { targetId, findings } of list?.entries ?? []) answers.set(targetId, findings);
  for (const waiting of own) {
    const { target, finding } = waiting;
    // A target can be on two lists, and what was found there holds for both.
    if (finding.listId !== listId && (target === null || !answers.has(target))) continue;
    const known = answers.get(target) ?? [];
    if (known.some(({ id }) => id === finding.id)) continue;
    const { outcome, model = null } = finding;
    const state = isCorrectable(waiting) ? 'refused' : 'unsent';
    answers.set(target, [...known, { ...finding, model, state, stands: outcome === 'ordnance' }]);
  }
  return answers;
}

/** Only the server closes a target, so an unsent finding can add a hazard and never takes one away. */
export function groundOf(list: DigList, own: Waiting[]): Ground {
  const answers = answersOf(list, list.id, own);
  const hazards: Hazard[] = [];
  function add(
    { lat, lon }: Position,
    radiusM: number,
    isLive = false,
    targetId: string | null = null,
  ): void {
    hazards.push({ lat, lon, radiusM, targetId, isLive });
  }
  for (const entry of list.entries) {
    const { targetId, now } = entry;
    const isLive = answers.get(targetId)?.some(({ stands }) => stands);
    if (!isOpen(now.status) && !isLive) continue;
    add(entry, entry.searchRadiusM, isLive, targetId);
    const moved =
      now.lat !== entry.lat || now.lon !== entry.lon || now.searchRadiusM !== entry.searchRadiusM;
    if (moved) add(now, now.searchRadiusM, isLive, targetId);
  }
  for (const neighbour of list.neighbours)
    add(neighbour, neighbour.searchRadiusM, neighbour.isLive);
  for (const answer of [...answers.values()].flat()) {
    const place = placeOf(answer);
    if (answer.stands && place) add(place, 0, true);
  }
  const searches = own
    .filter((waiting) => !isCorrectable(waiting))
    .filter(({ finding }) => finding.listId === list.id && finding.outcome !== 'inaccessible');
  return { answers, hazards, searchedHere: new Set(searches.map(({ target }) => target)) };
}

/** Left to search by the server's count, less what this phone has yet to tell it. */
export function isToDo(entry: DigListEntry, { searchedHere }: Ground): boolean {
  return isLeftToSearch(entry) && !searchedHere.has(entry.targetId);
}

/** The hazards that the phone may be near, nearest first. */
export function hazardsNear(fix: Fix, hazards: Hazard[]): (Hazard & { rangeM: number })[] {
  const reachM = WARNING_MARGIN_M + fix.accuracyM;
  return hazards
    .filter((hazard) => withinRadius(fix, hazard.radiusM + reachM)(hazard))
    .map((hazard) => ({ ...hazard, rangeM: distanceM(fix, hazard) }))
    .sort((a, b) => a.rangeM - a.radiusM - (b.rangeM - b.radiusM));
}
