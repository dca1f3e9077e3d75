import { circleShape } from '@/lib/geo/shape';
import type { Position } from '@/lib/geo/position';
import {
  atMost,
  elapsedMs,
  percentile,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';

const MISSIONS = 10;
const BATCH = 10_000;
const TIMINGS = 60;
/** Each mission's detections fill a square about 5 km across, and overlap their neighbours' latitudes. */
const SPAN_DEG = 0.05;

const centreOf = (mission: number): Position => ({
  lat: 49 + mission / 50,
  lon: 37 + mission / 10,
});

/** Evenly spread and the same in every run: the R2 low-discrepancy sequence. */
function positionOf(mission: number, index: number): Position {
  const { lat, lon } = centreOf(mission);
  return {
    lat: lat + (((index * 0.754877666) % 1) - 0.5) * SPAN_DEG,
    lon: lon + (((index * 0.569840291) % 1) - 0.5) * SPAN_DEG,
  };
}

async function seed({ fetchAsAdmin, database }: Installation, perMission: number): Promise<string> {
  const post = async (path: string, body: unknown): Promise<{ id: string }> =>
    (await fetchAsAdmin(`/api/v1${path}`, { method: 'POST', body: JSON.stringify(body) })).json();
  let id = '';
  for (let mission = 0; mission < MISSIONS; mission++) {
    ({ id } = await post('/missions', { location: `Field ${mission}`, ...centreOf(mission) }));
    for (let zone = 0; zone < 5; zone++)
      await post(`/missions/${id}/zones`, {
        geometry: circleShape(positionOf(mission, zone + 1), 300),
      });
    for (let first = 0; first < perMission; first += BATCH) {
      const items = Array.from({ length: Math.min(BATCH, perMission) }, (_, offset) => ({
        ...positionOf(mission, first + offset),
        ref: `T-${first + offset}`,
        depthM: 0.3,
        amplitude_nT: 41.75,
      }));
      await post(`/missions/${id}/detections`, items);
    }
  }
  // As autovacuum would within a minute; left to itself it would run during the timings.
  await database.query('vacuum analyze');
  return id;
}

async function medianMs({ fetchAsAdmin }: Installation, path: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < TIMINGS; run++)
    times.push(await elapsedMs(async () => (await fetchAsAdmin(path)).text()));
  return percentile(times.slice(TIMINGS / 3), 0.5);
}

/** Zooms from the whole mission to a few metres, and checks each view against a plain count. */
async function mapViews(
  { fetchAsAdmin }: Installation,
  id: string,
  perMission: number,
): Promise<{ largestKb: number; unaccounted: number }> {
  const { lat, lon } = centreOf(MISSIONS - 1);
  const all = Array.from({ length: perMission }, (_, index) => positionOf(MISSIONS - 1, index));
  let [largestKb, unaccounted] = [0, 0];
  for (let reach = 1; reach > 1e-4; reach /= 1.15) {
    const [south, west, north, east] = [lat - reach, lon - reach, lat + reach, lon + reach];
    const text = await (
      await fetchAsAdmin(
        `/api/v1/missions/${id}/target-map?south=${south}&west=${west}&north=${north}&east=${east}`,
      )
    ).text();
    const { points, cells } = JSON.parse(text) as { points: unknown[]; cells: { count: number }[] };
    const inside = all.filter(
      (each) => each.lat >= south && each.lat <= north && each.lon >= west && each.lon <= east,
    ).length;
    unaccounted += Math.abs(cells.reduce((sum, { count }) => sum + count, points.length) - inside);
    largestKb = Math.max(largestKb, Buffer.byteLength(text) / 1000);
  }
  return { largestKb, unaccounted };
}

interface Measured {
  times: [name: string, ms: number][];
  largestKb: number;
  unaccounted: number;
  memoryMb: number;
}

function measure(perMission: number): Promise<Measured> {
  return withInstallation(async (installation) => {
    const id = await seed(installation, perMission);
    const halfway = (MISSIONS - 0.5) * perMission;
    const paths = {
      '/dashboard': '/dashboard',
      'mission page': `/dashboard/missions/${id}`,
      'table page from the API': `/api/v1/missions/${id}/detections?cursor=${halfway}`,
      'ranked list from the API': `/api/v1/missions/${id}/targets`,
      poll: '/api/v1/revision',
    };
    const times: Measured['times'] = [];
    for (const [name, path] of Object.entries(paths))
      times.push([name, await medianMs(installation, path)]);
    return {
      times,
      ...(await mapViews(installation, id, perMission)),
      memoryMb: installation.peakMemoryMb(),
    };
  });
}

export default async function benchmark(): Promise<Figure[]> {
  const small = await measure(1000);
  const large = await measure(100_000);
  const ratios = large.times.map(([name, ms], index) => {
    const before = small.times[index]?.[1] ?? NaN;
    return atMost(
      `${name}, 1,000,000 over 10,000 (${ms.toFixed(1)} ms, ${before.toFixed(1)} ms)`,
      ms / before,
      name === '/dashboard' ? 1.5 : /mission page|ranked list/.test(name) ? 2 : 3,
      '×',
    );
  });
  return [
    ...ratios,
    atMost('largest map view', Math.max(small.largestKb, large.largestKb), 200, ' kB'),
    atMost('targets that a map view missed', small.unaccounted + large.unaccounted, 0, ''),
    atMost('peak memory, loading included', large.memoryMb, 500, ' MB'),
  ];
}
