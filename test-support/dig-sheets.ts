import { parse } from 'csv-parse/sync';
import { listWriters } from '@/lib/formats/dig/writers';
import { movedBy } from '@/lib/geo/offset';
import { shapeFromCorners } from '@/lib/geo/shape';
import { translator } from '@/lib/i18n/catalogues';

export const at = (eastM, northM) => movedBy({ lat: 49.31, lon: 37.11 }, eastM, northM);
const square = (west, south, side) =>
  shapeFromCorners([
    at(west, south),
    at(west + side, south),
    at(west + side, south + side),
    at(west, south + side),
  ]);

export function entryAt(number, position, more = {}) {
  const targetId = `T-${String(number).padStart(5, '0')}`;
  const circle = { ...position, searchRadiusM: 1.52, status: 'UNREVIEWED', mayBeSeveral: false };
  return {
    targetId,
    ...circle,
    priority: 50,
    sensors: ['camera', 'magnetometer'],
    category: 'mine',
    model: 'TM-62M',
    depthM: 0.15,
    // The others are as a list was stored before it had sizes.
    ...(number === 11 && { amplitudeNt: 110.3, momentAm2: 0.5213 }),
    photoIds: [],
    now: { id: targetId, ...circle },
    searched: false,
    changes: [],
    findings: [],
    ...more,
  };
}

/** Three targets 200 m apart. The first has a neighbour and a gap, and the second may be several items. */
export const sampleList = {
  id: 'L-007',
  example: false,
  status: 'open',
  readAt: '2026-04-30T08:00:00.000Z',
  entries: [
    entryAt(11, at(0, 0)),
    entryAt(12, at(200, 0), { mayBeSeveral: true, model: '=HYPERLINK("x") <b>' }),
    entryAt(13, at(400, 0)),
  ],
  neighbours: [{ ...at(0, 12.5), searchRadiusM: 2, status: 'CONFIRMED' }],
  gaps: [{ sensor: 'camera', geometry: square(20.5, -5, 10) }],
  exclusions: [{ geometry: square(395, -5, 10) }],
};

export async function listFile(format, { list = sampleList, locale = 'en', separator = ',' } = {}) {
  const pieces = [];
  for await (const piece of listWriters[format]({ list, t: translator(locale), separator }))
    pieces.push(Buffer.from(piece));
  return Buffer.concat(pieces);
}

export const recordsOf = (csv) => parse(csv, { columns: true, bom: true });

/** As a spreadsheet saves them: quoted only where needed. */
export function csvOf(records, separator = ',') {
  const headings = [...new Set(records.flatMap(Object.keys))];
  const cell = (value = '') =>
    /["\n]/.test(value) || String(value).includes(separator)
      ? `"${value.replaceAll('"', '""')}"`
      : value;
  const lines = [headings, ...records.map((record) => headings.map((name) => record[name]))];
  return lines.map((cells) => cells.map(cell).join(separator)).join('\r\n');
}
