import { test as base, expect, type BrowserContext, type Page } from '@playwright/test';
import { watchRequests } from './settled';

export { expect };
export * from './checks';
export * from './mailbox';
export * from './refresh';
export { settled } from './settled';
export * from './sign-in';

interface Guard {
  /** Requests to other hosts, such as those for map tiles. playwright.config.ts has them fail. */
  blocked: string[];
  /** Lets through console errors that the test causes on purpose. */
  allow(pattern: RegExp): void;
  watch(context: BrowserContext): void;
}

const isOutside = (url: URL) => url.protocol.startsWith('http') && url.hostname !== 'localhost';

/** Every test notes its requests to other hosts, and fails on a console error that it did not allow. */
export const test = base.extend<{ guard: Guard; otherPage: Page }>({
  guard: [
    async ({ context }, provide) => {
      const errors: string[] = [];
      const allowed: RegExp[] = [];
      const blocked: string[] = [];
      function watch(watched: BrowserContext) {
        watched.pages().forEach(watchRequests);
        watched.on('page', watchRequests);
        watched.on('request', (request) => {
          if (isOutside(new URL(request.url()))) blocked.push(request.url());
        });
        watched.on('weberror', (error) => errors.push(String(error.error())));
        watched.on('console', (message) => {
          const { url } = message.location();
          if (message.type() !== 'error' || blocked.includes(url)) return;
          errors.push(`${message.text()} (${url})`);
        });
      }
      watch(context);
      await provide({ blocked, allow: (pattern) => allowed.push(pattern), watch });
      const unexpected = errors.filter((text) => !allowed.some((pattern) => pattern.test(text)));
      expect(unexpected, 'console errors').toEqual([]);
    },
    { auto: true },
  ],
  /** A second person's browser, with cookies of its own. */
  otherPage: async ({ browser, guard }, provide) => {
    const context = await browser.newContext();
    guard.watch(context);
    await provide(await context.newPage());
    await context.close();
  },
});
