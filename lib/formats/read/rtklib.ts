import proj4 from 'proj4';
import { GPS_AHEAD_S, gpsTimeS } from '@/lib/formats/fields/dates';
import type { Cell, Row, Table } from '@/lib/formats/table/row';
import { unreadable } from '@/lib/formats/limits';
import { startOf, tableReader, type InputFile } from './reader';
import { linesOf, type TextFeed } from './text-feed';

const HEADER = /^%[ \t]*(GPST|UTC|JST)[ \t,;]+(latitude\(deg\)|latitude\(d'"\)|x-ecef|e-baseline)/m;
/** How far each clock is ahead of UTC. */
const AHEAD_S: Record<string, number> = { GPST: GPS_AHEAD_S, UTC: 0, JST: 9 * 3600 };

function isRtklib(text: string): boolean {
  return HEADER.test(startOf(text));
}

/** The time is a date and a time of day, or a GPS week and the seconds into it. */
function timeOf(first: string, second: string, clock: string): string | undefined {
  const ms = first.includes('/')
    ? Date.parse(`${first.replaceAll('/', '-')}T${second}Z`)
    : (gpsTimeS(Number(first), Number(second)) + GPS_AHEAD_S) * 1000;
  return new Date(Math.round(ms) - (AHEAD_S[clock] ?? 0) * 1000).toJSON() ?? undefined;
}

/** Gives the latitude, the longitude, the height and the quality from the fields after the time. */
function positionReader(form: string): (fields: string[]) => Cell[] {
  if (form === 'latitude(deg)') return (fields) => fields;
  if (form !== 'x-ecef')
    return (fields) => [
      fields.slice(0, 3).join(' '),
      fields.slice(3, 6).join(' '),
      ...fields.slice(6),
    ];
  const converter = proj4('+proj=geocent +datum=WGS84', 'EPSG:4326');
  return (fields) => {
    const xyz = fields.slice(0, 3).map(Number);
    const [lon, lat, height] = xyz.every(Number.isFinite) ? converter.forward(xyz) : [];
    return [lat, lon, height, fields[3]];
  };
}

function* rowsOf(feed: TextFeed, clock: string, form: string): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'time', 'height', 'Q'] };
  const readPosition = positionReader(form);
  for (const [line, number] of linesOf(feed)) {
    const [first = '', second = '', ...fields] = line.trim().split(/[\s,;]+/, 10);
    if (!first || first.startsWith('%')) {
      yield { number, cells: [] };
      continue;
    }
    const [lat, lon, height, quality] = fields.length > 3 ? readPosition(fields) : [];
    // A line that was cut short has no quality, and 7 is dead reckoning.
    const hasFix = /^[1-6]$/.test(String(quality));
    yield {
      number,
      cells: hasFix ? [lat, lon, timeOf(first, second, clock), height, quality] : [0, 0],
    };
  }
}

/** RTKLIB's position solution (.pos). The base station's position is in a comment, and is not read. */
function rtklibTable({ name, text, feed, encoding }: InputFile): Table {
  const [, clock = '', form = ''] = HEADER.exec(startOf(text)) ?? [];
  if (form === 'e-baseline') throw unreadable('baseline');
  const datum = /^%.{0,5}lat\/lon\/height=(?!WGS84)(\w+)/m.exec(startOf(text))?.[1];
  const declared = datum ? { mention: datum.slice(0, 60) } : { code: 'EPSG:4326' };
  return {
    name,
    format: 'rtklib',
    encoding,
    declared,
    rows: rowsOf(feed, clock, form),
    isLog: true,
  };
}

export const rtklibReader = tableReader(isRtklib, rtklibTable);
