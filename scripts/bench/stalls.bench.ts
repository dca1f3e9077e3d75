import { setTimeout as sleep } from 'node:timers/promises';
import {
  atMost,
  elapsedMs,
  seconds,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';
import { targetList } from './target-list';

const ROWS = 200_000;
const LON = 37.1;
const BETWEEN_PROBES_MS = 25;

async function plan({ post }: Installation, lat: number): Promise<string> {
  const { id } = await post('/missions', { location: 'Bench', lat, lon: LON });
  return `/missions/${id}`;
}

interface Waits {
  workMs: number;
  pageMs: number;
  changeMs: number;
}

/** Keeps asking for the home page, and changing a mission, for as long as `work` takes. */
async function waitsDuring(
  installation: Installation,
  distant: string,
  work: () => Promise<unknown>,
): Promise<Waits> {
  let isWorking = true;
  async function longestMs(probe: () => Promise<Response>): Promise<number> {
    let longest = 0;
    while (isWorking) {
      longest = Math.max(longest, await elapsedMs(async () => (await probe()).arrayBuffer()));
      await sleep(BETWEEN_PROBES_MS);
    }
    return longest;
  }
  const [pageMs, changeMs, workMs] = await Promise.all([
    longestMs(() => fetch(installation.server.url)),
    longestMs(() =>
      installation.fetchAsAdmin(`/api/v1${distant}`, {
        method: 'PATCH',
        body: JSON.stringify({ location: `Renamed at ${performance.now()}` }),
      }),
    ),
    elapsedMs(work).finally(() => (isWorking = false)),
  ]);
  return { workMs, pageMs, changeMs };
}

function described(name: string, { workMs, pageMs, changeMs }: Waits): Figure {
  const longest = `home page ${seconds(pageMs)}, distant change ${seconds(changeMs)}`;
  return { name, value: `${seconds(workMs)}; longest waits: ${longest}` };
}

/** 100 strips, each of whose boxes holds most of the detections. */
function diagonalZones(lat: number): string {
  const features = Array.from({ length: 100 }, (_, index) => {
    const [west, south, north] = [36.95 + index * 0.0005, lat - 0.1, lat + 0.1];
    const east = west + 0.25;
    const ring = [
      [west, south],
      [west + 0.0001, south],
      [east + 0.0001, north],
      [east, north],
      [west, south],
    ];
    return { type: 'Feature', properties: {}, geometry: { type: 'Polygon', coordinates: [ring] } };
  });
  return JSON.stringify({ type: 'FeatureCollection', features });
}

/** A ring whose corners lie by turns at two distances from its centre. */
function ring(lat: number, corners: number, inner: number, outer: number): number[][] {
  return Array.from({ length: corners + 1 }, (_, step) => {
    const [angle, reach] = [((step % corners) * 2 * Math.PI) / corners, step % 2 ? inner : outer];
    return [LON + reach * Math.cos(angle), lat + reach * Math.sin(angle)];
  });
}

function largeWork(): Promise<Figure[]> {
  return withInstallation(async (installation) => {
    const [mission, distant] = [await plan(installation, 46), await plan(installation, 49.6)];
    const during = (path: string, body: unknown): Promise<Waits> =>
      waitsDuring(installation, distant, () => installation.post(path, body));
    const addZone = (...coordinates: number[][][]): Promise<Waits> =>
      during(`${mission}/zones`, { geometry: { type: 'Polygon', coordinates } });

    // The first request of each kind loads its code.
    await during(`${await plan(installation, 40)}/imports?filename=a.csv`, targetList(1000, 40));
    const imported = await during(`${mission}/imports?filename=a.csv`, targetList(ROWS, 46));
    return [
      described('import of 200,000 rows', imported),
      atMost('home page’s wait over the import', imported.pageMs / imported.workMs, 0.1, '×'),
      atMost(
        'distant change’s wait over the import',
        imported.changeMs / imported.workMs,
        0.1,
        '×',
      ),
      described(
        'the same file again',
        await during(`${mission}/imports?filename=a.csv`, targetList(ROWS, 46)),
      ),
      described(
        '100 thin diagonal zones over those rows',
        await during(`${mission}/imports?filename=a.geojson`, diagonalZones(46)),
      ),
      described('a star of 20,000 corners', await addZone(ring(46, 20_000, 0.001, 0.02))),
      described(
        'a zone of 20,000 corners with a hole',
        await addZone(ring(46, 10_000, 0.02, 0.02), ring(46, 10_000, 0.01, 0.01)),
      ),
      { name: 'peak memory', value: `${installation.peakMemoryMb().toFixed(0)} MB` },
    ];
  });
}

/** Each file must be stored or get 429. Anything else, such as a server that died, fails the run. */
function largeFilesAtOnce(): Promise<Figure[]> {
  const widened = (csv: string): string =>
    csv.replace('date\n', 'date,notes\n').replaceAll('-03\n', `-03,${'field note '.repeat(15)}\n`);
  return withInstallation(
    async (installation) => {
      const send = async (lat: number): Promise<number> => {
        const address = `/api/v1${await plan(installation, lat)}/imports?filename=a.csv`;
        const response = await fetch(installation.server.url + address, {
          method: 'POST',
          headers: { cookie: installation.cookie },
          body: widened(targetList(ROWS, lat)),
        });
        return response.status;
      };
      const statuses = await Promise.all([40, 43, 46, 49, 52].map(send));
      const failed = statuses.filter((status) => status >= 300 && status !== 429).length;
      return [
        { name: 'five 43 MB imports at once, with a 900 MB heap', value: statuses.join(', ') },
        atMost('of those, neither stored nor 429', failed, 0, ''),
        { name: 'peak memory', value: `${installation.peakMemoryMb().toFixed(0)} MB` },
      ];
    },
    { NODE_OPTIONS: '--max-old-space-size=900' },
  );
}

export default async function benchmark(): Promise<Figure[]> {
  return [...(await largeWork()), ...(await largeFilesAtOnce())];
}
