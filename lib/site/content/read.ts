import { sql } from 'drizzle-orm';
import { database, rows, snapshots } from '@/lib/db';
import { readSnapshot } from '@/lib/db/snapshot';
import { settings } from '@/lib/settings';
import { parts, type Part, type SiteContent } from './parts';

const listed = (): [string, Part<unknown>][] => Object.entries(parts);

export function emptyContent(): SiteContent {
  return Object.fromEntries(listed().map(([name, { empty }]) => [name, empty])) as SiteContent;
}

/** The content, and for each part what it was read at. */
export interface Reading {
  content: SiteContent;
  marks: Record<string, string>;
}

const documentsMark = sql`select count(*), sum(version), max(saved_at) from site_documents`;

/** Reads the parts that have changed. If none has, it gives `last` itself. */
export async function readChanges(last: Reading): Promise<Reading> {
  const db = await database();
  const documents = await rows(db, documentsMark);
  let next = last;
  for (const [name, { load, changesWith }] of listed()) {
    // Before the value, so that a change between the two is read again next time.
    const mark = JSON.stringify(changesWith ? await rows(db, changesWith) : documents);
    if (mark === last.marks[name]) continue;
    const value = await readSnapshot(async () => load(await database()));
    next = { content: { ...next.content, [name]: value }, marks: { ...next.marks, [name]: mark } };
  }
  return next;
}

/** PostgreSQL's codes for a table and a column that do not exist. */
const NOT_MIGRATED = ['42P01', '42703'];

/** A build never migrates, as it may not be deployed. It cannot open the embedded database either. */
export async function readForBuild(): Promise<SiteContent> {
  const { databaseUrl, databaseCa } = settings();
  const content = emptyContent();
  if (!databaseUrl) return content;
  const { openPostgres } = await import('@/lib/db/postgres');
  const { db, close } = openPostgres(databaseUrl, { ca: databaseCa });
  try {
    for (const [name, { load }] of listed()) {
      try {
        const value = await db.transaction((tx) => snapshots.run({ tx }, () => load(tx)));
        Object.assign(content, { [name]: value });
      } catch (error) {
        const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
        if (NOT_MIGRATED.includes(String(code))) continue;
        throw new Error(
          `The build cannot read the site’s content from DATABASE_URL: ${code ?? message}`,
        );
      }
    }
    return content;
  } finally {
    await close();
  }
}
