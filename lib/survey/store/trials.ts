import { and, asc, eq, isNull, sql } from 'drizzle-orm';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import type { Database, Transaction } from '@/lib/db';
import { qualityFailures, seeds, trials } from '@/lib/db/schema/trials';
import { AppError } from '@/lib/errors/app-error';
import type { Seed } from '@/lib/records/schemas/seed';
import { requireMission, type MissionRow } from './permissions';

export type TrialRow = typeof trials.$inferSelect;

/** The mission, for an admin. Anyone else is refused before a seed or the trial is looked at. */
export async function requireTrialAdmin(actor: Actor, missionId: string): Promise<MissionRow> {
  const mission = await requireMission(actor, missionId, 'change');
  requireAdmin(actor);
  return mission;
}

/** A mission has no row until an admin first sets its seeds or its halo. */
export async function trialRowOf(db: Database, missionId: number): Promise<TrialRow | undefined> {
  const [row] = await db.select().from(trials).where(eq(trials.missionId, missionId));
  return row;
}

/** In the order of entry. The caller has checked the actor. */
export function seedsOf(db: Database, missionId: number): Promise<Seed[]> {
  const { id, ref, lat, lon, model, depthM } = seeds;
  return db
    .select({ id, ref, lat, lon, model, depthM })
    .from(seeds)
    .where(eq(seeds.missionId, missionId))
    .orderBy(asc(seeds.place));
}

/** The failed quality checks that no admin has answered. */
export function countUnresolved(db: Database, missionId: number): Promise<number> {
  const { missionId: mission, resolution } = qualityFailures;
  return db.$count(qualityFailures, and(eq(mission, missionId), isNull(resolution)));
}

export function requireUnrevealed(row: TrialRow | undefined): void {
  if (row?.revealedAt) throw new AppError('conflict', { key: 'trial.frozen' });
}

/** Tells admins' open consoles that the trial has changed. It makes the trial's row if need be. */
export async function touchTrial(
  tx: Transaction,
  missionId: number,
): Promise<TrialRow | undefined> {
  const [row] = await tx
    .insert(trials)
    .values({ missionId, revision: 1 })
    .onConflictDoUpdate({
      target: trials.missionId,
      set: { revision: sql`${trials.revision} + 1` },
    })
    .returning();
  return row;
}
