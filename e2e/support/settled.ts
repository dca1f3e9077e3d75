import type { Page, Request } from '@playwright/test';
import { waitFor } from '@/test-support/wait';

const underWay = new WeakMap<Page, Set<Request>>();

/** Keeps note of a page's unanswered requests. The `guard` fixture does this for every page. */
export function watchRequests(page: Page) {
  const requests = new Set<Request>();
  underWay.set(page, requests);
  let isLeaving = false;
  page.on('request', (request) => {
    requests.add(request);
    isLeaving ||= request.isNavigationRequest();
  });
  page.on('requestfinished', (request) => requests.delete(request));
  page.on('requestfailed', (request) => requests.delete(request));
  // What the last document asked for may never be reported as ended.
  page.on('framenavigated', () => {
    if (isLeaving) requests.clear();
    isLeaving = false;
  });
}

/** Runs in the page. A background task has its turn only when React has nothing left to draw. */
async function drawn() {
  for (let round = 0; round < 2; round++) {
    await new Promise((done) => setTimeout(done));
    await scheduler.postTask(() => undefined, { priority: 'background' });
  }
}

/**
 * Waits until the page has had every answer and has drawn it. Call it before a step that does not
 * wait by itself: a key, a click on the map, or a reading of the page that is not retried.
 */
export async function settled(page: Page) {
  const requests = underWay.get(page);
  if (!requests) throw new Error('Give this page’s context to `guard.watch` first.');
  // Drawing an answer can start the next request.
  const isQuiet = async () => !requests.size && (await page.evaluate(drawn), !requests.size);
  await waitFor('the page to settle', isQuiet, 30_000).catch((cause) => {
    const urls = [...requests].map((request) => request.url());
    throw new Error(`${cause.message}. Unanswered: ${urls.join(', ')}`, { cause });
  });
}
