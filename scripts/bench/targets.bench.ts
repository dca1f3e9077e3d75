import { movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { seededRandom } from '@/test-support/simulation/field';
import {
  atMost,
  elapsedMs,
  percentile,
  seconds,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';

const [SMALL, LARGE] = [10_000, 100_000];
const ROUNDS = 3;
const FLIGHTS = ['camera', 'thermal', 'magnetometer'];

/** One sensor's picks of things that lie about `spacingM` apart. It sees every one, up to 0.5 m off. */
function picks(corner: Position, rows: number, spacingM: number, seed: number): string {
  const sideM = spacingM * Math.sqrt(rows);
  const random = seededRandom(seed);
  const lines = Array.from({ length: rows }, (_, index) => {
    const [east, north] = [0.569840291, 0.7548776662].map(
      (step) => ((index * step) % 1) * sideM + random() - 0.5,
    );
    const { lat, lon } = movedBy(corner, east ?? 0, north ?? 0);
    return `P-${index + 1},${lat.toFixed(7)},${lon.toFixed(7)},${random().toFixed(2)},0.30,2026-04-03`;
  });
  return ['id,latitude,longitude,confidence,depth_m,date', ...lines, ''].join('\n');
}

let sites = 0;

/** The time of the last import into a new mission: one with no flight, or the third of three flights. */
async function importMs(
  { fetchAsAdmin, post, database }: Installation,
  { rows, spacingM, fused }: { rows: number; spacingM: number; fused: boolean },
): Promise<number> {
  const corner = { lat: 30 + sites++ / 2, lon: 37 };
  const { id } = await post('/missions', { location: 'Benchmark', ...corner });
  let ms = NaN;
  for (const [seed, sensor] of (fused ? FLIGHTS : [null]).entries()) {
    const settings = { sensor, swathM: 4, accuracyM: 0.35, maxHeightM: null };
    const flight = sensor ? (await post(`/missions/${id}/flights`, settings)).id : '';
    const csv = picks(corner, rows, spacingM, seed);
    // As autovacuum would between two flights; left to itself it would run during the timing.
    await database.query('vacuum analyze');
    ms = await elapsedMs(() =>
      post(`/missions/${id}/imports?filename=a.csv&flight=${flight}`, csv),
    );
  }
  const { openTargets } = await (await fetchAsAdmin(`/api/v1/missions/${id}`)).json();
  if (openTargets > 1.2 * rows) throw new Error(`${rows} things gave ${openTargets} targets`);
  return ms;
}

const cases = {
  plain: { rows: LARGE, spacingM: 10, fused: false },
  large: { rows: LARGE, spacingM: 10, fused: true },
  small: { rows: SMALL, spacingM: 10, fused: true },
  denseLarge: { rows: LARGE, spacingM: 0.7, fused: true },
  denseSmall: { rows: SMALL, spacingM: 0.7, fused: true },
};

export default async function benchmark(): Promise<Figure[]> {
  const times = new Map<string, number[]>();
  let memoryMb = 0;
  for (let round = 0; round < ROUNDS; round++) {
    await withInstallation(async (installation) => {
      await importMs(installation, cases.small);
      for (const [name, each] of Object.entries(cases))
        times.set(name, [...(times.get(name) ?? []), await importMs(installation, each)]);
      memoryMb = Math.max(memoryMb, installation.peakMemoryMb());
    });
  }
  const median = (name: keyof typeof cases): number => percentile(times.get(name) ?? [], 0.5);
  // Linear growth is 1, and quadratic would be 10.
  const growth = (large: keyof typeof cases, small: keyof typeof cases): number =>
    median(large) / LARGE / (median(small) / SMALL);
  return [
    { name: '100,000 rows with no flight', value: seconds(median('plain')) },
    { name: '100,000 rows over two earlier flights', value: seconds(median('large')) },
    { name: 'the same with picks 0.7 m apart', value: seconds(median('denseLarge')) },
    atMost('fused over plain', median('large') / median('plain'), 3, '×'),
    atMost('time per row, 100,000 over 10,000', growth('large', 'small'), 1.5, '×'),
    atMost('the same with picks 0.7 m apart', growth('denseLarge', 'denseSmall'), 1.5, '×'),
    { name: 'peak memory', value: `${Math.round(memoryMb)} MB` },
  ];
}
