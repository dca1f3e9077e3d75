import { asc, eq } from 'drizzle-orm';
import { isAdmin, requireAdmin, type Actor } from '@/lib/access/actor';
import type { Recovery } from '@/lib/analysis/trial/evidence';
import { firstFound } from '@/lib/analysis/trial/first-found';
import { neighboursAmong } from '@/lib/analysis/trial/match';
import { roundedM } from '@/lib/analysis/trial/rates';
import { scoreTrial } from '@/lib/analysis/trial/score';
import { database, type Database, type Transaction } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { qualityFailures, seeds } from '@/lib/db/schema/trials';
import { readSnapshot } from '@/lib/db/snapshot';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import type { SeedMatch, TrialState } from '@/lib/records/schemas/seed';
import type { QualityFailure, Trial, TrialScore } from '@/lib/records/schemas/trial';
import { DEFAULT_HALO_M, notBlindReasons } from '@/lib/records/trial-vocabulary';
import { wereSeedsLate } from '@/lib/survey/derived/blindness';
import { requireMission } from '@/lib/survey/store/permissions';
import { countUnresolved, seedsOf, trialRowOf, type TrialRow } from '@/lib/survey/store/trials';
import { seedsAtChecks } from './checked-seeds';
import { evidenceOf, seedFindingsOf } from './evidence';
import { unsettledFinds } from './seed-finds';

async function failuresOf(db: Database, missionId: number): Promise<QualityFailure[]> {
  const found = await db
    .select()
    .from(qualityFailures)
    .where(eq(qualityFailures.missionId, missionId))
    .orderBy(asc(qualityFailures.number));
  return found.map(({ number, at, by, zoneId, seeds: failed, resolution }) => ({
    number,
    at: at.toISOString(),
    zoneId: formatId('zone', zoneId),
    by,
    seeds: failed.map(({ ref, fault }) => ({ ref, fault })),
    resolution,
  }));
}

async function describe(
  db: Database,
  row: TrialRow | undefined,
  score: TrialScore,
): Promise<Trial> {
  const applies = {
    'seeds-late': row && (await wereSeedsLate(db, row)),
    'admin-reviewed': row?.adminReviewed,
  };
  const notBlindBecause = notBlindReasons.filter((reason) => applies[reason]);
  const earlierHaloM = row && row.earlyHaloM !== row.haloM ? row.earlyHaloM : null;
  return {
    ...score,
    ...firstFound(score, row && (await seedsAtChecks(db, row)), earlierHaloM),
    unsettled: row ? (await unsettledFinds(db, row)).map(({ shown }) => shown) : [],
    revealed: row?.revealedAt
      ? { at: row.revealedAt.toISOString(), by: row.revealedBy ?? '' }
      : null,
    blind: notBlindBecause.length === 0,
    notBlindBecause,
    earlierHaloM,
    failures: row ? await failuresOf(db, row.missionId) : [],
  };
}

/** The trial as it was frozen, or null before the reveal. Whoever may read the mission may see it. */
export async function revealedTrial(db: Database, missionId: number): Promise<Trial | null> {
  const row = await trialRowOf(db, missionId);
  return row?.score ? describe(db, row, row.score) : null;
}

/**
 * The score as the records stand, and with `seedTargets` known for seeds. Call it inside `readSnapshot`,
 * and for an admin alone.
 */
export async function presentScore(
  missionId: number,
  row?: TrialRow,
  seedTargets: ReadonlySet<string> = new Set(),
): Promise<TrialScore> {
  // Inside a snapshot, the database is that snapshot's transaction.
  const tx = (await database()) as Transaction;
  const evidence = await evidenceOf(tx, missionId, row?.haloM ?? DEFAULT_HALO_M);
  const targets = evidence.targets.map((target) =>
    seedTargets.has(target.id) ? { ...target, acceptedAsSeed: true } : target,
  );
  return scoreTrial({ ...evidence, targets });
}

/** Before the reveal, all but admins get one refusal, whether or not the mission has seeds. */
export async function getTrial(actor: Actor, missionId: string): Promise<Trial> {
  const { id } = await requireMission(actor, missionId, 'read');
  const revealed = await revealedTrial(await database(), id);
  if (revealed) return revealed;
  if (!isAdmin(actor)) throw new AppError('not-found', { key: 'trial.notRevealed' });
  return readSnapshot(
    async () => {
      const db = await database();
      const row = await trialRowOf(db, id);
      return describe(db, row, row?.score ?? (await presentScore(id, row)));
    },
    { mayBeLong: true },
  );
}

export async function getTrialState(actor: Actor, missionId: string): Promise<TrialState> {
  const { id } = await requireMission(actor, missionId, 'read');
  const db = await database();
  const revealed = Boolean((await trialRowOf(db, id))?.revealedAt);
  if (!revealed && !isAdmin(actor)) return { revealed, seeds: null, unresolved: null };
  return {
    revealed,
    seeds: await db.$count(seeds, eq(seeds.missionId, id)),
    unresolved: await countUnresolved(db, id),
  };
}

/** Whether a seed was planted where a team says that it dug one up. */
export async function getSeedMatch(actor: Actor, findingId: string): Promise<SeedMatch> {
  requireAdmin(actor);
  const db = await database();
  const [row] = await db.select().from(findings).where(eq(findings.id, findingId.toLowerCase()));
  if (!row) throw new AppError('not-found');
  const claims = await seedFindingsOf(db, row.missionId);
  const claim = claims.find(({ id }) => id === row.id);
  if (!claim) throw new AppError('conflict', { key: 'trial.notSeedFinding' });

  const haloM = (await trialRowOf(db, row.missionId))?.haloM ?? 0;
  const reachOf = ({ radiusM }: Recovery): number => Math.max(radiusM, haloM);
  const near = neighboursAmong(await seedsOf(db, row.missionId));
  const [nearest] = near(claim, reachOf(claim));
  const others = claims.filter((other) => other !== claim && !other.isVoid);
  return {
    radiusM: reachOf(claim),
    seed: nearest
      ? {
          ...nearest.item,
          distanceM: roundedM(nearest.distanceM),
          alsoClaimed: others.some(
            (other) => near(other, reachOf(other))[0]?.item === nearest.item,
          ),
        }
      : null,
  };
}
