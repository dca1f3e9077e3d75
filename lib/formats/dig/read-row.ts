import { phrase, type Phrase } from '@/lib/errors/phrase';
import { resultColumns } from '@/lib/formats/fields/dig-headings';
import { excerpt, storableText } from '@/lib/formats/storable';
import { listIdIn, targetIdIn } from '@/lib/formats/table/dig-header';
import type { Row } from '@/lib/formats/table/row';
import { distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';
import { unlistedOutcomes, type Outcome } from '@/lib/records/dig-vocabulary';
import type { ResultsOptions } from './results';
import { textLimits } from '@/lib/records/vocabulary';
import type { Stated } from './finding-id';
import { isCopyOf, positionIn, printedPositions, type PositionRead } from './item-position';
import { detailsReader } from './row-details';
import { cellsOf, namesTarget, type CellReader, type SheetTable } from './sheet-tables';
import { outcomeIn } from './words';

/** A target's id and position as the list has them. */
export type ListedTarget = Position & { targetId: string };

/** The list that a sheet answers. */
export interface KnownList {
  id: string;
  entries: ListedTarget[];
  /** The entry that an id leads to: its own, or one from before or after a merge. */
  entryFor(targetId: string): ListedTarget | undefined;
}

type RowRead =
  | { kind: 'finding'; entry: ListedTarget | null; stated: Stated; warnings: Phrase[] }
  | { kind: 'blank'; warnings: Phrase[] }
  | { kind: 'bad'; reason: Phrase; outcome?: Outcome; unknownWord?: string; otherList?: string }
  /** A title, a total or a signature. */
  | { kind: 'text' };

function bad(...reason: Parameters<typeof phrase>): RowRead {
  return { kind: 'bad', reason: phrase(...reason) };
}

/** Six decimals are 11 cm, and are what every spreadsheet keeps when it saves as CSV. */
function rounded(degrees: number | undefined): number | null {
  return degrees === undefined ? null : Number(degrees.toFixed(6));
}

/** Only the columns for the find count. The target's own say where the team was sent. */
function placeAtTarget(cell: CellReader, entry: ListedTarget, warnings: Phrase[]): PositionRead {
  const found = positionIn(cell, 'found');
  if (found.position && isCopyOf(found.position, entry)) {
    warnings.push(phrase('sheet.copiedPosition'));
    return {};
  }
  const overwritten = printedPositions(cell).find((at) => distanceM(at, entry) > at.stepM + 0.5);
  if (overwritten && !found.position)
    warnings.push(phrase('sheet.moved', { distance: Math.round(distanceM(overwritten, entry)) }));
  return found;
}

/** With no target, the position may be in any of the columns, unless it was left from a copied row. */
function placeUnlisted(cell: CellReader, { entries }: KnownList): PositionRead {
  const found = positionIn(cell, 'found');
  const read = found.position || found.problem ? found : positionIn(cell, 'printed');
  const { position } = read;
  const isNear = ({ lat }: ListedTarget): boolean => Math.abs(lat - (position?.lat ?? NaN)) < 1e-4;
  const copied = position && entries.find((entry) => isNear(entry) && isCopyOf(position, entry));
  return copied ? { problem: phrase('sheet.printedPosition', { id: copied.targetId }) } : read;
}

function withoutOutcome(cell: CellReader, list: KnownList): RowRead {
  const id = targetIdIn(cell('target'));
  const hasDetails = resultColumns.some((column) => cell(column));
  if (id) {
    const warnings = [
      !list.entryFor(id) && phrase('sheet.notListed', { text: id, listId: list.id }),
      hasDetails && phrase('sheet.blankWithDetails'),
    ];
    return { kind: 'blank', warnings: warnings.filter((warning) => warning !== false) };
  }
  // Something lay there, and it may be a hazard.
  if (placeUnlisted(cell, list).position) return bad('sheet.noOutcome');
  return hasDetails
    ? { kind: 'blank', warnings: [phrase('sheet.blankWithDetails')] }
    : { kind: 'text' };
}

/** Why the row's cells cannot be trusted to lie under their headings. */
function misalignment(row: Row, { table, header, columns }: SheetTable): Phrase | undefined {
  const laterLines = (row.lines && table.splitLines?.(row.lines).slice(1)) || [];
  if (laterLines.some(({ cells }) => cells.length > 1 && targetIdIn(cells[columns.target ?? -1])))
    return phrase('row.swallowed');
  if (row.cells.length > (header.width ?? Infinity) && namesTarget(row))
    return phrase('row.shifted');
}

/** Reads the rows of one table of a sheet. */
export function rowReader(
  sheet: SheetTable,
  list: KnownList,
  options: ResultsOptions,
): (row: Row) => RowRead {
  const readDetails = detailsReader(sheet, options.dateOrder ?? null);
  const explained = new Map<string, Outcome>(
    Object.entries(options.outcomes ?? {}).map(([word, outcome]) => [word.toLowerCase(), outcome]),
  );

  const outcomeOf = (word: string): Outcome | undefined =>
    outcomeIn(word) ?? explained.get(word.toLowerCase());

  function read(row: Row): RowRead {
    const misaligned = misalignment(row, sheet);
    if (misaligned) return { kind: 'bad', reason: misaligned };
    const cell = cellsOf(row, sheet.columns);
    const [target, word] = [cell('target'), cell('outcome')];
    if (!word) return withoutOutcome(cell, list);

    const outcome = outcomeOf(word);
    const id = targetIdIn(target);
    if (!outcome && !id && row.number < sheet.header.number) return { kind: 'text' };
    const otherList = listIdIn(cell('list'));
    if (otherList && otherList !== list.id)
      return {
        kind: 'bad',
        reason: phrase('sheet.rowOfOtherList', { listId: otherList }),
        otherList,
      };
    const entry = id ? list.entryFor(id) : undefined;
    if (target && !entry) return bad('sheet.notListed', { text: excerpt(target), listId: list.id });
    if (!outcome) {
      const reason = phrase('sheet.outcome', { text: excerpt(word) });
      return {
        kind: 'bad',
        reason,
        unknownWord: word.length <= 60 ? word.toLowerCase() : undefined,
      };
    }

    const { details, warnings } = readDetails(cell);
    const { position, problem } = entry
      ? placeAtTarget(cell, entry, warnings)
      : placeUnlisted(cell, list);
    if (problem && !(entry && outcome === 'ordnance')) return { kind: 'bad', reason: problem };
    if (problem) {
      // Its target says roughly where, and a report of live ordnance must arrive.
      const written = (['foundMgrs', 'foundLat', 'foundLon'] as const).map((name) => cell(name));
      const text = excerpt(storableText(written.filter(Boolean).join(' ')));
      details.note = [details.note, text].filter(Boolean).join('\n');
      warnings.push(problem, phrase('sheet.atTarget'));
    }
    if (!entry && !position) return bad('sheet.nowhere');
    if (!entry && !unlistedOutcomes.some((allowed) => allowed === outcome))
      return bad('sheet.unlistedOutcome');
    if ((details.note?.length ?? 0) > textLimits.notes)
      return bad('sheet.tooLong', { limit: textLimits.notes });
    if (outcome !== 'scrap') delete details.isPartSearch;
    const place = { lat: rounded(position?.lat), lon: rounded(position?.lon) };
    const stated = { listId: list.id, outcome, ...place, ...details };
    return { kind: 'finding', entry: entry ?? null, stated, warnings };
  }

  return (row) => {
    const found = read(row);
    if (found.kind !== 'bad') return found;
    return { ...found, outcome: outcomeOf(cellsOf(row, sheet.columns)('outcome')) };
  };
}
