import { open, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { errorFields } from '@/lib/log';
import { settings } from '@/lib/settings';
import { canSyncFolders, makeSyncedFolder } from '@/lib/sync-to-disk';
import { inPieces, PIECE_BYTES, storeFailure, type Store } from './store';

export function pathInFolder(key: string): string {
  return path.join(/* turbopackIgnore: true */ settings().dataDir, 'files', key);
}

function failed(error: unknown): never {
  throw storeFailure('files-down', { store: 'folder', ...errorFields(error) });
}

function nullIfMissing(error: NodeJS.ErrnoException): null {
  return error.code === 'ENOENT' ? null : failed(error);
}

async function syncFolder(folder: string): Promise<void> {
  if (!canSyncFolders) return;
  const handle = await open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

export const folderStore: Store = {
  name: 'folder',
  async write(key, content) {
    const file = pathInFolder(key);
    makeSyncedFolder(path.dirname(file));
    const handle = await open(file, 'ax', 0o600).catch(failed);
    try {
      for await (const piece of inPieces(content, PIECE_BYTES))
        await handle.appendFile(piece).catch(failed);
      await Promise.all([handle.sync(), syncFolder(path.dirname(file))]).catch(failed);
    } catch (error) {
      // On a full disk, the half that was written would leave the database no room.
      await rm(file, { force: true });
      throw error;
    } finally {
      await handle.close();
    }
  },
  async *read(key, start, end) {
    // Opened for each piece, so that a reader who stops halfway leaves nothing open.
    for (let at = start; at < end;) {
      const handle = await open(pathInFolder(key), 'r').catch(nullIfMissing);
      const piece = Buffer.allocUnsafeSlow(Math.min(PIECE_BYTES, end - at));
      const read = await handle
        ?.read(piece, 0, piece.length, at)
        .catch(failed)
        .finally(() => handle.close());
      if (!read?.bytesRead) throw storeFailure('file-lost', { store: 'folder', key });
      yield piece.subarray(0, read.bytesRead);
      at += read.bytesRead;
    }
  },
  size: (key) => stat(pathInFolder(key)).then(({ size }) => size, nullIfMissing),
  remove: (key) => rm(pathInFolder(key), { force: true }).catch(failed),
};
