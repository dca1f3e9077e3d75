// This file runs in the browser.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const PIECE_BYTES = 4 * 1024 * 1024;

/**
 * A file's SHA-256, with little of it in memory at once. `crypto.subtle` is far quicker, but takes
 * only a whole file, and is missing on plain HTTP, which a field network may use.
 */
export async function checksumOf(file: Blob): Promise<string> {
  if (file.size <= PIECE_BYTES && crypto.subtle)
    return bytesToHex(
      new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer())),
    );
  const hash = sha256.create();
  for (let start = 0; start < file.size; start += PIECE_BYTES)
    hash.update(new Uint8Array(await file.slice(start, start + PIECE_BYTES).arrayBuffer()));
  return bytesToHex(hash.digest());
}
