import type { TargetPage } from '@/lib/records/schemas/target';
import { startPhone, type Phone } from '@/test-support/phone';
import { atMost, percentile, withInstallation, type Figure, type Installation } from './harness';

const [SHORT, LONG] = [200, 2000];
const OPENINGS = 7;
const IN_A_ROW = 50;

/** A mission of its own with targets about 15 m apart, all on one list. */
async function issueList(
  { fetchAsAdmin, post }: Installation,
  size: number,
  lat: number,
): Promise<string> {
  const { id } = await post('/missions', { location: `Field of ${size}`, lat, lon: 36 });
  const detections = Array.from({ length: size }, (_, index) => ({
    lat: lat + Math.floor(index / IN_A_ROW) / 7500,
    lon: 36 + (index % IN_A_ROW) / 5000,
    depthM: 0.3,
  }));
  await post(`/missions/${id}/detections`, detections);
  const targets: string[] = [];
  for (let next: string | null = ''; next !== null;) {
    const answer = await fetchAsAdmin(`/api/v1/missions/${id}/targets?limit=500&cursor=${next}`);
    const page: TargetPage = await answer.json();
    targets.push(...page.items.map((target) => target.id));
    ({ next } = page);
  }
  return (await post(`/missions/${id}/dig-lists`, { targets })).id;
}

/** From the start of the page's load, until a frame after the list's rows and map are drawn. */
async function openingMs({ page }: Phone, id: string, size: number): Promise<number> {
  await page.goto('about:blank');
  await page.goto(`/field#${id}`, { waitUntil: 'commit' });
  const drawn = await page.waitForFunction(
    (heading) =>
      document.querySelector('canvas[width]') &&
      document.body.textContent.includes(heading) &&
      performance.now(),
    `of ${size.toLocaleString('en')} left to search`,
  );
  return Number(await drawn.jsonValue());
}

export default function benchmark(): Promise<Figure[]> {
  return withInstallation(async (installation) => {
    const { server, cookie } = installation;
    const lists = [
      { size: SHORT, id: await issueList(installation, SHORT, 49), times: [] as number[] },
      { size: LONG, id: await issueList(installation, LONG, 49.5), times: [] as number[] },
    ];
    const phone = await startPhone(server.url, (context) =>
      context.setGeolocation({ latitude: 49.25, longitude: 36, accuracy: 5 }),
    );
    try {
      const [name = '', value = ''] = cookie.split(/=(.*)/);
      await phone.context.addCookies([{ name, value, url: server.url }]);
      for (const { id, size } of lists) {
        await openingMs(phone, id, size);
        await phone.page.getByText('It works without a signal.').waitFor();
      }
      phone.goOffline();
      await phone.restart();
      for (let round = 0; round < OPENINGS; round++) {
        for (const { id, size, times } of lists) times.push(await openingMs(phone, id, size));
      }
    } finally {
      await phone.stop();
    }
    const [short = NaN, long = NaN] = lists.map(({ times }) => percentile(times, 0.5));
    return [
      { name: `A list of ${SHORT} targets opens offline in`, value: `${Math.round(short)} ms` },
      { name: `A list of ${LONG} targets opens offline in`, value: `${Math.round(long)} ms` },
      atMost(`${LONG} targets against ${SHORT}`, long / short, 2, '×'),
    ];
  });
}
