import { defineConfig } from 'cypress';

export default defineConfig({
  e2e: { baseUrl: 'http://localhost:3000', supportFile: false },
  viewportWidth: 1440,
  viewportHeight: 900,
  defaultCommandTimeout: 20_000,
  blockHosts: ['tile.openstreetmap.org'],
});
