import { and, count, desc, eq, inArray } from 'drizzle-orm';
import { database } from '@/lib/db';
import { digListEntries, digLists } from '@/lib/db/schema/digs';
import { mergedTargets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import type { KnownList, ListedTarget } from '@/lib/formats/dig/read-row';
import type { DigSigns } from '@/lib/formats/read/dig-signs';
import { formatId, tryIdNumber } from '@/lib/records/ids';
import { selectEntries } from '@/lib/survey/features/digs/lists/entries';
import { isAnyOf } from '@/lib/survey/store/bulk';

/** The list as a sheet's reader needs it. A row may name a target by any id that it has had. */
export async function knownList(listId: number): Promise<KnownList> {
  const db = await database();
  const stored = await selectEntries(db, eq(digListEntries.listId, listId));
  const byPresentId = new Map<number, ListedTarget>();
  const byId = new Map<string, ListedTarget>();
  const entries = stored.map(({ targetId, presentId, asIssued: { lat, lon } }) => {
    const entry = { targetId: formatId('target', targetId), lat, lon };
    if (!byPresentId.has(presentId)) byPresentId.set(presentId, entry);
    byId.set(entry.targetId, entry);
    return entry;
  });

  const presentIds = [...byPresentId.keys()];
  const merged = await db
    .select()
    .from(mergedTargets)
    .where(isAnyOf(mergedTargets.targetId, presentIds));
  for (const { id, targetId } of [...merged, ...presentIds.map((id) => ({ id, targetId: id }))]) {
    const [otherId, entry] = [formatId('target', id), byPresentId.get(targetId)];
    if (entry && !byId.has(otherId)) byId.set(otherId, entry);
  }
  return { id: formatId('digList', listId), entries, entryFor: (targetId) => byId.get(targetId) };
}

/** The mission's list that holds the most of these targets, and the newest of equals. */
async function listHolding(missionId: number, targetIds: string[]): Promise<string | undefined> {
  const numbers = targetIds.flatMap((id) => tryIdNumber('target', id) ?? []);
  const db = await database();
  const [list] = await db
    .select({ id: digLists.id })
    .from(digLists)
    .innerJoin(digListEntries, eq(digListEntries.listId, digLists.id))
    .where(and(eq(digLists.missionId, missionId), inArray(digListEntries.targetId, numbers)))
    .groupBy(digLists.id)
    .orderBy(desc(count()), desc(digLists.id))
    .limit(1);
  return list && formatId('digList', list.id);
}

/** Stops the import of a file that belongs to a dig list. A table whose targets are on no list goes on. */
export async function refuseDigSheet(missionId: number, signs: DigSigns): Promise<void> {
  const listId = 'listId' in signs ? signs.listId : await listHolding(missionId, signs.targetIds);
  if (listId) throw new AppError('dig-sheet', { values: { listId }, details: { listId } });
}
