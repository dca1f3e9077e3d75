import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';

import { makeSyncedFolder, syncToDisk } from '@/lib/sync-to-disk';
import { copyByBlobs, type Connection } from './connection';
import { EmbeddedEngine } from './embedded-engine';
import { lockFolder } from './folder-lock';

/** Made aside and then renamed, so that a kill or power cut during the first start leaves no half database. */
export async function createEmbedded(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const name of ['', ...(await readdir(draft, { recursive: true }))])
    syncToDisk(path.join(draft, name));
  await rename(draft, folder);
  syncToDisk(path.dirname(folder));
}

export async function openEmbedded(dataDir: string): Promise<Connection> {
  makeSyncedFolder(dataDir);
  const unlock = await lockFolder(dataDir);
  try {
    const folder = path.join(dataDir, 'database');
    if (!existsSync(folder)) await createEmbedded(folder);
    const client = new EmbeddedEngine(folder);
    await client.waitReady;
    // Not at the signal itself: Next.js first answers the requests that it has, and then exits.
    const shutDown = (): void => client.shutDownNow();
    process.once('exit', shutDown);
    return {
      db: drizzle(client),
      copy: copyByBlobs,
      hasCrashed: () => client.hasCrashed,
      close: () => {
        process.off('exit', shutDown);
        return client.close().finally(unlock);
      },
    };
  } catch (error) {
    await unlock();
    throw error;
  }
}
