import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { expect, test } from '@jest/globals';
import { strFromU8, unzipSync } from 'fflate';
import { distanceM } from '@/lib/geo/geodesic';
import { at, entryAt, listFile, recordsOf, sampleList } from '@/test-support/dig-sheets';
import { hasGdal } from '@/test-support/survey-files';

async function textOf(format, options) {
  const file = await listFile(format, options);
  if (format !== 'xlsx') return String(file);
  return Object.values(unzipSync(file))
    .map((part) => strFromU8(part))
    .join('');
}

test('the CSV has one row for each target, with empty result columns', async () => {
  const rows = recordsOf(await listFile('csv'));
  expect(rows.map(({ target, outcome }) => [target, outcome])).toEqual([
    ['T-00011', ''],
    ['T-00012', ''],
    ['T-00013', ''],
  ]);
  expect(rows[0]).toMatchObject({
    list: 'L-007',
    lat: '49.31',
    search_radius_m: '1.6',
    expected_depth_m: '0.15',
    amplitude_nt: '110',
    expected_moment_am2: '0.52',
    depth_m: '',
    keep_clear_of:
      'Open hazard 12 m at 000° (49.310112 37.110000) CONFIRMED radius 2 m / Gap 20 m at 090°',
  });
  expect(rows[1].keep_clear_of).toBe('');
  expect(rows[2].keep_clear_of).toBe('Ground not surveyed under the target');
});

test('a Ukrainian CSV keeps the headings that programs look for', async () => {
  const [row] = recordsOf(await listFile('csv', { locale: 'uk' }));
  expect(row).toMatchObject({ target: 'T-00011', outcome: '', expected_type: 'Міна: TM-62M' });
});

test.each(['csv', 'xlsx', 'gpx', 'kml'])(
  '%s shows the mark and all that must not be walked into',
  async (format) => {
    const text = await textOf(format);
    for (const part of [
      /May be more than one item/,
      /49\.310112/,
      /CONFIRMED radius 2 m/,
      /Gap/,
      /not surveyed/i,
    ])
      expect(text).toMatch(part);
  },
);

test.each(['csv', 'xlsx', 'gpx', 'kml'])(
  '%s tells a team to keep clear of the list’s own open targets, and always of live ordnance',
  async (format) => {
    const entries = Array.from({ length: 10 }, (_, n) => entryAt(n + 1, at(0, 4.05 * n)));
    entries[1].now.status = 'REMOVED';
    entries[9].findings = [{ stands: true }];
    const text = await textOf(format, { list: { ...sampleList, entries, neighbours: [] } });
    expect(text).toMatch(/Target T-00003 8(\.\d)? m at 000°/);
    expect(text).toContain('Target T-00010 36 m at 000° LIVE ORDNANCE');
    expect(text).not.toContain('Target T-00002');
  },
);

test('in a crowd every neighbour is still named by some target', async () => {
  const neighbours = Array.from({ length: 40 }, (_, n) => ({
    ...at(n, 10),
    searchRadiusM: 1,
    status: 'UNREVIEWED',
  }));
  const nearWhereItMoved = { ...at(0, -70), searchRadiusM: 1, status: 'CONFIRMED' };
  const entries = [entryAt(1, at(0, 0)), entryAt(2, at(39, 0))];
  const list = { ...sampleList, entries, neighbours: [...neighbours, nearWhereItMoved] };
  const text = await textOf('csv', { list });
  const missing = list.neighbours.filter(
    ({ lat, lon }) => !text.includes(`${lat.toFixed(6)} ${lon.toFixed(6)}`),
  );
  expect(missing).toEqual([]);
  expect(text).toContain('and 20 more within 50 m');
});

test('a target that has changed, or holds live ordnance, says so', async () => {
  const now = {
    ...at(5, 0),
    id: 'T-00001',
    searchRadiusM: 3,
    status: 'CONFIRMED',
    mayBeSeveral: true,
  };
  const entries = [entryAt(1, at(0, 0), { now, changes: ['moved'], findings: [{ stands: true }] })];
  const [{ warning }] = recordsOf(await listFile('csv', { list: { ...sampleList, entries } }));
  expect(warning).toMatch(
    /^Ordnance was found here.*more than one item.*Changed.*37U .* radius 3 m$/,
  );
});

test.each([
  ['en', 'removed,ordnance,scrap,seed,nothing,inaccessible'],
  ['uk', 'вилучено,боєприпас,брухт,контрольний предмет,нічого,недоступно'],
])('the %s workbook has drop-downs that Excel accepts', async (locale, outcomes) => {
  const text = await textOf('xlsx', { locale });
  const lists = Array.from(text.matchAll(/<formula1>"(.*?)"</g), ([, list]) => list);
  expect(text).toContain(`sqref="N2:N1048576"><formula1>"${outcomes}"`);
  expect(lists.map((list) => list.split(',').length)).toEqual([6, 2, 8, 4]);
  expect(lists.filter((list) => list.length > 255)).toEqual([]);
});

test('GPX names fit a handheld and differ, also between lists', async () => {
  const namesOf = async (list) =>
    Array.from(
      (await textOf('gpx', { list, locale: 'uk' })).matchAll(/<(?:wpt [^>]*|trk)><name>(.*?)</g),
      ([, name]) => name,
    );
  expect(await namesOf(sampleList)).toEqual([
    'T-00011',
    'T-00012',
    'T-00013',
    'NOGO7-1',
    'GAP7-1',
    'EXCL7-1',
  ]);
  expect((await namesOf({ ...sampleList, id: 'L-008' })).slice(3)).toEqual([
    'NOGO8-1',
    'GAP8-1',
    'EXCL8-1',
  ]);
});

test('a model’s name stays text in a KML balloon', async () => {
  expect(await textOf('kml')).toContain('&amp;lt;b&amp;gt;');
});

(hasGdal ? test : test.skip)(
  'GDAL opens every file, and finds the search circle round its target',
  async () => {
    const folder = mkdtempSync(`${tmpdir()}/dig-list-`);
    const features = async (format, layer) => {
      writeFileSync(`${folder}/list.${format}`, await listFile(format));
      const json = execFileSync('ogr2ogr', [
        '-f',
        'GeoJSON',
        '/vsistdout/',
        `${folder}/list.${format}`,
        layer,
      ]);
      return JSON.parse(String(json)).features;
    };
    try {
      expect(await features('csv', 'list')).toHaveLength(3);
      expect(await features('xlsx', 'L-007')).toHaveLength(3);
      expect((await features('gpx', 'waypoints')).map(({ properties }) => properties.type)).toEqual(
        ['dig', 'dig', 'dig', 'keep-clear'],
      );
      expect(await features('kml', 'Keep clear: not to be dug')).toHaveLength(4);
      const [circle] = await features('kml', 'Search circles');
      for (const [lon, lat] of circle.geometry.coordinates[0])
        expect(distanceM({ lat, lon }, at(0, 0))).toBeCloseTo(1.52, 1);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
);
