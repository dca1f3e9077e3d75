import { gzipSync } from 'node:zlib';
import * as XLSX from '@e965/xlsx';
import { beforeAll, expect, test } from '@jest/globals';
import { toMgrs } from '@/lib/geo/grid-reference';
import { catalogues } from '@/lib/i18n/catalogues';
import { at, csvOf, listFile, recordsOf, sampleList } from '@/test-support/dig-sheets';
import { refusalOf, say } from '@/test-support/survey-files';
import { resultsQuery } from './results';
import { readResults } from './read-results';

const { id, entries } = sampleList;
const list = {
  id,
  entries,
  entryFor: (target) => entries.find(({ targetId }) => targetId === target),
};
const read = (content, query = {}) =>
  readResults(Buffer.from(content), list, resultsQuery.parse(query));
const idsOf = async (content) =>
  (await read(content)).results.map(({ finding }) => finding.id).sort();
const remarks = (all) => all.map(({ at: where, reason }) => `${say(where)}: ${say(reason)}`);
const one = async (record, query) => {
  const { results, skipped, warnings } = await read(csvOf([{ ...printed[0], ...record }]), query);
  return {
    ...results[0]?.finding,
    target: results[0]?.target,
    skipped: remarks(skipped),
    warnings: remarks(warnings),
  };
};

let printed, filled;
beforeAll(async () => {
  printed = recordsOf(await listFile('csv'));
  const details = {
    category: 'Mine',
    model: 'ТМ-62М',
    condition: 'Not armed',
    depth_m: '0.25',
    found_lat: '49.3100051',
    found_lon: '37.110004',
    whole_radius_searched: 'yes',
    found_by: 'Група 2',
    found_on_utc: '2026-04-30 14:05:31',
    note: 'Іржава, "під" корінням;\nдругий рядок',
  };
  filled = [
    { ...printed[0], outcome: 'removed', ...details },
    { ...printed[1], outcome: 'scrap' },
    { ...printed[1], outcome: 'scrap' },
    printed[2],
  ];
});

function workbook(rows, bookType) {
  const book = XLSX.utils.book_new();
  XLSX.utils.book_append_sheet(book, XLSX.utils.aoa_to_sheet(rows), 'Sheet1');
  return XLSX.write(book, { type: 'buffer', bookType });
}

test('a filled sheet gives each finding as it was stated, and two equal rows are two items', async () => {
  const { results, blank, skipped, warnings } = await read(csvOf(filled));
  expect({ blank, skipped, warnings }).toEqual({ blank: 1, skipped: [], warnings: [] });
  expect(results[0]).toMatchObject({
    target: 'T-00011',
    finding: {
      listId: 'L-007',
      outcome: 'removed',
      category: 'mine',
      model: 'ТМ-62М',
      condition: 'unarmed',
      depthM: 0.25,
      lat: 49.310005,
      lon: 37.110004,
      wholeRadius: true,
      by: 'Група 2',
      at: '2026-04-30T14:05:00.000Z',
      note: 'Іржава, "під" корінням; другий рядок',
    },
  });
  expect(results[1].finding).toMatchObject({
    lat: null,
    depthM: null,
    model: null,
    by: null,
    at: null,
  });
  expect(new Set(results.map(({ finding }) => finding.id)).size).toBe(3);
});

test('a row’s id never changes, so that a sheet sent before an upgrade is still a repeat', async () => {
  expect(await idsOf('target,outcome\nT-00011,scrap')).toEqual([
    '84e9810d-30c4-81ad-a2fe-134fb5dacbbe',
  ]);
});

const withCommas = (record) =>
  Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, value.replace(/^(\d+)\.(\d+)$/, '$1,$2')]),
  );
const asNumbers = (records) => [
  Object.keys(records[0]),
  ...records.map((record) =>
    Object.values(record).map((value) => (/^[\d.]+$/.test(value) ? Number(value) : value || null)),
  ),
];
const dated = (date) => [{ ...filled[0], found_on_utc: date }, ...filled.slice(1)];
function inUkrainian() {
  const { en, uk } = catalogues;
  const names = new Map(
    Object.entries(en.digSheets.columns).map(([key, name]) => [
      name,
      uk.digSheets.columns[key].toUpperCase(),
    ]),
  );
  const words = {
    removed: 'ВИЛУЧЕНО',
    scrap: 'бруxт ',
    yes: 'Так',
    Mine: 'міна',
    'Not armed': 'не зведений',
  };
  return filled.map((record) =>
    Object.fromEntries(
      Object.entries(record).map(([name, value]) => [
        names.get(name),
        words[value] ?? value.replace(/^T-000/, 'т'),
      ]),
    ),
  );
}

test.each([
  ['sorted', () => csvOf(filled.toReversed())],
  [
    'with its blank row deleted and a title added',
    () => `Results, team 2\n\n${csvOf(filled.slice(0, 3))}\n\nSigned`,
  ],
  ['sorted with its header', () => csvOf(filled).split('\r\n').reverse().join('\r\n')],
  ['with semicolons and decimal commas', () => csvOf(filled.map(withCommas), ';')],
  ['as Unicode text', () => Buffer.from(`\ufeff${csvOf(filled, '\t')}`, 'utf16le')],
  ['in Ukrainian capitals', () => csvOf(inUkrainian(), ';')],
  ['with a short date', () => csvOf(dated('30.04.26 14:05'))],
  ['with an American date', () => csvOf(dated('4/30/26 2:05 PM'))],
  ['with a date as a count of days', () => workbook(asNumbers(dated('46142.58716')), 'xlsx')],
  ['as XLS', () => workbook(asNumbers(filled), 'biff8')],
  ['as ODS', () => workbook(asNumbers(filled), 'ods')],
  ['as JSON, gzipped', () => gzipSync(JSON.stringify(filled))],
])('the same sheet %s gives the same findings', async (_how, save) => {
  expect(await idsOf(save())).toEqual(await idsOf(csvOf(filled)));
});

test.each(['en', 'uk'])(
  'the untouched %s workbook holds no result, and nothing to complain of',
  async (locale) => {
    expect(await read(await listFile('xlsx', { locale }))).toMatchObject({
      results: [],
      blank: 3,
      skipped: [],
      warnings: [],
    });
  },
);

test.each([' ', '-', '—'])(
  '“%s” is a blank, and details beside it are pointed out',
  async (outcome) => {
    expect(await one({ outcome, note: 'TM-62' })).toMatchObject({
      target: undefined,
      skipped: [],
      warnings: [expect.stringContaining('Row 2 (T-00011): It has details but no outcome')],
    });
  },
);

test.each([
  [{ outcome: 'clear' }, '“clear” is not an outcome'],
  [{ outcome: 'scrap?' }, '“scrap?” is not an outcome'],
  [{ outcome: 'not removed' }, '“not removed” is not an outcome'],
  [{ target: 'T-00099' }, '“T-00099” is not a target on L-007'],
  [{ target: '11' }, '“11” is not a target on L-007'],
  [{ list: 'L-008' }, 'It belongs to list L-008'],
  [{ found_lat: '49.31001' }, 'could not be read as a position'],
  [{ found_lat: '49.31', found_lon: '37.11' }, 'too coarse'],
  [{ found_lat: '49.31001', found_lon: '37.11001', found_mgrs: toMgrs(at(100, 0)) }, 'm apart'],
  [{ target: '', lat: '', lon: '', mgrs: '' }, 'neither a target nor a position'],
  [{ target: '', outcome: '', found_mgrs: toMgrs(at(100, 0)) }, 'no target and no outcome'],
  [{ target: '', outcome: 'scrap', found_mgrs: toMgrs(at(100, 0)) }, 'can only be ordnance'],
])('a row with %j is named, and gives no finding', async (record, reason) => {
  expect(await one({ outcome: 'removed', ...record })).toMatchObject({
    target: undefined,
    skipped: [expect.stringContaining(reason)],
  });
});

test('an unknown word can be explained', async () => {
  expect([...(await read('target;outcome\nT-00011;Junk')).unknownOutcomes]).toEqual(['junk']);
  expect(await one({ outcome: 'Junk' }, { outcomes: '{"junk": "scrap"}' })).toMatchObject({
    outcome: 'scrap',
  });
});

test('the target’s printed position is never where the item lay', async () => {
  const { lat, lon, mgrs } = printed[1];
  const row = { ...printed[1], outcome: 'ordnance' };
  const copy = [expect.stringContaining('is a copy')];
  expect(await one(row)).toMatchObject({ lat: null, warnings: [] });
  expect(await one({ ...row, found_mgrs: mgrs })).toMatchObject({ lat: null, warnings: copy });
  expect(await one({ ...row, found_lat: lat, found_lon: lon })).toMatchObject({
    lat: null,
    warnings: copy,
  });
  expect(await one({ ...row, lat: '49.31030' })).toMatchObject({
    lat: null,
    warnings: [expect.stringContaining('by 33 m')],
  });
  expect((await one({ ...row, target: '' })).skipped).toEqual([
    expect.stringContaining('printed for T-00012'),
  ]);
});

test('a row with a position and no target is an item that was on no list', async () => {
  const empty = { target: '', outcome: 'ordnance', mgrs: '', lat: '', lon: '' };
  for (const place of [
    { lat: '49,31052', lon: '37,11071' },
    { found_mgrs: '49.31052, 37.11071' },
    {
      ...printed[0],
      ...{ target: '', outcome: 'ordnance' },
      found_lat: '49.31052',
      found_lon: '37.11071',
    },
  ])
    expect(await one({ ...empty, ...place })).toMatchObject({
      target: null,
      lat: 49.31052,
      lon: 37.11071,
    });
});

test('a detail that cannot be read is kept in the note', async () => {
  const finding = await one({
    outcome: 'removed',
    depth_m: '30',
    category: 'big',
    whole_radius_searched: 'half',
    note: 'wet',
  });
  expect(finding).toMatchObject({
    depthM: null,
    category: null,
    wholeRadius: false,
    note: 'wet\nwhole_radius_searched: half\ncategory: big\ndepth_m: 30',
  });
  expect(finding.warnings).toHaveLength(3);
  expect(await one({ outcome: 'removed', depth_m: '30 cm' })).toMatchObject({ depthM: 0.3 });
});

test('a date with two readings is asked about', async () => {
  const record = { outcome: 'scrap', found_on_utc: '03/04/2026' };
  expect(await refusalOf(one(record))).toMatchObject({
    code: 'date-order-needed',
    date: '03/04/2026',
  });
  expect(await one(record, { dateOrder: 'day' })).toMatchObject({ at: '2026-04-03T00:00:00.000Z' });
});

test('unknown headings are asked about, and a column that is not read is named', async () => {
  const sheet = 'Team 2\nPoint;What;Grid\nT-00011;scrap;x\nT-00012;nothing;';
  expect(await refusalOf(read(sheet))).toMatchObject({
    code: 'columns-needed',
    columns: ['Point', 'What', 'Grid'],
  });
  const { results, warnings } = await read(sheet, { targetColumn: 'point', outcomeColumn: 'What' });
  expect(results).toHaveLength(2);
  expect(remarks(warnings)).toEqual(['Row 2: These columns were not read: Grid.']);
});

test('rows that stray quotes or a decimal comma have run together are named', async () => {
  const ditto = await read('target,outcome,note\nT-00011,scrap,"\nT-00012,ordnance,"\n');
  expect(remarks(ditto.skipped)).toEqual([expect.stringContaining('A quotation mark opens here')]);
  const split = await read('target,outcome,depth_m\nT-00011,scrap,0,3');
  expect(remarks(split.skipped)).toEqual([
    expect.stringContaining('more cells than there are headings'),
  ]);
});

test.each(['gpx', 'kml'])(
  'a list’s %s is refused, since it has no place for results',
  async (format) => {
    expect((await refusalOf(read(await listFile(format)))).message).toContain(
      'holds no table of results',
    );
  },
);
