import { readFile, type StoredFile } from '@/lib/files';
import type { ByteSource } from '@/lib/formats/read/stream';

/** The parts of a stored file, as one that a reader can take any range of. */
export function storedBytes(parts: StoredFile[]): ByteSource {
  const sizeBytes = parts.reduce((sum, part) => sum + part.sizeBytes, 0);
  async function* read(start = 0, end = sizeBytes): AsyncGenerator<Uint8Array> {
    let offset = 0;
    for (const part of parts) {
      const [from, to] = [Math.max(0, start - offset), Math.min(part.sizeBytes, end - offset)];
      if (from < to) yield* readFile(part, from, to);
      offset += part.sizeBytes;
    }
  }
  return { sizeBytes, read };
}
