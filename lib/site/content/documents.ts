// Everything that admins edit is a JSON document under a key: `company`, `text`, `zones`, and one
// for each post. Saving one keeps a revision and puts it on the site.
import { isDeepStrictEqual } from 'node:util';
import { and, desc, eq, lt, sql } from 'drizzle-orm';
import { actorName, requireAdmin, type Actor } from '@/lib/access/actor';
import { database, type Transaction } from '@/lib/db';
import { siteDocuments, siteRevisions } from '@/lib/db/schema/site';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import type { StoredPost } from '@/lib/records/schemas/post';
import { restoration, revisionQuery, type RevisionPage } from '@/lib/records/schemas/site';
import { POST_KEY } from '@/lib/site/news/terms';
import { siteChanged } from './index';
import { readDocument, type SiteDocument } from './read-document';

const PAGE_SIZE = 20;

function changedMembers(before: object | null, after: object | null): string[] {
  const [was, is] = [new Map(Object.entries(before ?? {})), new Map(Object.entries(after ?? {}))];
  const names = new Set([...was.keys(), ...is.keys()]);
  return [...names].filter((name) => !isDeepStrictEqual(was.get(name), is.get(name)));
}

/**
 * Stores what `change` makes of the document: null is the default, or a deleted post. `version` is
 * the one that the admin saw, or undefined to take whichever is there. Saves run one at a time, so
 * `change` may check other documents through `tx`. One that changes nothing stores nothing.
 */
export async function saveDocument<Value extends object>(
  actor: Actor,
  key: string,
  version: number | undefined,
  change: (current: Value | null, tx: Transaction) => Value | null | Promise<Value | null>,
): Promise<SiteDocument<Value>> {
  requireAdmin(actor);
  const db = await database();
  const saved = await db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('site-documents'))`);
    const current = await readDocument<Value>(tx, key);
    const value: Value | null = JSON.parse(JSON.stringify(await change(current.value, tx)));
    // Before the version, so that a save which is sent again after a lost answer succeeds.
    if (isDeepStrictEqual(value, current.value)) return current;
    if (version !== undefined && version !== current.version)
      throw new AppError('conflict', { key: 'site.changed', details: { outdated: true } });

    const savedBy = actorName(actor);
    const row = { key, version: current.version + 1, value, savedBy, savedAt: new Date() };
    await tx
      .insert(siteDocuments)
      .values(row)
      .onConflictDoUpdate({ target: siteDocuments.key, set: row });
    await tx
      .insert(siteRevisions)
      .values({ ...row, changed: changedMembers(current.value, value) });
    return { version: row.version, value };
  });
  await siteChanged();
  return saved;
}

/** A page of a document's versions, newest first. */
export async function listRevisions(actor: Actor, query: unknown): Promise<RevisionPage> {
  requireAdmin(actor);
  const { key, cursor } = parseInput(listRevisions.query, query);
  const db = await database();
  const { version, savedAt, savedBy, changed } = siteRevisions;
  const found = await db
    .select({ version, savedAt, savedBy, changed, isEmpty: sql<boolean>`value is null` })
    .from(siteRevisions)
    .where(
      and(eq(siteRevisions.key, key), cursor ? lt(version, sql`${cursor}::bigint`) : undefined),
    )
    .orderBy(desc(version))
    .limit(PAGE_SIZE + 1);
  const items = found
    .slice(0, PAGE_SIZE)
    .map((row) => ({ ...row, savedAt: row.savedAt.toISOString() }));
  return {
    version: (await readDocument(db, key)).version,
    items,
    next: found.length > PAGE_SIZE ? String(items.at(-1)?.version) : null,
  };
}
listRevisions.query = revisionQuery;

/** Restoring never publishes: neither a post that was taken down, nor the text of a draft. */
function restoredPost(earlier: StoredPost, current: StoredPost | null): StoredPost {
  return {
    ...earlier,
    published: earlier.published && Boolean(current?.published),
    publishedAt: current?.publishedAt ?? earlier.publishedAt,
  };
}

/** Saves an earlier version as the newest, so that restoring can itself be undone. */
export async function restoreRevision(actor: Actor, input: unknown): Promise<{ version: number }> {
  requireAdmin(actor);
  const { key, to, version } = parseInput(restoreRevision.body, input);
  const saved = await saveDocument(actor, key, version, async (current, tx) => {
    if (to === 0) return null;
    const [revision] = await tx
      .select({ value: siteRevisions.value })
      .from(siteRevisions)
      .where(and(eq(siteRevisions.key, key), eq(siteRevisions.version, to)));
    if (!revision) throw new AppError('not-found');
    const value = revision.value as object | null;
    if (!value || !key.startsWith(POST_KEY)) return value;
    return restoredPost(value as StoredPost, current as StoredPost | null);
  });
  return { version: saved.version };
}
restoreRevision.body = restoration;
