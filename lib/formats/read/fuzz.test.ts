import { readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { isAppError } from '@/lib/errors/app-error';
import { distanceM } from '@/lib/geo/geodesic';
import { cornersOf } from '@/lib/geo/shape';
import { fixture, mission, read, trackOf, zipOf } from '@/test-support/survey-files';
import { delimitedRows } from './delimited-rows';
import { parseWkt } from '@/lib/formats/geometry';
import { isZip } from './zip';

const seeded = { seed: 5, numRuns: 150 };
const tokens = [
  '"',
  ',',
  ';',
  '\n',
  '\0',
  '<',
  '>',
  '&',
  '[',
  '}',
  '-',
  '.',
  'e9',
  '°',
  'null',
  '\xff\xff\xff\x7f',
  '',
];
const edits = fc.array(
  fc.record({
    place: fc.noBias(fc.nat(9999)),
    cut: fc.nat(4),
    text: fc.oneof(
      fc.constantFrom(...tokens),
      fc.nat(255).map((code) => String.fromCharCode(code)),
    ),
    inPlace: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
);

function mutated(bytes, changes) {
  let text = Buffer.from(bytes).toString('latin1');
  for (const { place, cut, text: put, inPlace } of changes) {
    const at = Math.floor((place / 10_000) * text.length);
    text = text.slice(0, at) + put + text.slice(at + (inPlace ? put.length : cut));
  }
  return Buffer.from(text, 'latin1');
}

/** An archive's checksum would catch the damage first, so it is mostly done to an entry instead. */
function damaged(bytes, changes, entry) {
  if (!isZip(bytes) || entry % 7 === 0) return mutated(bytes, changes);
  const entries = unzipSync(bytes);
  const path = Object.keys(entries)[entry % Object.keys(entries).length];
  return zipOf({ ...entries, [path]: mutated(entries[path], changes) }, { level: 0 });
}

const samples = readdirSync('lib/formats/fixtures', { recursive: true }).filter(
  (name) => /\w\.\w+$/.test(name) && !name.includes('expected'),
);
/** The logs are many and much alike, and an import reads their tables as it does any other. */
const isCommonLog = (name) => /^logs\/.*\.csv$/.test(name);
// Each reading of a workbook starts a thread.
const runsFor = (name) => ({
  ...seeded,
  numRuns: /\.(?:xlsx?|ods)$/.test(name) ? 6 : isCommonLog(name) ? 8 : 60,
});

test.each(samples.filter((name) => !isCommonLog(name)))(
  'damage to %s gives a clear refusal, or storable records in the mission',
  async (name) => {
    const bytes = fixture(name);
    await fc.assert(
      fc.asyncProperty(edits, fc.nat(99), async (changes, entry) => {
        let file;
        try {
          file = await read(damaged(bytes, changes, entry), { skipBad: 'true', as: 'detections' });
        } catch (error) {
          if (isAppError(error)) return;
          throw error;
        }
        const positions = [
          ...file.detections,
          ...file.zones.flatMap(({ geometry }) => cornersOf(geometry)),
        ];
        expect(positions.filter((position) => !(distanceM(mission, position) <= 50_000))).toEqual(
          [],
        );
        expect(JSON.stringify(file)).not.toMatch(/\\u0000|\\ud[89a-f]/);
      }),
      runsFor(name),
    );
  },
);

test.each(samples.filter((name) => /log|track|flux|nmea|pos$/.test(name)))(
  'damage to %s gives a clear refusal, or a track in the mission whose times grow',
  async (name) => {
    const bytes = fixture(name);
    await fc.assert(
      fc.asyncProperty(edits, async (changes) => {
        let fixes;
        try {
          ({ fixes } = await trackOf(mutated(bytes, changes)));
        } catch (error) {
          if (isAppError(error)) return;
          throw error;
        }
        const isSound = (lat, at) =>
          distanceM(mission, { lat, lon: fixes.lon[at] }) <= 50_000 &&
          (fixes.lineStarts.includes(at) || fixes.timeS[at] > fixes.timeS[at - 1]);
        expect(fixes.lat.every(isSound)).toBe(true);
      }),
      runsFor(name),
    );
  },
);

test('properly quoted cells read back as they were written', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab ",;\t\r\nї') }).map((text) => `x${text}x`);
  const table = fc.array(fc.array(cell, { minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(
      table,
      fc.constantFrom(',', ';', '\t', ' '),
      fc.constantFrom('\n', '\r\n', '\r'),
      (rows, separator, end) => {
        const text = rows
          .map((row) => row.map((value) => `"${value.replaceAll('"', '""')}"`).join(separator))
          .join(end);
        expect(Array.from(delimitedRows(text, separator), ({ cells }) => cells)).toEqual(rows);
      },
    ),
    seeded,
  );
});

test('damaged WKT is a problem, or has only sound pairs', () => {
  const wkt =
    'GEOMETRYCOLLECTION(POINT Z(1 2 3),MULTIPOINT((1 2),3 4),MULTIPOLYGON(((0 0,1 0,1 1,0 0))))';
  expect(parseWkt(wkt)).toMatchObject({
    points: [
      [1, 2, 3],
      [1, 2, 0],
      [3, 4, 0],
    ],
    problem: undefined,
  });
  fc.assert(
    fc.property(edits, (changes) => {
      const { points = [], parts = [] } = parseWkt(mutated(wkt, changes).toString('latin1')) ?? {};
      expect(
        [...points, ...parts.flat(2)].filter((pair) => pair.length < 2 || pair.some(Number.isNaN)),
      ).toEqual([]);
    }),
    { ...seeded, numRuns: 1000 },
  );
});
