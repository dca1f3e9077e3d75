// Lighthouse's mobile audit of the public pages, beside an empty Next.js page in the same run.
// LIGHTHOUSE_RUNS (default 5) and LIGHTHOUSE_PATHS (comma-separated) shorten it while tuning.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { pagePaths } from '@/lib/site/pages';
import { withSite } from '@/scripts/with-site';
import { findChromium } from '@/test-support/chromium';
import { emptyPagePackages, withEmptyPage } from './empty-page';
import { atMost, percentile, type Figure } from './harness';

const RUNS = Number(process.env.LIGHTHOUSE_RUNS ?? 5);
const PATHS = process.env.LIGHTHOUSE_PATHS?.split(',') ?? [...Object.values(pagePaths), '/uk'];
const POINTS_BEHIND = 3;
const OTHER_CATEGORIES = ['accessibility', 'best-practices', 'seo'];
const CHROME_FLAGS =
  '--headless --no-sandbox --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE localhost"';

interface Report {
  categories: Record<string, { score: number | null }>;
  audits: Record<string, { numericValue?: number }>;
}

const run = promisify(execFile);

async function auditOnce(folder: string, url: string): Promise<Report> {
  const command = path.join(folder, 'node_modules/lighthouse/cli/index.js');
  const flags = [
    '--output=json',
    '--quiet',
    '--no-enable-error-reporting',
    '--disable-full-page-screenshot',
  ];
  const { stdout } = await run(
    process.execPath,
    [command, url, ...flags, `--chrome-flags=${CHROME_FLAGS}`],
    {
      env: { ...process.env, CHROME_PATH: findChromium() },
      maxBuffer: 2 ** 26,
    },
  );
  return JSON.parse(stdout);
}

/** Chromium now and then loses a trace, which gives no score at all. A scored run is never repeated. */
function audit(folder: string, url: string): Promise<Report> {
  return auditOnce(folder, url).catch(() => auditOnce(folder, url));
}

const score = (reports: Report[], category: string): number =>
  percentile(
    reports.map(({ categories }) => Math.round((categories[category]?.score ?? 0) * 100)),
    0.5,
  );
const metric = (reports: Report[], name: string): number[] =>
  reports.map(({ audits }) => audits[name]?.numericValue ?? NaN);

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

async function compare(folder: string, emptyUrl: string, siteUrl: string): Promise<Figure[]> {
  const empty: Report[] = [];
  const pages = PATHS.map((page) => ({ page, reports: [] as Report[] }));
  // Round by round, so that a busy spell on the machine falls on every page alike.
  for (let round = 0; round < RUNS; round++) {
    empty.push(await audit(folder, emptyUrl));
    for (const { page, reports } of pages) reports.push(await audit(folder, siteUrl + page));
  }
  const least = score(empty, 'performance') - POINTS_BEHIND;
  return [
    { name: `empty page performance, median of ${RUNS}`, value: performanceOf(empty) },
    ...pages.flatMap(({ page, reports }) => figuresFor(page, reports, least)),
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
      withSite((siteUrl) => compare(folder, emptyUrl, siteUrl)),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}
