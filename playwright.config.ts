import { defineConfig } from '@playwright/test';
import { findChromium } from './test-support/chromium';

// The tests run against an existing build: `npm run build` comes first.
export default defineConfig({
  testDir: 'e2e',
  testIgnore: 'deployment/**',
  globalSetup: './e2e/support/global-setup.ts',
  // All specs share one server and one database.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: `http://localhost:${process.env.E2E_PORT ?? 3900}`,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium() },
  },
});
