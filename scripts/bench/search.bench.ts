import { atMost, elapsedMs, percentile, withInstallation, type Figure } from './harness';

const [SMALL, LARGE] = [10_000, 1_000_000];
const BATCH = 10_000;
const TIMINGS = 15;
const LISTS = ['detections', 'targets'];

/** What is typed, by what it finds. Each finds as many in the small mission as in the large one. */
const searches = {
  'one ref': 'p-0007421',
  'a word in 20 notes': 'РОЗТЯЖКА',
  nothing: 'no such text',
};
/** These find a share of all detections. The list of detections says exactly how many. */
const commonSearches = {
  'every detection’s sensor': 'magneto',
  'a word in every tenth note': 'ferrous',
};

function detection(index: number, total: number): object {
  const common = index % 10 === 0 ? `ferrous anomaly, line ${index % 977}` : undefined;
  return {
    lat: 49 + ((index * 0.754877666) % 1) * 0.05,
    lon: 37 + ((index * 0.569840291) % 1) * 0.05,
    ref: `P-${String(index).padStart(7, '0')}`,
    sensor: 'magnetometer',
    notes: index % (total / 20) === 1 ? 'Розтяжка біля стежки' : common,
  };
}

/** All the detections are in one mission. Returns the median time of each search. */
function measure(total: number): Promise<Map<string, number>> {
  return withInstallation(async ({ fetchAsAdmin, post, database }) => {
    const { id } = await post('/missions', { location: 'Benchmark', lat: 49, lon: 37 });
    for (let first = 0; first < total; first += BATCH) {
      const items = Array.from({ length: BATCH }, (_, offset) => detection(first + offset, total));
      await post(`/missions/${id}/detections`, items);
    }
    await database.query('vacuum analyze');

    const found = [1, 20, 0, total, total / 10];
    const medians = new Map<string, number>();
    for (const [index, q] of Object.values({ ...searches, ...commonSearches }).entries())
      for (const list of LISTS) {
        const search = async (): Promise<void> => {
          const path = `/api/v1/missions/${id}/${list}?q=${encodeURIComponent(q)}`;
          const page = await (await fetchAsAdmin(path)).json();
          if (page.totalIsExact !== false && page.total !== found[index])
            throw new Error(`"${q}" found ${page.total}`);
        };
        const times: number[] = [];
        for (let run = 0; run < TIMINGS; run++) times.push(await elapsedMs(search));
        medians.set(list + q, percentile(times.slice(TIMINGS / 3), 0.5));
      }
    return medians;
  });
}

export default async function benchmark(): Promise<Figure[]> {
  const [small, large] = [await measure(SMALL), await measure(LARGE)];
  return Object.entries({ ...searches, ...commonSearches }).flatMap(([name, q]) =>
    LISTS.map((list) => {
      const [before = NaN, after = NaN] = [small.get(list + q), large.get(list + q)];
      const times = `${after.toFixed(1)} ms, ${before.toFixed(1)} ms`;
      return atMost(
        `${list}: finding ${name}, 1,000,000 over 10,000 (${times})`,
        after / before,
        5,
        '×',
      );
    }),
  );
}
