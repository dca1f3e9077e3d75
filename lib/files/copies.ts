// A file is addressed by its checksum, and its row names the one copy that holds its bytes. Each
// copy has a key of its own that is never used again. So a stream is stored before its checksum is
// known, removing a copy cannot race with storing the same content, and a database removes only
// what it has listed itself.
import { createHash, randomUUID } from 'node:crypto';
import { sql, type SQL } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { strayCopies } from '@/lib/db/schema/files';
import type { Content, Store, StoreName } from './stores/store';

export interface StoredFile {
  /** In hexadecimal. */
  sha256: string;
  sizeBytes: number;
}

export interface Copy {
  store: StoreName;
  key: string;
}

/** How long each kind of unused thing is kept. */
export const keptFor = {
  /** It outlasts the 30 days for which docs/hosting.md says that a backup can be restored. */
  backups: sql`interval '35 days'`,
  /** A temporary file, or what a failed write left. */
  temporary: sql`interval '1 day'`,
  /** Long enough for a request that may be using it to end. */
  requests: sql`interval '1 hour'`,
} satisfies Record<string, SQL>;

/** Works out the size and checksum of what passes through it. */
export class Checksum {
  private readonly hash = createHash('sha256');
  sizeBytes = 0;

  add(piece: Uint8Array): Uint8Array {
    this.hash.update(piece);
    this.sizeBytes += piece.length;
    return piece;
  }

  file(): StoredFile {
    return { sha256: this.hash.digest('hex'), sizeBytes: this.sizeBytes };
  }
}

/** The copy is listed as a stray first, so that it is removed if this process dies before a file names it. */
export async function writeCopy(db: Database, store: Store, content: Content): Promise<Copy> {
  const copy = { store: store.name, key: randomUUID() };
  await db.insert(strayCopies).values({ ...copy, removeAfter: sql`now() + ${keptFor.temporary}` });
  await store.write(copy.key, content);
  return copy;
}

/** Gives a file another copy, unless it has lost `old` meanwhile. Backups may still name the old one. */
export async function replaceCopy(
  db: Database,
  { sha256 }: StoredFile,
  old: Copy,
  copy: Copy,
): Promise<void> {
  const delay = old.store === 'database' ? keptFor.requests : keptFor.backups;
  await db.execute(sql`
    with replaced as (
      update files set store = ${copy.store}, key = ${copy.key}
      where sha256 = ${sha256} and key = ${old.key} returning key),
    named as (delete from stray_copies where key in (select key from replaced))
    insert into stray_copies (key, store, remove_after)
    select ${old.key}, ${old.store}, now() + ${delay} from replaced`);
}
