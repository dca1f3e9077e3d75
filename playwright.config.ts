import { defineConfig } from '@playwright/test';
import { findHeadlessChromium, NO_GRAPHICS_CARD } from './test-support/chromium';

// Each worker reads this file again, and takes the site that the global setup started for it.
const { E2E_SITES = '[]', TEST_PARALLEL_INDEX } = process.env;
Object.assign(process.env, JSON.parse(E2E_SITES)[Number(TEST_PARALLEL_INDEX)]);

// The tests run against an existing build: `npm run build` comes first.
export default defineConfig({
  testDir: 'e2e',
  testIgnore: 'deployment/**',
  // A run empties this folder, and the deployment tests may be running beside it.
  outputDir: 'test-results/browser',
  globalSetup: './e2e/support/global-setup.ts',
  // A worker's specs share its server and database. `--workers=2` starts two of each.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: process.env.E2E_URL,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    // Without a graphics card, the radar's sweep and every spinner are drawn by the processor.
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: {
      executablePath: findHeadlessChromium(),
      args: [
        // No other host can be reached. Blocking them by `route` would turn the browser's cache off.
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost',
        '--no-proxy-server',
        ...NO_GRAPHICS_CARD,
        // A page lives for seconds: too short to repay optimising its code, or collecting garbage often.
        '--js-flags=--max-opt=1 --min-semi-space-size=32',
      ],
    },
  },
});
