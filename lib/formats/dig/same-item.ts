// A row's id comes from all that it says, so a row that gained a note has a new one. These rules
// tell such a row from another item.
import { doubtAboutDate } from '@/lib/records/finding-facts';
import type { Stated } from './finding-id';

const DETAILS = ['category', 'model', 'condition', 'depthM', 'by', 'at'] as const;

export type Additions = Pick<
  Stated,
  (typeof DETAILS)[number] | 'lat' | 'lon' | 'note' | 'wholeRadius' | 'isPartSearch'
>;

/** The note with nothing of either lost, or undefined if the stored one says it all. */
function longerNote(stored: string, sent: string): string | undefined {
  if (stored.includes(sent)) return undefined;
  return sent.includes(stored) ? sent : `${stored}\n${sent}`;
}

/** A `no` under the whole radius takes back a `yes`, and says more than a blank. */
export function partSearchAdded(stored: Stated, row: Stated): Additions | undefined {
  const isNews = row.isPartSearch && (stored.wholeRadius || !stored.isPartSearch);
  return isNews ? { wholeRadius: false, isPartSearch: true } : undefined;
}

/**
 * What a row adds to a stored finding of the same target, or null if it may be about another item:
 * it has another outcome, lay elsewhere, or gives another value for a detail. Without a position,
 * the note may be all that tells two items apart, so it can only grow.
 */
export function additionsTo(stored: Stated, row: Stated): Additions | null {
  const [oldNote, newNote] = [stored.note ?? '', row.note ?? ''];
  const arePlaced = stored.lat != null && row.lat != null;
  const isSamePlace = arePlaced
    ? stored.lat === row.lat && stored.lon === row.lon
    : oldNote.includes(newNote) || newNote.includes(oldNote);
  if (stored.outcome !== row.outcome || !isSamePlace) return null;

  const additions: Additions = {};
  for (const name of DETAILS) {
    const [was, now] = [stored[name], row[name]];
    if (now == null || now === was) continue;
    // A slip in the date, which the preview pointed out, can be put right.
    const isOpenToIt = was == null || (name === 'at' && doubtAboutDate(String(was)));
    if (!isOpenToIt) return null;
    if (name === 'at' && doubtAboutDate(String(now)) === 'future') continue;
    Object.assign(additions, { [name]: now });
  }
  const note = longerNote(oldNote, newNote);
  return {
    ...additions,
    ...(note && { note }),
    ...(row.wholeRadius && !stored.wholeRadius && { wholeRadius: true }),
    ...partSearchAdded(stored, row),
    ...(row.lat != null && stored.lat == null && { lat: row.lat, lon: row.lon }),
  };
}
