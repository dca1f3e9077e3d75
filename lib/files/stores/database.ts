import { and, desc, eq, lte, sql } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { fileChunks } from '@/lib/db/schema/files';
import { inPieces, PIECE_BYTES, storeFailure, type Store } from './store';

/** One chunk a query, so that a slow sender or reader holds neither a connection nor the file. */
export function databaseStore(db: Database): Store {
  return {
    name: 'database',
    async write(key, content) {
      let start = 0;
      for await (const piece of inPieces(content, PIECE_BYTES)) {
        await db.insert(fileChunks).values({ key, start, content: piece });
        start += piece.length;
      }
    },
    async *read(key, start, end) {
      for (let at = start; at < end;) {
        const length = Math.min(PIECE_BYTES, end - at);
        const [chunk] = await db
          .select({
            piece: sql<Uint8Array>`substring(content from (${at} - start + 1)::int for ${length}::int)`,
          })
          .from(fileChunks)
          .where(and(eq(fileChunks.key, key), lte(fileChunks.start, at)))
          .orderBy(desc(fileChunks.start))
          .limit(1);
        if (!chunk?.piece.length) throw storeFailure('file-lost', { store: 'database', key });
        yield chunk.piece;
        at += chunk.piece.length;
      }
    },
    async size(key) {
      const [found] = await db
        .select({ size: sql<number | null>`sum(octet_length(content))` })
        .from(fileChunks)
        .where(eq(fileChunks.key, key));
      return found?.size ?? null;
    },
    async remove(key) {
      await db.delete(fileChunks).where(eq(fileChunks.key, key));
    },
  };
}
