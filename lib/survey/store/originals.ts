import { randomUUID } from 'node:crypto';
import { and, desc, eq, sql } from 'drizzle-orm';
import { actorName } from '@/lib/access/actor';
import type { Database } from '@/lib/db';
import { files } from '@/lib/db/schema/files';
import { originals } from '@/lib/db/schema/originals';
import type { StoredFile } from '@/lib/files';
import type { OriginalKind } from '@/lib/records/file-vocabulary';
import type { Change } from './touched';

export interface Original {
  /** From `joinFiles`, before the change began. */
  file: StoredFile;
  kind: OriginalKind;
  filename: string;
  flightId?: number;
  importId?: number;
}

/** The log that a flight was last sent. A flight from before logs were kept has none. */
export async function newestLog(
  db: Database,
  flight: { id: number; missionId: number },
): Promise<(StoredFile & { filename: string }) | undefined> {
  const [log] = await db
    .select({ sha256: originals.sha256, sizeBytes: files.sizeBytes, filename: originals.filename })
    .from(originals)
    .innerJoin(files, eq(files.sha256, originals.sha256))
    .where(
      and(
        eq(originals.missionId, flight.missionId),
        eq(originals.kind, 'log'),
        eq(originals.flightId, flight.id),
      ),
    )
    .orderBy(desc(originals.createdAt))
    .limit(1);
  return log;
}

async function isKept({ tx, actor, missionId }: Change, original: Original): Promise<boolean> {
  const { file, kind, flightId, importId } = original;
  if (importId !== undefined) return false;
  // A log that comes back after another is the flight's newest again, and so is no repeat.
  if (kind === 'log' && flightId !== undefined)
    return (await newestLog(tx, { id: flightId, missionId }))?.sha256 === file.sha256;
  const same = and(
    eq(originals.missionId, missionId),
    eq(originals.kind, kind),
    eq(originals.sha256, file.sha256),
    eq(originals.createdBy, actorName(actor)),
  );
  return (await tx.$count(originals, same)) > 0;
}

/**
 * Records a file as it came, with who sent it. Sending it again records nothing. It leaves the
 * mission's history and revision alone, so that a seed file goes unnoticed.
 */
export async function keepOriginal(change: Change, original: Original): Promise<void> {
  if (await isKept(change, original)) return;
  const { file, ...about } = original;
  await change.tx.insert(originals).values({
    ...about,
    id: randomUUID(),
    missionId: change.missionId,
    sha256: file.sha256,
    createdBy: actorName(change.actor),
    // `now()` is from before the wait for the mission's lock, and could put two logs out of order.
    createdAt: sql`clock_timestamp()`,
  });
}
