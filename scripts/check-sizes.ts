// Holds each public page's first-load JavaScript to its budget, on an existing build.
import { gzipSync } from 'node:zlib';
import { chromium, type Browser } from '@playwright/test';
import { localePath, locales } from '@/lib/i18n/routing';
import { postPath } from '@/lib/site/news/terms';
import { pageNames, pagePaths, type PageName } from '@/lib/site/pages';
import { findHeadlessChromium } from '@/test-support/chromium';
import { postJson } from '@/test-support/server';
import { startSite } from '@/test-support/site';

/** Gzipped scripts of an empty page on Next.js 16.5.3. */
const EMPTY_PAGE_BYTES = 137_357;

const budgetOf = (page: PageName): number =>
  ['contact', 'login', 'requestSurvey'].includes(page) ? 1.08 : 1.05;

/** Every script that Chromium fetches until the network is idle, each gzipped by itself. */
async function scriptBytes(browser: Browser, url: string): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const bodies: Promise<Buffer>[] = [];
  await page.route(
    ({ hostname }) => hostname !== 'localhost',
    (route) => route.abort(),
  );
  page.on('response', (response) => {
    if (response.request().resourceType() === 'script') bodies.push(response.body());
  });
  const response = await page.goto(url, { waitUntil: 'networkidle' });
  if (!response?.ok() || bodies.length === 0) throw new Error(`${url} did not load.`);
  const scripts = await Promise.all(bodies);
  await page.close();
  return scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
}

const text = { title: 'A post', summary: 'For measuring.', body: '## Heading\n\nSome *text*.' };
const post = { slug: 'measured', kind: 'news', published: true, en: text, uk: text };
const budgets = [
  ...pageNames.map((page) => [pagePaths[page], budgetOf(page)] as const),
  [postPath(post.slug), budgetOf('news')] as const,
];

const { url: origin, cookie, stop } = await startSite({ embedded: true });
try {
  await postJson(`${origin}/api/v1/site/posts`, post, { cookie });
  const browser = await chromium.launch({ executablePath: findHeadlessChromium() });
  try {
    for (const locale of locales) {
      for (const [page, budget] of budgets) {
        const path = localePath(locale, page);
        const bytes = await scriptBytes(browser, origin + path);
        const ratio = bytes / EMPTY_PAGE_BYTES;
        const holds = ratio <= budget;
        if (!holds) process.exitCode = 1;
        console.log(
          `${holds ? 'ok  ' : 'OVER'} ${path.padEnd(30)} ${bytes} B  ${ratio.toFixed(3)}× (≤ ${budget}×)`,
        );
      }
    }
  } finally {
    await browser.close();
  }
} finally {
  await stop();
}
