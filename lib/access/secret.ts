import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { AppError } from '@/lib/errors/app-error';
import { processWide } from '@/lib/process-wide';
import { settings } from '@/lib/settings';
import { keptSecret } from '@/lib/settings/disk';

/** What signs session cookies. On the embedded database, open that before asking. */
export function authSecret(): string | null {
  const { authSecret: given, records, dataDir } = settings();
  if (given || records !== 'embedded') return given;
  return processWide(`auth-secret:${dataDir}`, () => keptSecret(dataDir));
}

/** A hash that cannot be undone by trying every address, as a plain one could. */
export function keyedHash(value: string): string {
  const { authSecret: given, databaseUrl } = settings();
  // Instances that share a database must agree on the key. A lone process may draw its own.
  const key = given ?? databaseUrl ?? processWide('hash-key', () => randomBytes(32));
  return createHmac('sha256', key).update(value).digest('base64url').slice(0, 24);
}

export function requireCronSecret(headers: Headers): void {
  const { cronSecret } = settings();
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const offered = headers.get('authorization')?.match(/^Bearer +(.+)$/i)?.[1] ?? '';
  if (!cronSecret || !timingSafeEqual(digest(offered), digest(cronSecret))) {
    throw new AppError('cron-secret', { headers: { 'www-authenticate': 'Bearer' } });
  }
}
