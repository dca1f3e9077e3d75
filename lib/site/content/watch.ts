// On a server of our own, a timer keeps the content current, so that no page waits for the database.
import { createHash } from 'node:crypto';
import { Mutex } from 'async-mutex';
import { withDeadline } from '@/lib/deadline';
import { afterAnswer } from '@/lib/http/after-answer';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { builtContent } from './built';
import { keepCopy, readCopy } from './copies';
import { held, heldContent, hold, refresh } from './held';
import type { SiteContent } from './parts';
import { copyPicturesIn } from './picture-files';
import { emptyContent } from './read';

const LOOK_EVERY_MS = 3000;
/** With no look for this long, the process was paused, as some hosts do between requests. */
const PAUSED_MS = 20_000;
const PATIENCE_MS = 3000;
const COPY = 'content.json';

/** What lib/site/page-cache.js asks. */
const pageCache = processWide<{ stamp?: () => Promise<string> }>('page-cache', () => ({}));

async function lastCopy(): Promise<SiteContent | null> {
  try {
    const copy = await readCopy(COPY);
    // An earlier release may have had fewer parts.
    return copy && { ...emptyContent(), ...JSON.parse(copy.toString()) };
  } catch {
    return null;
  }
}

/** Resolves once there is content to serve: the database's, else the last copy, else the build's pages. */
export async function watchContent(): Promise<void> {
  let stamp = '';
  let lookedAt = 0;
  let looking: Promise<unknown> | undefined;
  const copying = new Mutex();

  function look(): Promise<unknown> {
    lookedAt = Date.now();
    return (looking ??= refresh().finally(() => (looking = undefined)));
  }
  const lookBriefly = (): Promise<unknown> => withDeadline(PATIENCE_MS, look()).catch(() => null);

  const built = JSON.stringify(await builtContent());
  held.onChange = ({ content, marks }) => {
    const json = JSON.stringify(content);
    stamp = json === built ? '' : createHash('sha256').update(json).digest('hex').slice(0, 16);
    // Only what came from the database has marks, and is worth a copy.
    if (settings().records !== 'postgres' || Object.keys(marks).length === 0) return;
    afterAnswer('site-copy', async () => {
      await copying.runExclusive(() => keepCopy(COPY, JSON.stringify(heldContent())));
      await copyPicturesIn(json);
    });
  };

  const copy = await lastCopy();
  if (copy) hold({ content: copy, marks: {} });
  await (copy ? lookBriefly() : look());
  setInterval(look, LOOK_EVERY_MS).unref();

  let waking: Promise<unknown> | undefined;
  pageCache.stamp = async () => {
    if (Date.now() - lookedAt > PAUSED_MS) waking = lookBriefly();
    await waking;
    return stamp;
  };
}
