import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { exportOf } from '@/test-support/exports';
import { expectPositions, first, read, refusal, second } from '@/test-support/survey-files';

const [A, B] = ['49.310412,37.105871', '49.311958,37.108243'];
const seeded = { seed: 7, numRuns: 200 };

describe('stray quotes that join rows are reported', () => {
  test.each([
    ['around a very short row', 2, ['lat,lon,notes', `${A},"a`, '49.3,37.1,"']],
    ['as ditto marks in the last column', 3, ['lat,lon,type', `${A},mine`, `${A},"`, `${B},"`]],
    ['as ditto marks in the first column', 3, ['type,lat,lon', `mine,${A}`, `",${A}`, `",${B}`]],
    ['as ditto marks on short rows', 2, ['type,lat,lon,notes', `",${A}`, `",${B}`, `x,${A},y`]],
    ['as ditto marks on equal rows', 3, ['type,lat,lon', `mine,${B}`, `",${A}`, `",${A}`]],
    ['in different columns', 2, ['type,lat,lon,notes', `a,${A},"Grad`, `shell 5",${B},`]],
    ['three to a line', 2, ['a,b,c,lat,lon,d', `x,y,z,${A},"`, `",",",${B},`]],
    [
      'beside quoted coordinates',
      2,
      ['a,b,c,lat,lon', 'x,x,x,"49.3104","37.1058",,"', '",",","49.3119","37.1082"'],
    ],
    [
      'between tabs',
      2,
      ['a\tb\tc\tlat\tlon', '\t"x\t\t49.3104\t37.1058', '"\t0.5\t5"\t49.3119\t37.1082'],
    ],
    ['into a row of the right width', 2, ['a,b,lat,lon,c', `"x,x,${A},5",",x,x`, `0.5,",${B},x`]],
    ['from the header on', 1, ['lat,lon,"notes', `${A},5"`, `${B},b`]],
    ['from a row with no position', 2, ['lat,lon,notes', ',,"', `${A},"`, `${B},b`]],
  ])('%s', async (_name, number, lines) => {
    expect(await refusal(lines.join('\r\n'))).toMatchObject({
      code: 'bad-rows',
      skipped: [{ at: { values: { number } }, reason: { phrase: 'row.swallowed' } }],
    });
  });
});

describe.each([',', ';'])('in our own export with “%s” between its cells', (separator) => {
  const exported = async (detections) => String(await exportOf('csv', { detections, separator }));

  test('ditto marks typed with a text editor are reported', async () => {
    const csv = await exported([first, second, first].map((at) => ({ ...at, notes: 'same' })));
    expect(await refusal(csv.replace('same', 'mine').replaceAll('same', '"'))).toMatchObject({
      code: 'bad-rows',
      skipped: [{ at: { values: { number: 3 } }, reason: { phrase: 'row.swallowed' } }],
    });
  });

  test('a note that quotes whole rows imports back, and other notes keep their line breaks', async () => {
    const notes = [`Copied:\n${(await exported([second, second])).slice(1).trim()}`, 'one\ntwo'];
    const csv = await exported(notes.map((text) => ({ ...first, notes: text })));
    expect((await read(csv)).detections.map((detection) => detection.notes)).toEqual(notes);
    expect(csv).toContain('"one\ntwo"');
  });
});

describe('a rightly quoted cell may hold line breaks', () => {
  test.each([
    ['before the coordinates', ['notes,lat,lon', `"a\nb",${A}`, `c,${B}`]],
    ['before other numbers', ['id,lat,lon,notes,depth,mass', `1,${A},"a\nb",0.9,0.5`, `2,${B},,,`]],
    [
      'before another position, in a table with empty columns',
      ['id,lat,lon,notes,drone_lat,drone_lon,,,', `1,${A},"a\nb",${B},,,`, `2,${B},,,,,,`],
    ],
    ['and nothing else', ['id,lat,lon,notes,depth,mass', `1,${A},"\n",0.9,0.5`, `2,${B},,,`]],
    ['in a heading', ['"Latitude\n(deg)","Longitude\n(deg)"', A, B]],
  ])('%s', async (_name, lines) => {
    expectPositions((await read(lines.join('\n'))).detections, [first, second]);
  });

  test('in an outline', async () => {
    const outline = '"POLYGON((37.1 49.3,\n37.11 49.3,\n37.11 49.31,\n37.1 49.3))"';
    expect((await read(`wkt,name\n${outline},North`)).zones).toHaveLength(1);
  });
});

describe('with the coordinates in any column', () => {
  const rowOf = (...cells) => fc.array(fc.constantFrom(...cells), { minLength: 4, maxLength: 4 });
  const tableOf = (row) =>
    fc.tuple(fc.nat(4), fc.array(row, { minLength: 2 })).map(([column, rows]) => ({
      count: rows.length,
      text: [
        ['p', 'q', 'r', 's'].toSpliced(column, 0, 'lat,lon'),
        ...rows.map((cells, index) => cells.toSpliced(column, 0, `49.3${index % 3}1,37.11`)),
      ].join('\n'),
    }));

  test('stray quotes, however many to a line, never lose a row in silence', async () => {
    const row = rowOf('', 'x', '0.5', '"', '"', '"', '"x', '5"');
    await fc.assert(
      fc.asyncProperty(tableOf(row), async ({ text, count }) => {
        let outcome;
        try {
          outcome = (await read(text)).detections.length;
        } catch {
          outcome = (await refusal(text)).code;
        }
        expect([count, 'bad-rows', 'columns-needed']).toContain(outcome);
      }),
      { ...seeded, numRuns: 600 },
    );
  });

  test('rightly quoted notes never cost a row', async () => {
    const row = rowOf('', 'x', '0.5', '"a\nb"', '"\n"', '"a, b\nc, d"', '"5""\n""x"""');
    await fc.assert(
      fc.asyncProperty(tableOf(row), async ({ text, count }) => {
        expect((await read(text)).detections).toHaveLength(count);
      }),
      seeded,
    );
  });
});
