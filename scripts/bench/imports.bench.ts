import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import {
  atMost,
  elapsedMs,
  percentile,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';
import { targetList } from './target-list';

const [SMALL, LARGE] = [10_000, 100_000];
const AGAIN = 20_000;
const ROUNDS = 3;

type Answer = Record<string, unknown>;

/** Plans a mission, and returns a function that imports a file into it. */
async function importerFor(
  { fetchAsAdmin }: Installation,
  lat: number,
): Promise<(csv: string) => Promise<Answer>> {
  const post = async (address: string, body: string): Promise<Answer> =>
    (await fetchAsAdmin(`/api/v1${address}`, { method: 'POST', body })).json();
  const { id } = await post('/missions', JSON.stringify({ location: 'Benchmark', lat, lon: 37.1 }));
  return (csv) => post(`/missions/${id}/imports?filename=targets.csv`, csv);
}

async function importMs(
  installation: Installation,
  csv: string,
  rows: number,
  lat: number,
): Promise<number> {
  const send = await importerFor(installation, lat);
  return elapsedMs(async () => {
    const { detections } = await send(csv);
    if (detections !== rows) throw new Error(`${detections} of ${rows} rows were imported`);
  });
}

/** The time to import a file a second time, when every row is a repeat. */
async function againMs(installation: Installation, csv: string, lat: number): Promise<number> {
  const send = await importerFor(installation, lat);
  await send(csv);
  return elapsedMs(async () => {
    const { repeats } = await send(csv);
    if (repeats !== AGAIN) throw new Error(`${repeats} of ${AGAIN} rows were repeats`);
  });
}

/** With GDAL's defaults: one COPY into a new table, with a key and a spatial index. */
async function ogr2ogrMs({ database }: Installation, file: string, table: string): Promise<number> {
  const options = '-oo X_POSSIBLE_NAMES=longitude -oo Y_POSSIBLE_NAMES=latitude -a_srs EPSG:4326';
  const args = [
    '-f',
    'PostgreSQL',
    `PG:${database.url.replace(/^postgres:/, 'postgresql:')}`,
    file,
    '-nln',
    table,
  ];
  const ms = await elapsedMs(() =>
    promisify(execFile)('ogr2ogr', [...args, ...options.split(' ')]),
  );
  const [{ count }] = await database.query(`select count(wkb_geometry)::int from ${table}`);
  if (count !== LARGE) throw new Error(`ogr2ogr stored ${count} of ${LARGE} points`);
  return ms;
}

export default async function benchmark(): Promise<Figure[]> {
  const folder = await mkdtemp(path.join(tmpdir(), 'import-bench-'));
  const file = path.join(folder, 'targets.csv');
  return withInstallation(async (installation) => {
    await installation.database.query('create extension postgis');
    await importMs(installation, targetList(1000, 40), 1000, 40);

    const times = {
      small: [] as number[],
      large: [] as number[],
      gdal: [] as number[],
      scattered: [] as number[],
      inLine: [] as number[],
    };
    for (let round = 0; round < ROUNDS; round++) {
      const lat = 46 + round * 2;
      const csv = targetList(LARGE, lat);
      await writeFile(file, csv);
      times.small.push(await importMs(installation, targetList(SMALL, lat + 1), SMALL, lat + 1));
      times.large.push(await importMs(installation, csv, LARGE, lat));
      times.gdal.push(await ogr2ogrMs(installation, file, `targets_${round}`));
      const south = 20 + round * 2;
      const inLine = targetList(AGAIN, south).replace(/^(T-\d+),[^,]+/gm, `$1,${south}`);
      times.inLine.push(await againMs(installation, inLine, south));
      times.scattered.push(await againMs(installation, targetList(AGAIN, south + 1), south + 1));
    }

    const median = (name: keyof typeof times): number => percentile(times[name], 0.5);
    const seconds = (name: keyof typeof times): string => `${(median(name) / 1000).toFixed(2)} s`;
    return [
      { name: '10,000 rows', value: seconds('small') },
      { name: '100,000 rows', value: seconds('large') },
      { name: '100,000 rows by ogr2ogr into PostGIS', value: seconds('gdal') },
      atMost('ours over ogr2ogr', median('large') / median('gdal'), 1.3, '×'),
      // Linear growth is 1, and quadratic would be 10.
      atMost(
        'time per row, 100,000 over 10,000',
        median('large') / LARGE / (median('small') / SMALL),
        1.5,
        '×',
      ),
      { name: '20,000 rows imported again', value: seconds('scattered') },
      atMost(
        'the same on one latitude, over scattered',
        median('inLine') / median('scattered'),
        1.5,
        '×',
      ),
      atMost('peak memory', installation.peakMemoryMb(), 600, ' MB'),
    ];
  }).finally(() => rm(folder, { recursive: true }));
}
