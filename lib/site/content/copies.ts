// Copies on this server's disk, from which the site is served while the database is down.
import { createHash, randomUUID } from 'node:crypto';
import { lstat, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { settings } from '@/lib/settings';

/** The temporary folder serves a read-only disk, and a release that is unpacked in a new place. */
function folders(): string[] {
  const { databaseUrl, dataDir, serverless } = settings();
  // The embedded database is never down while its server is up.
  if (!databaseUrl) return [];
  const id = createHash('sha256').update(databaseUrl).digest('hex').slice(0, 16);
  const temporary = path.join(/* turbopackIgnore: true */ tmpdir(), `terrasift-site-${id}`);
  return serverless
    ? [temporary]
    : [path.join(/* turbopackIgnore: true */ dataDir, 'site'), temporary];
}

/** Another user of the machine may have made a temporary folder of the same name. */
async function ownFile(folder: string, name: string): Promise<string> {
  const { uid } = await lstat(folder);
  if (process.getuid && uid !== process.getuid()) throw new Error(`${folder} is another user’s`);
  return path.join(/* turbopackIgnore: true */ folder, name);
}

/** A full or read-only disk is no failure: the database still has the original. */
export async function keepCopy(name: string, content: string | Buffer): Promise<void> {
  await Promise.allSettled(
    folders().map(async (folder) => {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const partial = await ownFile(folder, randomUUID());
      await writeFile(partial, content, { flush: true });
      await rename(partial, await ownFile(folder, name));
    }),
  );
}

export async function findCopy(name: string): Promise<string | null> {
  let newest = { file: null as string | null, mtimeMs: 0 };
  for (const folder of folders()) {
    try {
      const file = await ownFile(folder, name);
      const { mtimeMs } = await lstat(file);
      if (mtimeMs > newest.mtimeMs) newest = { file, mtimeMs };
    } catch {
      continue;
    }
  }
  return newest.file;
}

export async function readCopy(name: string): Promise<Buffer<ArrayBuffer> | null> {
  const file = await findCopy(name);
  return file ? readFile(/* turbopackIgnore: true */ file).catch(() => null) : null;
}
