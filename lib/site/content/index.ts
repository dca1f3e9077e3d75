// What the public pages show. A page or route calls `await siteContent()`, and stays static: give
// it `export const revalidate = 30`, and not `force-static`. To add to it, list a part in parts.ts.
import { connection } from 'next/server';
import { cache } from 'react';
import { errorFields, log } from '@/lib/log';
import { settings } from '@/lib/settings';
import { catchUp, heldContent, refresh } from './held';
import type { SiteContent } from './parts';

export { heldContent } from './held';
export type { SiteContent };

/** On a server of our own this never waits for the database, and never fails. */
export const siteContent = cache(async (): Promise<SiteContent> => {
  // Where the host caches the pages, `connection` stops a render for that cache, so that the last
  // good page stays. A render for one visitor, such as a form's answer, goes on.
  if (!(await catchUp()) && settings().hostCachesPages) await connection();
  return heldContent();
});

/**
 * Puts a change on the site at once. Call it after the commit; `saveDocument` does. Without it, and
 * on other instances, the change shows within a minute.
 */
export async function siteChanged(): Promise<void> {
  await refresh();
  try {
    if (settings().hostCachesPages) (await import('next/cache')).revalidatePath('/', 'layout');
  } catch (error) {
    log('warn', 'site.not-revalidated', errorFields(error));
  }
}
