import type { Declaration } from '@/lib/formats/layer';
import { excerpt } from '@/lib/formats/storable';
import { datumDeclared } from '@/lib/formats/table/named-system';
import type { Row } from '@/lib/formats/table/row';
import { WGS84 } from '@/lib/geo/reference-systems';
import { startOf, type InputFile, type ReadContext, type Reader } from './reader';
import { linesOf } from './text-feed';

function isGarminText(text: string): boolean {
  const start = startOf(text);
  return /^Header\t/m.test(start) && /^(?:Waypoint|Trackpoint)\t/m.test(start);
}

function declaredIn(text: string): Declaration | undefined {
  const setting = (name: string): string =>
    new RegExp(`^${name}\\t(.*)`, 'm').exec(startOf(text))?.[1]?.trim() ?? '';
  const [grid, datum] = [setting('Grid'), setting('Datum')];
  const declared = datumDeclared(datum);
  const isWgs84 = !declared || ('code' in declared && declared.code === WGS84);
  // We know the UTM and MGRS grids on WGS 84 only.
  return isWgs84 || /^Lat|^$/i.test(grid) ? declared : { mention: excerpt(`${grid} ${datum}`) };
}

/** The lines that start with this word, under the header that stands above the first of them. */
function* rowsOf(text: string, kind: string, onOther: (cells: string[]) => void): Generator<Row> {
  let header: string[] | undefined;
  let [started, startsLine] = [false, true];
  for (const [line, number] of linesOf(text)) {
    const [word = '', ...cells] = line.split('\t', 100).map((cell) => cell.trim());
    if (word !== kind) {
      if (word === 'Header') header = cells;
      else onOther([word, ...cells]);
      startsLine = true;
      yield { number, cells: [] };
      continue;
    }
    // Its "Type" is always "User Waypoint", which is no type of ordnance.
    if (!started)
      yield {
        number: 0,
        cells: (header ?? []).map((name) => name.replace(/^Type$/, 'Garmin type')),
      };
    const values = cells.map((cell) => cell.replace(/ ?\(UTC([+-]\d+)?\)$/, '') || undefined);
    yield { number, cells: values, startsLine };
    [started, startsLine] = [true, false];
  }
}

/** The tab-separated export of MapSource and BaseCamp, which holds waypoints, routes and tracks together. */
function readGarminText({ name, text, encoding }: InputFile, context: ReadContext): Promise<void> {
  const { contents } = context;
  const has = (kind: string): boolean => new RegExp(`^${kind}\\t`, 'm').test(text);
  const isLog = contents.purpose === 'track' || !has('Waypoint');
  if (isLog && !has('Trackpoint')) return Promise.resolve();
  const rows = rowsOf(text, isLog ? 'Trackpoint' : 'Waypoint', ([word, title]) => {
    if (word === 'Route') contents.ignore('route', title);
    if (word === 'Track' && !isLog) contents.ignore('track', title);
  });
  return context.takeTable({
    name,
    format: 'garmin',
    encoding,
    declared: declaredIn(text),
    rows,
    isLog,
  });
}

export const garminReader: Reader = {
  recognises: ({ text }) => isGarminText(text),
  read: readGarminText,
};
