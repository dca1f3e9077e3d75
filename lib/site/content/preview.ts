import { eq } from 'drizzle-orm';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { sitePreviews } from '@/lib/db/schema/site';
import { parseInput } from '@/lib/errors/parse-input';
import { previewRequest } from '@/lib/records/schemas/company';
import type { TextChanges } from '@/lib/records/schemas/site';
import type { CompanyEdits } from '@/lib/site/company';
import type { PostWithPictures } from '@/lib/site/news/terms';
import type { RiskZone } from '@/lib/site/risk-zones';
import type { TextEdits } from '@/lib/site/text';
import { asCompanyEdits } from './company';
import { asPreview } from './posts';
import { readDocument } from './read-document';
import { checkTextChanges, withTextChanges } from './text';

/** Keeps unsaved changes for this admin's preview, which any instance may render. */
export async function setPreview(actor: Actor, input: unknown): Promise<void> {
  requireAdmin(actor);
  const { company = {}, changes = {}, zones, post } = parseInput(setPreview.body, input);
  checkTextChanges(changes);
  const value = {
    company: await asCompanyEdits(company),
    changes,
    zones,
    post: post && (await asPreview(post)),
  };
  await (
    await database()
  )
    .insert(sitePreviews)
    .values({ personId: actor.id, value })
    .onConflictDoUpdate({ target: sitePreviews.personId, set: { value } });
}
setPreview.body = previewRequest;

interface Preview {
  company: CompanyEdits;
  text: TextEdits;
  zones?: RiskZone[];
  post?: PostWithPictures;
}

/** The company and the text as they would be after those changes. */
export async function getPreview(actor: Actor): Promise<Preview> {
  requireAdmin(actor);
  const db = await database();
  const [row] = await db.select().from(sitePreviews).where(eq(sitePreviews.personId, actor.id));
  const unsaved = row?.value as (Omit<Preview, 'text'> & { changes: TextChanges }) | undefined;
  const company = await readDocument<CompanyEdits>(db, 'company');
  const text = await readDocument<TextEdits>(db, 'text');
  return {
    company: { ...company.value, ...unsaved?.company },
    text: withTextChanges(text.value, unsaved?.changes ?? {}) ?? {},
    zones: unsaved?.zones,
    post: unsaved?.post,
  };
}
