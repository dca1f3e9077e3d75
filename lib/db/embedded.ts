import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { drizzle } from 'drizzle-orm/pglite';
import { isPauseDue, pause } from '@/lib/pace';
import { makeSyncedFolder, syncToDisk } from '@/lib/sync-to-disk';
import { driverClient } from './driver-client';
import { EmbeddedEngine } from './embedded-engine';
import { lockFolder } from './folder-lock';
import type { Connection } from './types';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

const copy: Connection['copy'] = async (tx, target, chunks) => {
  const client = driverClient<Pick<PGlite, 'query'>>(tx);
  for (const chunk of chunks) {
    await client.query(`copy ${target} from '/dev/blob'`, [], { blob: new Blob([chunk]) });
    if (isPauseDue()) await pause();
  }
};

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

/**
 * A signal does not close the database: Next.js first finishes the requests that it has, and then
 * exits. But `next dev` kills its server 0.1 s after the signal, so the ids are saved at once.
 * Returns the function that stops watching.
 */
function shutDownWithProcess(engine: EmbeddedEngine): () => void {
  const shutDown = (): void => engine.shutDownNow();
  const saveIds = (): void => void engine.saveSequences().catch(() => undefined);
  process.once('exit', shutDown);
  for (const signal of STOP_SIGNALS) process.prependOnceListener(signal, saveIds);
  return () => {
    process.off('exit', shutDown);
    for (const signal of STOP_SIGNALS) process.off(signal, saveIds);
  };
}

export async function openEmbedded(dataDir: string): Promise<Connection> {
  makeSyncedFolder(dataDir);
  const unlock = await lockFolder(dataDir);
  try {
    const folder = path.join(dataDir, 'database');
    if (!existsSync(folder)) await createEmbedded(folder);
    const client = new EmbeddedEngine(folder);
    await client.waitReady;
    const stopWatching = shutDownWithProcess(client);
    return {
      db: drizzle(client),
      copy,
      hasCrashed: () => client.hasCrashed,
      close: () => {
        stopWatching();
        return client.close().finally(unlock);
      },
    };
  } catch (error) {
    await unlock();
    throw error;
  }
}
