// Next.js's cache of rendered pages, on a server of our own. Plain JavaScript, because Next.js
// loads it by path. Its own cache would serve the build's pages after a restart, and an outdated
// page to the first visitor after a change. This one files each page under a stamp of the content.
import fileSystemCache from 'next/dist/server/lib/incremental-cache/file-system-cache.js';

// Node gives the whole CommonJS module, and the bundler of proxy.ts its default export.
const FileSystemCache = fileSystemCache.default ?? fileSystemCache;

/** The example survey's pictures and raw files hold nothing that an admin can change. */
const UNCHANGING = /\/example-survey\/(?:[^/]+\.(?:svg|webp|jpg)|example-raw-files\.zip)$/;

/** lib/site/content/watch.ts gives the stamp. It is empty while the build's pages are right. */
async function stamped(key) {
  const stamp = await globalThis[Symbol.for('terrasift.page-cache')]?.stamp?.();
  return stamp && !UNCHANGING.test(key) ? `${key}.${stamp}` : key;
}

export default class PageCache extends FileSystemCache {
  /** The content may change during a render, so a page is filed under the stamp that it missed. */
  #missed = new Map();

  constructor(context) {
    super({ ...context, flushToDisk: false });
  }

  async get(key, context) {
    const filed = await stamped(key);
    const entry = await super.get(filed, context);
    // Age alone never makes a page wrong.
    if (entry) return { ...entry, lastModified: performance.timeOrigin + performance.now() };
    this.#missed.set(key, filed);
    return null;
  }

  async set(key, data, context) {
    const filed = await stamped(key);
    if (this.#missed.get(key) === filed) await super.set(filed, data, context);
    this.#missed.delete(key);
  }
}
