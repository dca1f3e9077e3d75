import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import { writeSyncedFile } from '@/lib/sync-to-disk';

/** Whether the folder can be written or made. It tries, as permission bits mislead on mounts. */
export function isWritable(folder: string): boolean {
  let existing = folder;
  while (!existsSync(existing) && existing !== path.dirname(existing)) {
    existing = path.dirname(existing);
  }
  try {
    rmdirSync(mkdtempSync(path.join(existing, '.write-check-')));
    return true;
  } catch {
    return false;
  }
}

/** The random secret of a data folder, made at first use. Call it holding the folder's lock. */
export function keptSecret(dataDir: string): string {
  const file = path.join(dataDir, 'auth-secret');
  const kept = existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
  if (kept) return kept;
  const secret = randomBytes(32).toString('base64url');
  writeSyncedFile(file, secret);
  return secret;
}
