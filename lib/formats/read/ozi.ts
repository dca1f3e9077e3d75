import { dateOfSerial } from '@/lib/formats/fields/dates';
import { datumDeclared } from '@/lib/formats/table/named-system';
import type { Cell, Row, Table } from '@/lib/formats/table/row';
import { startOf, tableReader, type InputFile } from './reader';
import { linesOf } from './text-feed';

const START = /^\s*OziExplorer (Waypoint|Track Point) File[^\r\n]*(?:\r\n?|\n)([^\r\n]*)/;
const NO_ALTITUDE = -777;

function isOzi(text: string): boolean {
  return START.test(startOf(text));
}

function altitudeOf(feet?: string): Cell {
  return Number(feet) === NO_ALTITUDE ? undefined : feet;
}

function* rowsOf({ feed, encoding }: InputFile, isTrack: boolean): Generator<Row> {
  const headings = ['lat', 'lon', 'date', 'altitude (ft)'];
  yield { number: 0, cells: isTrack ? headings : [...headings, 'name', 'description'] };
  // The format has no quoting. It writes a comma in a text as byte 209, a letter in Cyrillic.
  const textOf = (field?: string): Cell =>
    encoding === 'windows-1252' ? field?.replaceAll('Ñ', ',') : field;
  feed.text = feed.text.trimStart();
  for (const [line, number] of linesOf(feed)) {
    const fields = line.split(',', 15).map((field) => field.trim() || undefined);
    const date = dateOfSerial(Number(fields[4]), { fractions: isTrack }) ?? undefined;
    if (number <= (isTrack ? 6 : 4) || !line.trim()) {
      yield { number, cells: [] };
    } else if (isTrack) {
      const [lat, lon, startsLine, feet] = fields;
      yield { number, cells: [lat, lon, date, altitudeOf(feet)], startsLine: startsLine === '1' };
    } else {
      const [, name, lat, lon] = fields;
      const cells = [lat, lon, date, altitudeOf(fields[14]), textOf(name), textOf(fields[10])];
      yield { number, cells };
    }
  }
}

/** OziExplorer's waypoints (.wpt) or track (.plt). The second line names the datum. */
function oziTable(file: InputFile): Table {
  const [, kind, datum = ''] = START.exec(startOf(file.text)) ?? [];
  const isLog = kind !== 'Waypoint';
  return {
    name: file.name,
    format: 'ozi',
    encoding: file.encoding,
    declared: datumDeclared(datum.split(',')[0] ?? ''),
    rows: rowsOf(file, isLog),
    isLog,
  };
}

export const oziReader = tableReader(isOzi, oziTable);
