import { cp, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createEmbedded } from '@/lib/db/embedded';

/** Creating an embedded database takes seconds, so an empty one is made once and then copied. */
async function emptyDatabase() {
  const manifest = await readFile('node_modules/@electric-sql/pglite/package.json', 'utf8');
  const template = path.resolve(`node_modules/.cache/empty-pglite-${JSON.parse(manifest).version}`);
  if (!existsSync(template)) {
    const own = `${template}-${process.pid}`;
    await mkdir(path.dirname(template), { recursive: true });
    await createEmbedded(own);
    // Another worker may have finished first.
    await rename(own, template).catch(() => rm(own, { recursive: true }));
  }
  return template;
}

/** A temporary DATA_DIR that holds an empty, unmigrated embedded database. */
export async function createDataDir() {
  const folder = await mkdtemp(path.join(tmpdir(), 'terrasift-'));
  await cp(await emptyDatabase(), path.join(folder, 'database'), { recursive: true });
  return { folder, remove: () => rm(folder, { recursive: true, force: true }) };
}
