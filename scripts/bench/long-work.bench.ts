import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { logOf, rectangle, seeded, walked, type Step } from '@/test-support/tracks';
import {
  atMost,
  elapsedMs,
  percentile,
  seconds,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';

// While each kind of long work runs, a team reports a finding in the same mission and a visitor opens
// the home page, over and over. Their 95th percentiles are compared with those of an idle server.

const BETWEEN_PROBES_MS = 40;
const IDLE_MS = 4000;
const CAMERA = { sensor: 'camera', swathM: 4, accuracyM: 0.5 };
const MAGNETOMETER = { sensor: 'magnetometer', swathM: 2, accuracyM: 0.2, maxHeightM: null };

/** One line of 200 m, walked at 1 m/s. */
function line(northM: number): Step[] {
  return Array.from({ length: 2000 }, (_, fix) => [fix / 10, northM, fix / 10]);
}

/** A magnetometer at 1,000 Hz, made as it is sent. A row has `bytes` bytes. */
function* denseLog(origin: Position, rows: number, bytes: number): Generator<string> {
  const random = seeded(1);
  yield 'time,lat,lon,total_nT,note\n';
  for (let start = 0; start < rows; start += 1000) {
    let text = '';
    for (let row = start; row < start + 1000; row++) {
      const [line, along] = [Math.floor(row / 100_000), (row % 100_000) / 500];
      const { lat, lon } = movedBy(origin, line % 2 ? 200 - along : along, 1.5 * line);
      const values = [1_778_486_400 + row / 1000, lat, lon, 50_000 + random()];
      const cells = values.map((value, column) => value.toFixed(column % 3 ? 9 : 3));
      text += `${`${cells},`.padEnd(bytes - 1, 'x')}\n`;
    }
    yield text;
  }
}

interface Field {
  id: string;
  origin: Position;
  targetIds: string[];
  /** Sends a log, and waits for its job however long that takes. */
  fly(log: Iterable<string>, flight?: object): Promise<void>;
}

async function planField(site: Installation, lat: number): Promise<Field> {
  const origin = { lat, lon: 37.1 };
  const { id } = await site.post('/missions', { location: 'Bench', ...origin });
  await site.post(`/missions/${id}/zones`, { geometry: rectangle(origin, 0, 0, 200, 300) });
  const crowd = Array.from({ length: 1000 }, (_, at) => movedBy(origin, at % 32, 400 + at / 32));
  await site.post(`/missions/${id}/detections`, crowd);
  const page = await (await site.fetchAsAdmin(`/api/v1/missions/${id}/targets?limit=1000`)).json();
  return {
    ...{ id, origin, targetIds: page.items.map((target: { id: string }) => target.id) },
    async fly(log, flight = CAMERA) {
      const path = `/api/v1/missions/${id}/logs?filename=a.csv&flight=${JSON.stringify(flight)}`;
      const body = Readable.toWeb(Readable.from(log, { objectMode: false }));
      await site.finished(path, { method: 'POST', body, duplex: 'half' } as RequestInit);
    },
  };
}

type Waits = Record<'finding' | 'page', number[]>;

async function waitsDuring(
  site: Installation,
  { targetIds }: Field,
  work: () => Promise<unknown>,
): Promise<[Waits, workMs: number]> {
  let isWorking = true;
  async function probe(ask: () => Promise<unknown>): Promise<number[]> {
    const times: number[] = [];
    for (; isWorking; await sleep(BETWEEN_PROBES_MS)) times.push(await elapsedMs(ask));
    return times;
  }
  function report(): Promise<unknown> {
    targetIds.push(targetIds.shift() ?? '');
    const finding = { id: randomUUID(), outcome: 'ordnance', category: 'mine' };
    return site.post(`/targets/${targetIds[0]}/findings`, finding);
  }
  const [finding, page, workMs] = await Promise.all([
    probe(report),
    probe(async () => (await fetch(site.server.url)).arrayBuffer()),
    elapsedMs(work).finally(() => (isWorking = false)),
  ]);
  return [{ finding, page }, workMs];
}

function largePhoto(shade: number): Promise<Buffer> {
  const background = { r: shade, g: 90, b: 40 };
  return sharp({ create: { width: 8000, height: 8000, channels: 3, background } })
    .jpeg({ progressive: true, chromaSubsampling: '4:4:4' })
    .toBuffer();
}

async function photoSender(site: Installation, { id }: Field): Promise<() => Promise<unknown>> {
  const photos = [await largePhoto(10), await largePhoto(100), await largePhoto(200)];
  const { items } = await (await site.fetchAsAdmin(`/api/v1/missions/${id}/detections`)).json();
  const send = (photo: Buffer): Promise<Response> =>
    site.fetchAsAdmin(`/api/v1/detections/${items[0].id}/photos`, {
      method: 'POST',
      body: new Uint8Array(photo),
    });
  return () => Promise.all(photos.map(send));
}

/** Each gets its inputs ready, and gives the work to be timed. */
const cases: Record<string, (site: Installation, field: Field) => Promise<() => Promise<unknown>>> =
  {
    async 'two zigzag logs at once'(_site, { origin, fly }) {
      const logs = [3, 3.5].map((spacingM) => logOf(origin, walked('zigzag', 20_000, spacingM)));
      return () => Promise.all(logs.map((log) => fly([log])));
    },
    async 'a noisy log, then a zigzag of 200,000'(_site, { origin, fly }) {
      const noisy = logOf(origin, walked('noisy', 20_000, 3));
      const zigzag = logOf(origin, walked('zigzag', 200_000, 3));
      return () => fly([noisy]).then(() => fly([zigzag]));
    },
    async '100 flights over one zone'(_site, { origin, fly }) {
      const logs = Array.from({ length: 100 }, (_, at) => logOf(origin, line(3 * at)));
      return async () => {
        for (const log of logs) await fly([log]);
      };
    },
    'three 64-megapixel JPEGs': photoSender,
    async 'a crowded dig sheet'(site, { id, targetIds }) {
      const list = await site.post(`/missions/${id}/dig-lists`, {
        targets: targetIds.slice(0, 500),
      });
      return async () =>
        (await site.fetchAsAdmin(`/dashboard/dig-lists/${list.id}/sheet`)).arrayBuffer();
    },
    async 'an 80 MB log'(_site, { origin, fly }) {
      const log = [...denseLog(origin, 1_200_000, 67)];
      return () => fly(log, MAGNETOMETER);
    },
  };

async function measure(name: string, prepare: (typeof cases)[string]): Promise<Figure[]> {
  return withInstallation(async (site) => {
    const field = await planField(site, 46);
    // The first request of each kind loads its code.
    await waitsDuring(site, field, () => field.fly([logOf(field.origin, line(0))]));
    const work = await prepare(site, field);
    const [idle] = await waitsDuring(site, field, () => sleep(IDLE_MS));
    const [busy, workMs] = await waitsDuring(site, field, work);
    const longest = `longest finding ${seconds(Math.max(...busy.finding))}, page ${seconds(Math.max(...busy.page))}`;
    return [
      { name, value: `${seconds(workMs)}; ${longest}` },
      ...(['finding', 'page'] as const).map((probe) =>
        atMost(
          `  a ${probe} over its idle time`,
          percentile(busy[probe], 0.95) / percentile(idle[probe], 0.95),
          10,
          '×',
        ),
      ),
      { name: '  peak memory', value: `${site.peakMemoryMb().toFixed(0)} MB` },
    ];
  });
}

/** On a server that has done nothing else. */
function memoryForPhotos(): Promise<Figure[]> {
  return withInstallation(async (site) => {
    const send = await photoSender(site, await planField(site, 46));
    await send();
    return [atMost('peak memory for those JPEGs alone', site.peakMemoryMb(), 700, ' MB')];
  });
}

function largestLog(): Promise<Figure[]> {
  return withInstallation(async (site) => {
    const { fly, origin } = await planField(site, 46);
    const ms = await elapsedMs(() => fly(denseLog(origin, 10_000_000, 100), MAGNETOMETER));
    return [
      { name: 'a log of 1 GB and 10,000,000 rows', value: seconds(ms) },
      atMost('  peak memory', site.peakMemoryMb(), 700, ' MB'),
    ];
  });
}

export default async function benchmark(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, prepare] of Object.entries(cases))
    figures.push(...(await measure(name, prepare)));
  return [...figures, ...(await memoryForPhotos()), ...(await largestLog())];
}
