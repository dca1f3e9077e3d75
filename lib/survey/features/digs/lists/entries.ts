import { and, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { digListEntries, digLists } from '@/lib/db/schema/digs';
import { mergedTargets } from '@/lib/db/schema/targets';
import { distanceM } from '@/lib/geo/geodesic';
import type { TargetRow } from '@/lib/survey/store/permissions';
import { withMergedIds } from '@/lib/survey/store/targets';
import type { EntryRow } from './access';

/** Less than this is rounding, and no reason to dig again. */
const SAME_PLACE_M = 0.05;

export type Entry = EntryRow & { presentId: number; isWithdrawn: boolean };

/** Entries with the id that each one's target has now. `which` may name `dig_lists` too. */
export function selectEntries(db: Database, which: SQL | undefined): Promise<Entry[]> {
  return db
    .select({
      ...getTableColumns(digListEntries),
      presentId: sql`coalesce(${mergedTargets.targetId}, ${digListEntries.targetId})`.mapWith(
        Number,
      ),
      isWithdrawn: sql<boolean>`${digLists.withdrawnAt} is not null`,
    })
    .from(digListEntries)
    .innerJoin(digLists, eq(digLists.id, digListEntries.listId))
    .leftJoin(mergedTargets, eq(mergedTargets.id, digListEntries.targetId))
    .where(which)
    .orderBy(digListEntries.listId, digListEntries.place);
}

/** Every list's entries for these targets, oldest list first. */
export function entriesFor(db: Database, targetIds: number[], lists?: SQL): Promise<Entry[]> {
  return selectEntries(
    db,
    and(sql`${digListEntries.targetId} = any(${withMergedIds(targetIds)})`, lists),
  );
}

export function hasGainedEvidence(entry: EntryRow, detectionIds: number[]): boolean {
  return detectionIds.some((id) => !entry.detectionIds.includes(id));
}

/** Whether the circle that the team was given no longer matches the target's. */
export function hasMoved({ asIssued }: EntryRow, now: TargetRow): boolean {
  return (
    distanceM(asIssued, now) > SAME_PLACE_M ||
    now.searchRadiusM > asIssued.searchRadiusM + SAME_PLACE_M
  );
}
