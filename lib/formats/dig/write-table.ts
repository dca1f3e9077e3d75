import {
  printedColumns,
  resultColumns,
  type DigColumn,
  type PrintedColumn,
} from '@/lib/formats/fields/dig-headings';
import { csvHead, csvLine } from '@/lib/formats/write/csv';
import {
  CELL_LENGTH,
  writeWorkbook,
  type Cells,
  type Worksheet,
} from '@/lib/formats/write/workbook';
import { toMgrs } from '@/lib/geo/grid-reference';
import { partsOf, ringCorners } from '@/lib/geo/shape';
import { catalogues } from '@/lib/i18n/catalogues';
import { conditions, outcomes } from '@/lib/records/dig-vocabulary';
import { categories } from '@/lib/records/vocabulary';
import { briefly, groundOf, surroundingsOf, type Surroundings } from './surroundings';
import * as say from './wording';

const columns = [...printedColumns, ...resultColumns];
const WIDTHS: Partial<Record<DigColumn, number>> = {
  warning: 28,
  mgrs: 22,
  keepClear: 72,
  outcome: 20,
  category: 24,
  foundMgrs: 22,
  note: 40,
};

/** Seven decimals are about a centimetre. */
function degrees(value: number): number {
  return Number(value.toFixed(7));
}

/**
 * One row for each target, and no other rows. What a team must keep clear of is in a cell of its
 * target's row, where it cannot be taken for something to dig and stays when the rows are sorted.
 */
function rowsOf({ list, t }: say.ListToWrite, targets: Surroundings[], between: string): Cells[] {
  return targets.map((around) => {
    const { entry } = around;
    const printed: Record<PrintedColumn, string | number | undefined> = {
      target: entry.targetId,
      list: list.id,
      warning: say.warningsOf(entry, list, t).join(between),
      mgrs: toMgrs(entry) ?? undefined,
      lat: degrees(entry.lat),
      lon: degrees(entry.lon),
      radius: say.radiusOf(entry),
      expectedDepth: say.depthOf(entry),
      amplitude: say.sizeOf(entry, 'amplitudeNt'),
      expectedMoment: say.sizeOf(entry, 'momentAm2'),
      expectedType: say.typeOf(entry, t),
      sensors: say.sensorsOf(entry, t),
      keepClear: say.keepClearTexts(around, t).join(between),
    };
    return printedColumns.map((column) => (printed[column] === '' ? undefined : printed[column]));
  });
}

/** Its headings are the same in every language, for programs. */
export async function* writeListCsv(toWrite: say.ListToWrite): AsyncGenerator<string> {
  const { separator } = toWrite;
  yield csvHead(
    columns.map((column) => catalogues.en.digSheets.columns[column]),
    separator,
  );
  const toFillIn = resultColumns.map(() => undefined);
  for (const row of rowsOf(toWrite, await surroundingsOf(toWrite.list), say.BETWEEN))
    yield csvLine([...row, ...toFillIn], separator);
}

async function targetsSheet(toWrite: say.ListToWrite): Promise<Worksheet> {
  const { list, t } = toWrite;
  const choices: Partial<Record<DigColumn, string[]>> = {
    outcome: outcomes.map((outcome) => t(`digs.outcomes.${outcome}`).toLowerCase()),
    wholeRadius: [t('digSheets.yes'), t('digSheets.no')],
    category: categories.map((category) => t(`console.categories.${category}`)),
    condition: conditions.map((condition) => t(`digs.conditions.${condition}`)),
  };
  const looks = { warning: 'wrapped', keepClear: 'wrapped', model: 'text', note: 'text' } as const;
  // The next sheet has every neighbour.
  const targets = (await surroundingsOf(list)).map(briefly);
  return {
    name: list.id,
    keepsFirstColumn: true,
    columns: columns.map((column, index) => {
      const heading = t(`digSheets.columns.${column}`);
      return {
        heading,
        width: WIDTHS[column] ?? Math.max(12, heading.length + 3),
        look: column in looks ? looks[column as keyof typeof looks] : undefined,
        toFillIn: index >= printedColumns.length,
        choices: choices[column],
      };
    }),
    batches: [rowsOf(toWrite, targets, '\n')],
  };
}

/** It has no column for a target or an outcome, so nothing in it can come back as a result. */
function keepClearSheet({ list, t }: say.ListToWrite): Worksheet {
  const hazards = list.neighbours.map((neighbour) => [
    t('digSheets.clear.neighbour'),
    list.id,
    toMgrs(neighbour) ?? undefined,
    degrees(neighbour.lat),
    degrees(neighbour.lon),
    say.radiusOf(neighbour),
    say.statusText(neighbour, t),
  ]);
  const ground = groundOf(list).flatMap(({ kind, geometry }) =>
    partsOf(geometry).flatMap(([outer = []]) => {
      const corners = ringCorners(outer).map(
        ({ lat, lon }) => `${lat.toFixed(6)} ${lon.toFixed(6)}`,
      );
      const pieces = corners.join(', ').match(new RegExp(`.{1,${CELL_LENGTH}}(?:,|$)`, 'g')) ?? [];
      return pieces.map((piece) => [t(`digSheets.clear.${kind}`), list.id, ...Array(5), piece]);
    }),
  );
  return {
    name: t('digSheets.clear.title'),
    columns: [
      { heading: t('digSheets.columns.keepClear'), width: 54 },
      { heading: t('digSheets.columns.list'), width: 10 },
      { heading: t('digSheets.columns.mgrs'), width: 22 },
      { heading: t('digSheets.columns.lat'), width: 12 },
      { heading: t('digSheets.columns.lon'), width: 12 },
      { heading: t('digSheets.clear.radiusColumn'), width: 12 },
      { heading: t('digSheets.clear.status'), width: 18 },
      { heading: t('digSheets.clear.outline'), width: 60 },
    ],
    batches: [hazards, ground],
  };
}

function helpSheet({ list, t }: say.ListToWrite): Worksheet {
  const lines = [
    say.caution(list, t),
    t('digSheets.estimates'),
    t('digSheets.help.rows'),
    ...outcomes.map((each) => `${t(`digs.outcomes.${each}`)}: ${t(`digs.meanings.${each}`)}`),
    t('digSheets.help.second'),
    t('digSheets.help.unlisted'),
    t('digSheets.help.position', {
      mgrs: t('digSheets.columns.foundMgrs'),
      lat: t('digSheets.columns.foundLat'),
      lon: t('digSheets.columns.foundLon'),
    }),
    t('digSheets.help.date'),
    t('digSheets.help.again'),
  ];
  return {
    name: t('digSheets.help.title'),
    columns: [{ heading: t('digSheets.title', { id: list.id }), width: 110, look: 'wrapped' }],
    batches: [lines.map((line) => [line])],
  };
}

export async function* writeListXlsx(toWrite: say.ListToWrite): AsyncGenerator<Uint8Array> {
  yield* writeWorkbook([await targetsSheet(toWrite), keepClearSheet(toWrite), helpSheet(toWrite)]);
}
