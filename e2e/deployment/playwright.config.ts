import { defineConfig } from '@playwright/test';

// No browser is used: these tests install, build, start and kill the product.
export default defineConfig({
  outputDir: '../../test-results',
  workers: 1,
  timeout: 300_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'package', testMatch: 'package.setup.ts' },
    { name: 'archive', testMatch: '{archive,serverless}.spec.ts', dependencies: ['package'] },
    { name: 'source', testMatch: 'source.spec.ts', timeout: 1_200_000 },
  ],
});
