// Lighthouse's mobile audit of every public page in both languages, beside an empty Next.js page.
// Both are plain `next build` output under `next start`, audited in one Chromium with the same flags.
// LIGHTHOUSE_RUNS (default 5) and LIGHTHOUSE_PATHS (comma-separated) shorten it while tuning.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { localePath, locales } from '@/lib/i18n/routing';
import { pagePaths } from '@/lib/site/pages';
import { withSite } from '@/scripts/with-site';
import { emptyPagePackages, withEmptyPage } from './empty-page';
import { atMost, percentile, type Figure } from './harness';
import { withSettledChromium } from './settled-chromium';

const RUNS = Number(process.env.LIGHTHOUSE_RUNS ?? 5);
// A page's two languages are audited one after the other, so that a busy spell falls on both.
const PATHS =
  process.env.LIGHTHOUSE_PATHS?.split(',') ??
  Object.values(pagePaths).flatMap((page) => locales.map((locale) => localePath(locale, page)));
const MEAN_POINTS_BEHIND = 3;
const MOST_POINTS_BEHIND = 6;
const UKRAINIAN_POINTS_BEHIND = 1;
/** Every figure is measured from the empty page's score, so that page is audited most often. */
const PAGES_PER_EMPTY_AUDIT = 5;
const OTHER_CATEGORIES = ['accessibility', 'best-practices', 'seo'];

interface Report {
  categories: Record<string, { score: number | null }>;
  audits: Record<string, { numericValue?: number }>;
}

const run = promisify(execFile);

type Audit = (url: string) => Promise<Report>;

function auditor(folder: string, port: number): Audit {
  const command = path.join(folder, 'node_modules/lighthouse/cli/index.js');
  const flags = [
    `--port=${port}`,
    '--output=json',
    '--quiet',
    '--no-enable-error-reporting',
    '--disable-full-page-screenshot',
  ];
  const once: Audit = async (url) =>
    JSON.parse(
      (await run(process.execPath, [command, url, ...flags], { maxBuffer: 2 ** 26 })).stdout,
    );
  // Chromium now and then loses a trace, which gives no score at all. A scored run is never repeated.
  return (url) =>
    once(url)
      .catch(() => once(url))
      .catch(() => once(url));
}

const score = (reports: Report[], category: string): number =>
  percentile(
    reports.map(({ categories }) => Math.round((categories[category]?.score ?? 0) * 100)),
    0.5,
  );
const metric = (reports: Report[], name: string): number[] =>
  reports.map(({ audits }) => audits[name]?.numericValue ?? NaN);
const mean = (values: number[]): number =>
  values.reduce((sum, one) => sum + one, 0) / values.length;

function performanceOf(reports: Report[]): string {
  const ms = (name: string): number => Math.round(percentile(metric(reports, name), 0.5));
  return `${score(reports, 'performance')}, LCP ${ms('largest-contentful-paint')} ms, TBT ${ms('total-blocking-time')} ms`;
}

function figuresFor(page: string, reports: Report[], least: number): Figure[] {
  const others = OTHER_CATEGORIES.map((category) => score(reports, category));
  return [
    {
      name: `${page} performance`,
      value: performanceOf(reports),
      target: `≥ ${least}`,
      holds: score(reports, 'performance') >= least,
    },
    {
      name: `${page} ${OTHER_CATEGORIES.join(', ')}`,
      value: others.join(', '),
      target: '100 each',
      holds: others.every((points) => points === 100),
    },
    atMost(
      `${page} worst layout shift`,
      Math.max(...metric(reports, 'cumulative-layout-shift')),
      0,
      '',
    ),
  ];
}

async function compare(audit: Audit, emptyUrl: string, siteUrl: string): Promise<Figure[]> {
  const empty: Report[] = [];
  const pages = PATHS.map((page) => ({ page, reports: [] as Report[] }));
  // A server's first answer for a page is its slowest, so neither side is scored on it.
  for (const url of [emptyUrl, ...PATHS.map((page) => siteUrl + page)])
    await (await fetch(url)).text();
  // Round by round, so that a busy spell on the machine falls on every page alike.
  for (let round = 0; round < RUNS; round++) {
    for (const [index, { page, reports }] of pages.entries()) {
      if (index % PAGES_PER_EMPTY_AUDIT === 0) empty.push(await audit(emptyUrl));
      reports.push(await audit(siteUrl + page));
    }
  }
  const emptyScore = score(empty, 'performance');
  const behind = pages.map(({ reports }) => emptyScore - score(reports, 'performance'));
  const meanBehind = mean(behind);
  const inUkrainian = (wanted: boolean): number[] =>
    behind.filter((_, index) => /^\/uk\b/.test(PATHS[index] ?? '') === wanted);
  const lag = mean(inUkrainian(true)) - mean(inUkrainian(false));
  return [
    { name: `empty page performance, median of ${empty.length}`, value: performanceOf(empty) },
    atMost(`points behind it, mean of ${pages.length} pages`, meanBehind, MEAN_POINTS_BEHIND, ''),
    atMost('points that Ukrainian is behind English', lag, UKRAINIAN_POINTS_BEHIND, ''),
    atMost('points behind it, worst page', Math.max(...behind), MOST_POINTS_BEHIND, ''),
    ...pages.flatMap(({ page, reports }) =>
      figuresFor(page, reports, emptyScore - MOST_POINTS_BEHIND),
    ),
  ];
}

export default async function lighthouse(): Promise<Figure[]> {
  // This version runs on Node 20 only with its own dependencies, apart from the project's lock file.
  const folder = mkdtempSync(path.join(tmpdir(), 'lighthouse-'));
  try {
    await run('npm', [
      'install',
      '--prefix',
      folder,
      '--ignore-scripts',
      '--no-audit',
      'lighthouse@12.8.2',
      ...emptyPagePackages,
    ]);
    return await withEmptyPage(folder, (emptyUrl) =>
      withSite((siteUrl) =>
        withSettledChromium(folder, (port) => compare(auditor(folder, port), emptyUrl, siteUrl)),
      ),
    );
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
