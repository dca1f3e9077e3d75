import { hasDatabase } from '@/lib/db';
import { withDeadline } from '@/lib/deadline';
import { errorFields, log } from '@/lib/log';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import type { SiteContent } from './parts';
import { emptyContent, readChanges, readForBuild, type Reading } from './read';

const READ_MS = 12_000;

const held = processWide<{ reading?: Reading; built?: Promise<SiteContent> }>(
  'site-content',
  () => ({}),
);

/** The content as last read, for a component that cannot wait. A page's language is known only after that reading. */
export function heldContent(): SiteContent {
  return held.reading?.content ?? emptyContent();
}

/** Reads what has changed. False if the database could not be read. */
export async function refresh(): Promise<boolean> {
  if (!hasDatabase()) return true;
  try {
    const last = held.reading ?? { content: emptyContent(), marks: {} };
    held.reading = await withDeadline(READ_MS, readChanges(last));
    return true;
  } catch (error) {
    log('warn', 'site.not-read', errorFields(error));
    return false;
  }
}

export async function catchUp(): Promise<boolean> {
  if (!settings().building) return refresh();
  held.reading = { content: await (held.built ??= readForBuild()), marks: {} };
  return true;
}
