import {
  atMost,
  elapsedMs,
  percentile,
  seconds,
  withInstallation,
  type Figure,
  type Installation,
} from './harness';
import { targetList } from './target-list';

const [SMALL, LARGE] = [10_000, 100_000];
const ROUNDS = 3;

/** Fills a mission, and returns a function that issues a pack of it and downloads that. */
async function missionOf(
  { fetchAsAdmin, post, database }: Installation,
  rows: number,
  lat: number,
): Promise<() => Promise<number>> {
  const { id } = await post('/missions', { location: 'Benchmark', lat, lon: 37.1 });
  const { detections } = await post(
    `/missions/${id}/imports?filename=a.csv`,
    targetList(rows, lat),
  );
  if (detections !== rows) throw new Error(`${detections} of ${rows} rows were imported`);
  await database.query('vacuum analyze');
  return async () => {
    const pack = await post(`/missions/${id}/packs`);
    const { size } = await (await fetchAsAdmin(`/api/v1/packs/${pack.id}/download`)).blob();
    if (size !== pack.sizeBytes) throw new Error(`${size} of ${pack.sizeBytes} bytes arrived`);
    return size;
  };
}

export default function benchmark(): Promise<Figure[]> {
  return withInstallation(async (installation) => {
    const small = await missionOf(installation, SMALL, 46);
    const large = await missionOf(installation, LARGE, 48);
    await small();
    const times = { small: [] as number[], large: [] as number[] };
    let bytes = 0;
    for (let round = 0; round < ROUNDS; round++) {
      times.small.push(await elapsedMs(small));
      times.large.push(await elapsedMs(async () => (bytes = await large())));
    }
    const [smallMs, largeMs] = [percentile(times.small, 0.5), percentile(times.large, 0.5)];
    return [
      { name: 'a pack of 10,000 detections', value: seconds(smallMs) },
      { name: 'a pack of 100,000', value: `${seconds(largeMs)}, ${(bytes / 1e6).toFixed(1)} MB` },
      atMost('100,000 over 10,000', largeMs / smallMs, 12, '×'),
      atMost('peak memory, with the imports', installation.peakMemoryMb(), 600, ' MB'),
    ];
  });
}
