import type { storeNames } from '@/lib/db/schema/files';
import { AppError } from '@/lib/errors/app-error';
import { log } from '@/lib/log';

export type StoreName = (typeof storeNames)[number];
export type Content = Uint8Array | AsyncIterable<Uint8Array>;

/** Files are written and read in pieces of at most this size. */
export const PIECE_BYTES = 1024 * 1024;

/** Keeps bytes under keys. A key is written once. */
export interface Store {
  name: StoreName;
  /** Durable on return. After a failure a part may be left, which `remove` takes away. */
  write(key: string, content: Content): Promise<void>;
  /** The bytes from `start` up to, but not including, `end`: all of them, or an error. */
  read(key: string, start: number, end: number): AsyncIterable<Uint8Array>;
  /** Null if there is no such copy. */
  size(key: string): Promise<number | null>;
  remove(key: string): Promise<void>;
}

/** Cuts content into pieces of exactly `size`, and a last one that is shorter and may be empty. */
export async function* inPieces(content: Content, size: number): AsyncGenerator<Uint8Array, void> {
  let held: Uint8Array[] = [];
  let length = 0;
  const joined = (): Uint8Array => (held.length === 1 && held[0]) || Buffer.concat(held);
  for await (let rest of ArrayBuffer.isView(content) ? [content] : content) {
    while (length + rest.length >= size) {
      held.push(rest.subarray(0, size - length));
      rest = rest.subarray(size - length);
      yield joined();
      [held, length] = [[], 0];
    }
    if (rest.length > 0) held.push(rest);
    length += rest.length;
  }
  yield joined();
}

/** It carries no cause, because a network error's code would be taken for the database's. */
export function storeFailure(
  code: 'files-down' | 'files-refused' | 'file-lost',
  fields: Parameters<typeof log>[2] & { store: StoreName },
): AppError {
  log('error', 'files.failed', { ...fields, failure: code });
  return new AppError(code, code === 'files-down' ? { headers: { 'retry-after': '30' } } : {});
}
