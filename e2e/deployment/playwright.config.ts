import { defineConfig } from '@playwright/test';

// No browser is used: these tests install, build, start and kill the product.
export default defineConfig({
  outputDir: '../../test-results/deployment',
  // Each test has its own servers and database.
  fullyParallel: true,
  workers: 2,
  timeout: 300_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'vercel', testMatch: 'vercel.spec.ts', timeout: 1_200_000 },
    { name: 'package', testMatch: 'package.setup.ts' },
    { name: 'archive', testIgnore: 'vercel.spec.ts', dependencies: ['package'] },
  ],
});
