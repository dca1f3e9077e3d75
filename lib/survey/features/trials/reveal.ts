import { eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { trials } from '@/lib/db/schema/trials';
import { readSnapshot } from '@/lib/db/snapshot';
import { busy } from '@/lib/db/time-limits';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { groupBy } from '@/lib/group-by';
import { haloChange, revealing, type Settlement } from '@/lib/records/schemas/seed';
import type { Trial, TrialScore } from '@/lib/records/schemas/trial';
import { changeMission } from '@/lib/survey/change';
import { hasResults, wereSeedsLate } from '@/lib/survey/derived/blindness';
import { recordHistory } from '@/lib/survey/store/history';
import {
  requireTrialAdmin,
  requireUnrevealed,
  touchTrial,
  trialRowOf,
} from '@/lib/survey/store/trials';
import { getTrial, presentScore } from './read';
import { settleFinds, unsettledFinds, type SeedFind } from './seed-finds';

export async function setHalo(actor: Actor, id: string, input: unknown): Promise<void> {
  const { id: missionId } = await requireTrialAdmin(actor, id);
  const { haloM } = parseInput(setHalo.body, input);
  await changeMission(actor, { missionId }, async ({ tx }) => {
    requireUnrevealed(await touchTrial(tx, missionId));
    const earlyHaloM = sql`case when ${hasResults(missionId)} then early_halo_m else ${haloM} end`;
    await tx.update(trials).set({ haloM, earlyHaloM }).where(eq(trials.missionId, missionId));
  });
}
setHalo.body = haloChange;

/** The targets whose only finds the admin calls seeds. */
function seedTargetsAmong(finds: SeedFind[], settlements: Settlement[]): Set<string> {
  const seeds = new Set(
    settlements.flatMap(({ findingId, was }) => (was === 'seed' ? findingId : [])),
  );
  const byTarget = groupBy(finds, ({ shown }) => shown.targetId);
  return new Set(
    [...byTarget].flatMap(([id, own]) => (own.every(({ first }) => seeds.has(first.id)) ? id : [])),
  );
}

function withRecovered(score: TrialScore, finds: SeedFind[]): TrialScore {
  const refs = new Set(finds.map(({ shown }) => shown.seed.ref));
  const mark = <Seed extends { ref: string; recovered: boolean }>(seed: Seed): Seed => ({
    ...seed,
    recovered: seed.recovered || refs.has(seed.ref),
  });
  const [detected, missed] = [score.detected.map(mark), score.missed.map(mark)];
  const recovered = [...detected, ...missed].filter((seed) => seed.recovered).length;
  return { ...score, detected, missed, recovered };
}

/**
 * Freezes the score for good, and shows it to all who may read the mission. The admin must settle each
 * find that lay beside a seed. A repeat only settles those that are still unsettled.
 */
export async function revealTrial(actor: Actor, id: string, input?: unknown): Promise<Trial> {
  const { id: missionId } = await requireTrialAdmin(actor, id);
  const settlements = parseInput(revealTrial.body, input)?.finds ?? [];
  const { revision, score } = await readSnapshot(
    async () => {
      const db = await database();
      const row = await trialRowOf(db, missionId);
      const seedTargets = seedTargetsAmong(row ? await unsettledFinds(db, row) : [], settlements);
      return {
        revision: row?.revision,
        score: row?.score ?? (await presentScore(missionId, row, seedTargets)),
      };
    },
    { mayBeLong: true },
  );
  if (!score.detectionRate) throw new AppError('conflict', { key: 'trial.noSeeds' });

  await changeMission(actor, { missionId }, async (change) => {
    const row = await trialRowOf(change.tx, missionId);
    if (!row || (!row.revealedAt && row.revision !== revision)) throw busy();
    const seeds = await settleFinds(change, row, settlements);
    const revealed = !row.revealedAt && {
      seedsLate: await wereSeedsLate(change.tx, row),
      revealedAt: new Date(),
      revealedBy: actorName(actor),
    };
    await change.tx
      .update(trials)
      .set({ score: withRecovered(row.score ?? score, seeds), ...revealed })
      .where(eq(trials.missionId, missionId));
    const details = { count: score.detectionRate?.seeds };
    if (revealed) await recordHistory(change, { action: 'trial-revealed', details });
  });
  return getTrial(actor, id);
}

revealTrial.body = revealing.optional();
