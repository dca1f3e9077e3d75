// The content that this process shows, and the reading of it.
import { hasDatabase } from '@/lib/db';
import { withDeadline } from '@/lib/deadline';
import { shownCatalogues } from '@/lib/i18n/catalogues';
import { errorFields, log } from '@/lib/log';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { company, shownCompany } from '@/lib/site/company';
import { editedCatalogues } from '@/lib/site/text';
import { builtContent } from './built';
import type { SiteContent } from './parts';
import { emptyContent, readChanges, type Reading } from './read';

const READ_MS = 8000;

interface Held {
  reading?: Reading;
  /** Readings are numbered as they begin, so that a slow one cannot replace a later one. */
  begun: number;
  applied: number;
  isFailing?: boolean;
  /** Set on a server that watches for changes by itself. */
  onChange?: (reading: Reading) => void;
}

export const held = processWide<Held>('site-content', () => ({ begun: 0, applied: 0 }));

/** The content as last read, for a component that cannot wait. A page's language is known only after that reading. */
export function heldContent(): SiteContent {
  return held.reading?.content ?? emptyContent();
}

export function hold(reading: Reading): void {
  if (reading === held.reading) return;
  held.reading = reading;
  shownCompany.set(reading.content.company);
  shownCatalogues.set(editedCatalogues(reading.content.text, company.name));
  held.onChange?.(reading);
}

/** Reads what has changed. False if the database could not be read. */
export async function refresh(): Promise<boolean> {
  if (!hasDatabase()) return true;
  const turn = ++held.begun;
  const read = async (): Promise<void> => {
    const reading = await readChanges(held.reading ?? { content: emptyContent(), marks: {} });
    if (turn < held.applied) return;
    held.applied = turn;
    hold(reading);
  };
  try {
    await withDeadline(READ_MS, read());
    held.isFailing = false;
  } catch (error) {
    if (!held.isFailing) log('warn', 'site.not-read', errorFields(error));
    held.isFailing = true;
  }
  return !held.isFailing;
}

/** Makes the held content fit to render from. False if it may be out of date. */
export async function catchUp(): Promise<boolean> {
  const isCurrent = settings().building || held.onChange !== undefined || (await refresh());
  if (!held.reading && hasDatabase()) {
    const content = await builtContent();
    if (!held.reading) hold({ content, marks: {} });
  }
  return isCurrent;
}
