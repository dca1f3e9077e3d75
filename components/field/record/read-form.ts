import type { Answer } from '@/components/field/list/ground';
import { parseDecimal } from '@/lib/geo/angle';
import { distanceM } from '@/lib/geo/geodesic';
import { parsePosition } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import {
  conditions,
  MAX_FINDING_ACCURACY_M,
  outcomes,
  type Outcome,
} from '@/lib/records/dig-vocabulary';
import { isItem, isOrdnance } from '@/lib/records/finding-facts';
import type { NewFinding } from '@/lib/records/schemas/finding';
import { categories } from '@/lib/records/vocabulary';

const DEEPEST_CM = 10_000;

/** The value of `removes` for an item that nobody has reported before. */
export const ANOTHER_ITEM = 'another';

export type Fields = Partial<
  Record<
    | 'outcome'
    | 'removes'
    | 'wholeRadius'
    | 'category'
    | 'model'
    | 'condition'
    | 'depthCm'
    | 'position'
    | 'phoneErrorM'
    | 'note',
    string
  >
>;

export type Problem = 'outcome' | 'removes' | 'depth' | 'position' | 'noPosition';

export const canClose = (outcome?: string): boolean =>
  outcome !== 'ordnance' && outcome !== 'inaccessible';

/** Android's figure is a circle that holds 68% of fixes, which is 1.5 standard deviations. */
const DEVIATIONS = 1.5;

function deviationOf(phoneErrorM: number): number {
  return Math.min(Math.ceil((phoneErrorM * 10) / DEVIATIONS) / 10, MAX_FINDING_ACCURACY_M);
}

interface Setting {
  unlisted: boolean;
  /** The findings of ordnance that a `removed` could name. */
  standing: Answer[];
}

/** What the form states. A field that the chosen outcome hides is left out, whatever it holds. */
export function readForm(
  fields: Fields,
  { unlisted, standing }: Setting,
): { problem: Problem } | (Omit<NewFinding, 'id'> & { outcome: Outcome }) {
  const outcome = outcomes.find((known) => known === fields.outcome);
  if (!outcome) return { problem: 'outcome' };

  const mayName = outcome === 'removed' && standing.length > 0;
  const named = mayName ? standing.find(({ id }) => id === fields.removes) : undefined;
  if (mayName && !named && fields.removes !== ANOTHER_ITEM) return { problem: 'removes' };

  const typed = (name: keyof Fields, shown: boolean): string | undefined =>
    (shown && fields[name]?.trim()) || undefined;
  const depth = typed('depthCm', isItem(outcome));
  const depthCm = depth === undefined ? undefined : parseDecimal(depth);
  if (depthCm === null || (depthCm ?? 0) < 0 || (depthCm ?? 0) > DEEPEST_CM)
    return { problem: 'depth' };

  const place = typed('position', isItem(outcome) && !named);
  const position = place === undefined ? (unlisted ? named : undefined) : parsePosition(place);
  if (position === null) return { problem: 'position' };
  if (unlisted && !position) return { problem: 'noPosition' };
  const phoneErrorM = typed('phoneErrorM', place !== undefined);

  return {
    outcome,
    removes: named?.id,
    wholeRadius: typed('wholeRadius', !unlisted && canClose(outcome)) ? true : undefined,
    category: categories.find((known) => known === typed('category', isOrdnance(outcome))),
    model: typed('model', isOrdnance(outcome)),
    condition: conditions.find((known) => known === typed('condition', isOrdnance(outcome))),
    depthM: depthCm === undefined ? undefined : Math.round(depthCm * 10) / 1000,
    lat: position?.lat,
    lon: position?.lon,
    accuracyM: phoneErrorM ? deviationOf(Number(phoneErrorM)) : undefined,
    note: typed('note', true),
  };
}

/**
 * A form that its owner can no longer mend. What cannot be read goes into the note as it was typed.
 * `position` stands in for one that is missing or unreadable.
 */
export function readLeftForm(
  fields: Fields,
  unlisted: boolean,
  position = '',
): ReturnType<typeof readForm> {
  const read = (changed: Fields): ReturnType<typeof readForm> =>
    readForm(changed, { unlisted, standing: [] });
  const noting = (held: Fields, text?: string): string =>
    [held.note, text].filter(Boolean).join('\n');
  let mended = fields;
  const first = read(fields);
  if ('problem' in first && first.problem === 'depth')
    mended = { ...mended, depthCm: '', note: noting(mended, `${fields.depthCm} cm`) };
  if (!parsePosition(fields.position?.trim() ?? ''))
    mended = { ...mended, position, phoneErrorM: '', note: noting(mended, fields.position) };
  return read(mended);
}

/** The form that states this finding, so that a refused one can be corrected. */
export function fieldsOf(finding: NewFinding): Fields {
  const { outcome, removes, wholeRadius, category, model, condition, depthM, lat, lon } = finding;
  return {
    outcome,
    removes: removes ?? (outcome === 'removed' ? ANOTHER_ITEM : ''),
    wholeRadius: wholeRadius ? 'yes' : '',
    category: category ?? '',
    model: model ?? '',
    condition: condition ?? '',
    depthCm: depthM == null ? '' : String(Math.round(depthM * 1000) / 10),
    position: lat == null || lon == null ? '' : `${lat.toFixed(6)}, ${lon.toFixed(6)}`,
    phoneErrorM: finding.accuracyM ? String(Math.round(finding.accuracyM * DEVIATIONS)) : '',
    note: finding.note ?? '',
  };
}

/** Further than this is more often a wrong digit than a find. */
const FAR_M = 200;

/** How far a position lies from the nearest of the targets, if that is far enough to ask about. */
export function farFrom(targets: Position[], position: Position): number | null {
  const awayM = Math.min(...targets.map((target) => distanceM(target, position)));
  return targets.length === 0 || awayM <= FAR_M ? null : awayM;
}
