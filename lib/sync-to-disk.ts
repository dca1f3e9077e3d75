import fs from 'node:fs';
import path from 'node:path';

/** Windows cannot sync a folder, and NTFS journals its entries. */
export const canSyncFolders = process.platform !== 'win32';

/** Returns once a file's bytes, or a folder's list of names, would outlast a power cut. */
export function syncToDisk(place: string): void {
  const isFolder = fs.statSync(place).isDirectory();
  if (isFolder && !canSyncFolders) return;
  const descriptor = fs.openSync(place, isFolder ? 'r' : 'r+');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Makes a private folder and any missing parents, so that they outlast a power cut. */
export function makeSyncedFolder(folder: string): void {
  const parent = path.dirname(folder);
  if (fs.existsSync(folder)) return;
  makeSyncedFolder(parent);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  syncToDisk(parent);
}

/** Writes a private file, so that it outlasts a power cut. */
export function writeSyncedFile(file: string, content: string | Uint8Array): void {
  makeSyncedFolder(path.dirname(file));
  fs.writeFileSync(file, content, { mode: 0o600 });
  syncToDisk(file);
  syncToDisk(path.dirname(file));
}
