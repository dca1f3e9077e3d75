import { headingWords } from '@/lib/formats/heading-words';
import { catalogues } from '@/lib/i18n/catalogues';
import { isDepthHeading } from './depth';

/** What a dig sheet tells the team, in the order of its columns. */
export const printedColumns = [
  'target',
  'list',
  'warning',
  'mgrs',
  'lat',
  'lon',
  'radius',
  'expectedDepth',
  'amplitude',
  'expectedMoment',
  'expectedType',
  'sensors',
  'keepClear',
] as const;

/** What the team fills in. */
export const resultColumns = [
  'outcome',
  'wholeRadius',
  'category',
  'model',
  'condition',
  'depth',
  'foundMgrs',
  'foundLat',
  'foundLon',
  'by',
  'at',
  'note',
] as const;

export type PrintedColumn = (typeof printedColumns)[number];
export type DigColumn = PrintedColumn | (typeof resultColumns)[number];

const FOUND = '(?:found|find|item|actual)';

/** Other headings that people give a column, with their words run together. */
const OTHER_HEADINGS: Partial<Record<DigColumn, string>> = {
  target: 'target(?:id|no|number|№)|(?:номер|№)цілі',
  list: 'diglist|listid',
  mgrs: 'position|coordinates|координати',
  lat: 'latitude',
  lon: 'longitude|lng|long',
  outcome: 'results?|finding|результат(?:розкопування)?',
  wholeRadius: '(?:searched)?wholeradius|(?:увесь|весь)радіус',
  model: 'ordnancemodel|модельбоєприпасу',
  foundMgrs: `${FOUND}position|positionfound|(?:місце|координати)знахідки`,
  foundLat: `${FOUND}lat(?:itude)?`,
  foundLon: `${FOUND}(?:lon|lng|longitude)`,
  by: 'by|who|dugby|хто|виконавець',
  at: '(?:at|when|date|datetime|found(?:at|on)|дата(?:[ій]?час)?|коли)(?:utc)?',
  note: 'notes|comments?|remarks?|примітки|коментарі?',
};

/** Text without its case, spaces and punctuation, for comparing what people type. */
export function runTogether(text: string): string {
  return headingWords(text).join('');
}

const columns = [...printedColumns, ...resultColumns];
const OWN = new Map(
  Object.values(catalogues).flatMap(({ digSheets }) =>
    columns.map((column) => [runTogether(digSheets.columns[column]), column] as const),
  ),
);
const OTHERS = columns.flatMap((column) =>
  OTHER_HEADINGS[column] ? { column, pattern: new RegExp(`^(?:${OTHER_HEADINGS[column]})$`) } : [],
);

/** Which column of a dig sheet this heads, in either language. `own` if it is the heading that we write. */
export function digColumnOf(heading: string): { column: DigColumn; own: boolean } | undefined {
  const words = runTogether(heading);
  const own = OWN.get(words);
  if (own) return { column: own, own: true };
  const other = OTHERS.find(({ pattern }) => pattern.test(words))?.column;
  if (other) return { column: other, own: false };
  // An estimate was made before the dig, so it is not what the team measured.
  const isMeasured =
    isDepthHeading(heading) && !/est|approx|target|fit|model|calc|орієнт/.test(words);
  return isMeasured ? { column: 'depth', own: false } : undefined;
}
