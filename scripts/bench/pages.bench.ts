// A cached public page with 500 posts stored, against the same page with none.
// To compare it with another build instead, serve that and set PAGES_BASELINE_URL.
import { localePath, locales } from '@/lib/i18n/routing';
import { pagePaths } from '@/lib/site/pages';
import { waitFor } from '@/test-support/wait';
import { atMost, elapsedMs, percentile, withInstallation, type Figure } from './harness';

const POSTS = 500;
const WARM_UP_ROUNDS = 50;
const ROUNDS = 300;
const PATHS = locales.flatMap((locale) =>
  [pagePaths.home, pagePaths.riskMapping].map((page) => localePath(locale, page)),
);

const textAt = async (url: string): Promise<string> => (await fetch(url)).text();

/** The two servers take turns, so that other load on the machine falls on both alike. */
async function compare(path: string, baseline: string, site: string): Promise<Figure> {
  const before: number[] = [];
  const after: number[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    before.push(await elapsedMs(() => textAt(baseline + path)));
    after.push(await elapsedMs(() => textAt(site + path)));
  }
  const median = (times: number[]): number => percentile(times.slice(WARM_UP_ROUNDS), 0.5);
  const name = `${path}, in ${median(after).toFixed(1)} ms`;
  return atMost(name, median(after) / median(before), 1.2, '×');
}

export default function pages(): Promise<Figure[]> {
  return withInstallation((empty) =>
    withInstallation(async ({ server, post }) => {
      const body = 'We flew forty hectares of farmland before sowing.\n\n'.repeat(100);
      for (let index = 1; index <= POSTS; index++) {
        const text = { title: `Post ${index}`, summary: 'A survey.', body };
        const slug = `post-${index}`;
        await post('/site/posts', { slug, kind: 'news', published: true, en: text, uk: text });
      }
      await waitFor('the last post', async () =>
        (await textAt(`${server.url}/news`)).includes(`Post ${POSTS}`),
      );
      const baseline = process.env.PAGES_BASELINE_URL ?? empty.server.url;
      const figures: Figure[] = [];
      for (const path of PATHS) figures.push(await compare(path, baseline, server.url));
      return figures;
    }),
  );
}
