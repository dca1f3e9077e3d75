import type { Row, Table } from '@/lib/formats/table/row';
import { startOf, tableReader, type InputFile } from './reader';
import { linesOf, type TextFeed } from './text-feed';

/** What the sentences of one instant say together. */
interface Epoch {
  number: number;
  time: string;
  lat: number;
  lon: number;
  /** Set once any of its sentences says that the receiver had no fix. */
  lost: boolean;
  altitude?: string;
  dayMs?: number;
}

const SENTENCE = /\$([A-Z]{2}(GGA|RMC|GNS|GLL),[^$*]*)(?:\*([\dA-Fa-f]{2}))?/;
const DAY_MS = 86_400_000;
/** For each kind of sentence: the field of its time and of its latitude, and how it says "no fix". */
const LAYOUTS: Record<string, { time: number; lat: number; isLost(fields: string[]): boolean }> = {
  // Qualities 6 to 8 are dead reckoning, a typed position (as of a base station) and simulation.
  GGA: { time: 1, lat: 2, isLost: (fields) => !/^[1-59]$/.test(fields[6] ?? '') },
  RMC: {
    time: 1,
    lat: 3,
    isLost: (fields) => fields[2] !== 'A' || /[NEMS]/.test(fields[12] ?? ''),
  },
  GNS: { time: 1, lat: 2, isLost: (fields) => !/[ADPRF]/.test(fields[6] ?? '') },
  GLL: { time: 5, lat: 1, isLost: (fields) => fields[6] !== 'A' },
};

/** A logger may put a time stamp before each sentence. A table with a column of sentences is not NMEA. */
function isNmea(text: string): boolean {
  if (/^\s*[<{]/.test(startOf(text))) return false;
  return /^(?:[^$,;\r\n]{0,40}|NMEA,)\$[A-Z]{2}(?:GGA|RMC|GNS|GLL),[\d.]*,/m.test(startOf(text));
}

function checksumOf(body: string): number {
  let sum = 0;
  for (let at = 0; at < body.length; at++) sum ^= body.charCodeAt(at);
  return sum;
}

function degreesOf(digits = '', hemisphere = ''): number {
  const [, degrees, minutes] = /^(\d{1,3})([0-5]\d(?:\.\d+)?)$/.exec(digits) ?? [];
  const sign = /^[NE]$/.test(hemisphere) ? 1 : /^[SW]$/.test(hemisphere) ? -1 : NaN;
  return sign * (Number(degrees) + Number(minutes) / 60);
}

function dayMsOf(ddmmyy = ''): number | undefined {
  const ms = Date.parse(ddmmyy.replace(/^(\d\d)(\d\d)(\d\d)$|^.*$/, '20$3-$2-$1T00:00Z'));
  return Number.isNaN(ms) ? undefined : ms;
}

function* epochsOf(feed: TextFeed): Generator<Epoch | null> {
  let epoch: Epoch | undefined;
  const checked = /\$[^$*\r\n]{10,200}\*[\dA-F]{2}/i.test(startOf(feed.text));
  for (const [line, number] of linesOf(feed)) {
    const [, body = '', kind = '', checksum] = SENTENCE.exec(line) ?? [];
    const layout = LAYOUTS[kind];
    if (!layout) {
      yield null;
      continue;
    }
    const fields = body.split(',');
    const sound = checksum ? parseInt(checksum, 16) === checksumOf(body) : !checked;
    const time = fields[layout.time] ?? '';
    if (epoch && (!time || Number(time) !== Number(epoch.time))) {
      yield epoch;
      epoch = undefined;
    }
    epoch ??= { number, time, lat: NaN, lon: NaN, lost: false };
    if (!sound) continue;
    epoch.lost ||= layout.isLost(fields);
    if (kind === 'RMC' && !epoch.lost) epoch.dayMs = dayMsOf(fields[9]);
    if (kind === 'GGA' || kind === 'GNS') epoch.altitude = fields[9] || undefined;
    if (kind === 'GGA' || Number.isNaN(epoch.lat + epoch.lon)) {
      epoch.lat = degreesOf(fields[layout.lat], fields[layout.lat + 1]);
      epoch.lon = degreesOf(fields[layout.lat + 2], fields[layout.lat + 3]);
    }
  }
  if (epoch) yield epoch;
}

function* rowsOf(feed: TextFeed): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'time', 'altitude'] };
  // Only RMC sentences carry the date, and they may be fewer than the fixes.
  let dayMs = dayMsOf(/\$[A-Z]{2}RMC,[\d.]*,A,(?:[^,\n]{0,20},){6}(\d{6}),/.exec(feed.text)?.[1]);
  let lastTime = 0;
  for (const epoch of epochsOf(feed)) {
    if (!epoch) {
      yield { number: 0, cells: [] };
    } else if (epoch.lost || Number.isNaN(epoch.lat + epoch.lon)) {
      yield { number: epoch.number, cells: [0, 0] };
    } else {
      const pastMidnight = Number(epoch.time) < lastTime - 200_000;
      if (dayMs !== undefined) dayMs = epoch.dayMs ?? dayMs + (pastMidnight ? DAY_MS : 0);
      lastTime = Number(epoch.time);
      const date = dayMs === undefined ? '' : new Date(dayMs).toISOString().slice(0, 11);
      const time = `${date}${epoch.time.replace(/^(\d\d)(\d\d)/, '$1:$2:')}Z`;
      yield { number: epoch.number, cells: [epoch.lat, epoch.lon, time, epoch.altitude] };
    }
  }
}

/** A receiver's NMEA 0183 log, as one row for each instant. A sentence with a wrong checksum gives no fix. */
function nmeaTable({ name, feed, encoding }: InputFile): Table {
  return { name, format: 'nmea', encoding, rows: rowsOf(feed), isLog: true };
}

export const nmeaReader = tableReader(isNmea, nmeaTable);
