import { and, eq, isNotNull, sql } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { siteDocuments } from '@/lib/db/schema/site';
import type { CompanyEdits } from '@/lib/site/company';

export interface SiteDocument<Value> {
  /** 0 if it was never saved. */
  version: number;
  value: Value | null;
}

/** The caller has checked the actor, or shows only what is public. */
export async function readDocument<Value>(db: Database, key: string): Promise<SiteDocument<Value>> {
  const [row] = await db.select().from(siteDocuments).where(eq(siteDocuments.key, key));
  return { version: row?.version ?? 0, value: (row?.value ?? null) as Value | null };
}

/** Those whose keys begin with `prefix`, without the deleted ones. */
export async function readDocuments<Value>(
  db: Database,
  prefix: string,
): Promise<{ key: string; version: number; value: Value; savedAt: Date; savedBy: string }[]> {
  const found = await db
    .select()
    .from(siteDocuments)
    .where(and(sql`starts_with(${siteDocuments.key}, ${prefix})`, isNotNull(siteDocuments.value)))
    .orderBy(siteDocuments.key);
  return found.map((row) => ({ ...row, value: row.value as Value }));
}

/** For a mail or a thread, which cannot count on this process holding the content. */
export async function readCompany(db: Database): Promise<CompanyEdits> {
  return (await readDocument<CompanyEdits>(db, 'company')).value ?? {};
}
