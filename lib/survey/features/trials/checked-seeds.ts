import { eq } from 'drizzle-orm';
import type { CheckedSeeds } from '@/lib/analysis/trial/first-found';
import type { Database, Transaction } from '@/lib/db';
import { qualityFailures, trials } from '@/lib/db/schema/trials';
import type { Seed } from '@/lib/records/schemas/seed';
import { seedsOf, trialRowOf, type TrialRow } from '@/lib/survey/store/trials';

type Fault = (typeof qualityFailures.$inferSelect)['seeds'][number];

/** What the checks before the reveal recorded, and the ids of all the seeds that failed them. */
async function faultsOf(
  db: Database,
  row: TrialRow,
): Promise<{ faults: Fault[]; ids: Set<string> }> {
  const { missionId, revealedAt, missedAtCheck } = row;
  const failures = await db
    .select()
    .from(qualityFailures)
    .where(eq(qualityFailures.missionId, missionId));
  const faults = failures.flatMap(({ at, seeds }) => (revealedAt && at > revealedAt ? [] : seeds));
  return { faults, ids: new Set([...missedAtCheck, ...faults.map(({ id }) => id)]) };
}

/** Call it after a change to seeds, with the seeds as they were. */
export async function noteMoves(tx: Transaction, missionId: number, before: Seed[]): Promise<void> {
  const row = await trialRowOf(tx, missionId);
  if (!row) return;
  const { ids } = await faultsOf(tx, row);
  if (ids.size === 0) return;
  const failed = new Map(before.filter(({ id }) => ids.has(id)).map((seed) => [seed.id, seed]));
  const moved = (await seedsOf(tx, missionId)).flatMap(({ id, lat, lon }) => {
    const was = failed.get(id);
    return was && (was.lat !== lat || was.lon !== lon) ? id : [];
  });
  const movedAfterCheck = [...new Set([...row.movedAfterCheck, ...moved])];
  await tx.update(trials).set({ movedAfterCheck }).where(eq(trials.missionId, missionId));
}

/** A seed that was removed and entered again under its ref counts once, as moved. */
export async function seedsAtChecks(
  db: Database,
  row: TrialRow,
): Promise<CheckedSeeds | undefined> {
  const { faults, ids } = await faultsOf(db, row);
  if (ids.size === 0) return undefined;
  const present = new Map((await seedsOf(db, row.missionId)).map(({ id, ref }) => [id, ref]));
  const refs = new Set(present.values());
  const refsOf = (some: string[]): string[] => some.flatMap((id) => present.get(id) ?? []);
  const again = faults.filter(({ id, ref }) => !present.has(id) && refs.has(ref));
  const replaced = new Set(again.map(({ id }) => id));
  const moved = new Set([...refsOf(row.movedAfterCheck), ...again.map(({ ref }) => ref)]);
  const missed = faults.flatMap(({ id, fault }) => (fault === 'missed' ? id : []));
  return {
    missed: new Set([...refsOf([...row.missedAtCheck, ...missed]), ...moved]),
    moved: moved.size,
    removed: [...ids].filter((id) => !present.has(id) && !replaced.has(id)).length,
  };
}
