import { lt, sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { sessions, signInLinks } from '@/lib/db/schema/access';
import { forgetOldHandIns } from './hand-in';
import { syncListedAdmins } from './listed-admins';
import { forgetOldHits } from './rate-limit';
import { forgetOldCodes } from './sign-in-codes';

/** Deletes what has expired. Nothing depends on it for safety: each is also checked at use. */
export async function forgetExpired(): Promise<void> {
  const db = await database();
  await syncListedAdmins(db);
  await forgetOldHits(db);
  await db.delete(signInLinks).where(lt(signInLinks.expiresAt, sql`now()`));
  await forgetOldCodes(db);
  await db.delete(sessions).where(lt(sessions.expiresAt, sql`now()`));
  await forgetOldHandIns(db);
}
