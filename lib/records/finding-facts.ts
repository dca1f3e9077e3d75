import type { Position } from '@/lib/geo/position';
import type { DigListEntry } from './schemas/dig-list';
import type { Finding } from './schemas/finding';
import { isOpen } from './vocabulary';

// What a finding says, for the server, the console and the phone alike.

/** Where the item lay, if the finding says so. */
export function placeOf(finding: {
  lat?: number | null;
  lon?: number | null;
}): Position | undefined {
  const { lat, lon } = finding;
  return lat == null || lon == null ? undefined : { lat, lon };
}

/** The target where the item lay. */
export function homeOf({ itemTargetId, targetId }: Finding): string {
  return itemTargetId ?? targetId;
}

/** It has been neither corrected nor set aside. */
export function isBelieved({ state }: Pick<Finding, 'state'>): boolean {
  return state !== 'corrected' && state !== 'set-aside';
}

/** Something was found, harmless or not. */
export function isItem(outcome: string | undefined): boolean {
  return outcome !== 'nothing' && outcome !== 'inaccessible';
}

/** Ordnance was found, whether or not it is still there. */
export function isOrdnance(outcome: string | undefined): boolean {
  return outcome === 'ordnance' || outcome === 'removed';
}

/** It names a kind of ordnance, which scrap cannot be. */
export function isOrdnanceCategory(category: string | null | undefined): boolean {
  return category != null && category !== 'other' && category !== 'unknown';
}

const DAY_MS = 86_400_000;

/**
 * Why a finding's date is probably a slip: it is more than a day ahead, which no time zone explains,
 * or more than a year ago. `now` is when the finding is made, or when it arrived.
 */
export function doubtAboutDate(
  at: string | Date,
  now: string | Date = new Date(),
): 'future' | 'long-ago' | null {
  const aheadMs = new Date(at).getTime() - new Date(now).getTime();
  if (aheadMs > DAY_MS) return 'future';
  return aheadMs < -365 * DAY_MS ? 'long-ago' : null;
}

/** Whether the list's team has yet to search it. Every other entry counts in `progress.done`. */
export function isLeftToSearch({ now, searched }: DigListEntry): boolean {
  return isOpen(now.status) && !searched;
}

/** The mark shows if the target had it when the list was issued, or has it now. */
export function mayBeSeveral(entry: DigListEntry): boolean {
  return entry.mayBeSeveral || entry.now.mayBeSeveral;
}
