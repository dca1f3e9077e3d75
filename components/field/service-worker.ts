// Keeps the field app's page and its scripts, so that it opens without a network. The page is the
// same for everyone. No other page and no answer of the API passes through here.
// It also sends findings while the app is closed, where the browser wakes it for that.
import { sendWaiting } from './link/send';

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** The project is compiled with the DOM's types, which cannot be mixed with a worker's. */
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { matchAll(options: object): Promise<{ url: string; visibilityState: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: 'install' | 'fetch' | 'sync',
    listener: (event: WorkerEvent) => void,
  ): void;
};

/** `/field` or `/uk/field`. Each language has a worker and a cache of its own. */
const page = new URL(worker.registration.scope).pathname;
const cacheName = `field-app ${page}`;
/** A host may add its deployment's id to a file's address. */
const loosely = { ignoreSearch: true, ignoreVary: true };

async function filesOf(html: Response | undefined): Promise<string[]> {
  const found = (await html?.text())?.match(/static\/[\w./~-]+\.(?:js|css|woff2)\b/g) ?? [];
  return [...new Set(found)].map((file) => `/_next/${file}`);
}

/** The page is replaced last, so a download that breaks off leaves the old version whole. */
async function keepNewestVersion(): Promise<void> {
  const cache = await caches.open(cacheName);
  const newest = await fetch(page, { redirect: 'error' });
  const files = await filesOf(newest.clone());
  if (!newest.ok || files.length === 0) throw new Error(`${page} answered ${newest.status}`);
  await Promise.all(
    files.map(async (file) => (await cache.match(file, loosely)) ?? cache.add(file)),
  );

  // A tab may still be loading the version before this one.
  const needed = new Set([page, ...files, ...(await filesOf(await cache.match(page, loosely)))]);
  await cache.put(page, newest);
  for (const request of await cache.keys()) {
    if (!needed.has(new URL(request.url).pathname)) await cache.delete(request);
  }
}

const update = async (): Promise<void> => navigator.locks.request(cacheName, keepNewestVersion);

async function keptOrFetched(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName, ...loosely })) ?? fetch(request);
}

worker.addEventListener('install', (event) => {
  event.waitUntil(update().then(() => worker.skipWaiting()));
});

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== 'GET' || origin !== location.origin) return;
  if (request.mode === 'navigate' && pathname === page) {
    // A weak signal must not hold the app up, so a new version is used from the next start.
    event.respondWith(keptOrFetched(request));
    event.waitUntil(update().catch(() => undefined));
  } else if (pathname.startsWith('/_next/static/')) {
    event.respondWith(keptOrFetched(request));
  }
});

/** If it throws, the browser tries again later. */
async function sendInBackground(): Promise<void> {
  const windows = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  // An app on screen sends for itself, and photos must not go twice over mobile data.
  const isOnScreen = windows.some(
    ({ url, visibilityState }) => visibilityState === 'visible' && new URL(url).pathname === page,
  );
  const locale = page.startsWith('/uk/') ? 'uk' : 'en';
  if (isOnScreen || (await sendWaiting(locale, false)).unfinished)
    throw new Error('Findings are still waiting');
}

worker.addEventListener('sync', (event) => event.waitUntil(sendInBackground()));
