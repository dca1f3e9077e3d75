import { and, eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { mailPeople } from '@/lib/access/mails';
import { answerSeeds, placeTargets, type Answers } from '@/lib/analysis/trial/evidence';
import { rows, type Transaction } from '@/lib/db';
import { qualityFailures, trials } from '@/lib/db/schema/trials';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { containment } from '@/lib/geo/containment';
import { formatId, idNumber } from '@/lib/records/ids';
import { newResolution, type Seed } from '@/lib/records/schemas/seed';
import { changeMission } from '@/lib/survey/change';
import { sweepsOver } from '@/lib/survey/derived/targets/sweeps';
import { recordHistory } from '@/lib/survey/store/history';
import { reopenMission } from '@/lib/survey/store/missions';
import type { ZoneRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import {
  requireTrialAdmin,
  seedsOf,
  touchTrial,
  trialRowOf,
  type TrialRow,
} from '@/lib/survey/store/trials';
import { nearSeeds, targetsOf } from './evidence';

type FailureRow = typeof qualityFailures.$inferSelect;
type Fault = FailureRow['seeds'][number] & { dismissedTarget?: string };

/** All of the mission's seeds are paired, since one across a zone's edge may have the only target there. */
async function answersTo(
  tx: Transaction,
  seeds: Seed[],
  { missionId, haloM }: TrialRow,
): Promise<Answers> {
  const targets = await targetsOf(tx, missionId, nearSeeds(missionId, seeds, haloM));
  return answerSeeds(seeds, await placeTargets(targets), haloM);
}

/** A failure may have every zone flown again, so the misses in the other zones are noted too. */
async function noteMisses(tx: Transaction, trial: TrialRow): Promise<void> {
  const { missionId } = trial;
  const seeds = await seedsOf(tx, missionId);
  const answers = await answersTo(tx, seeds, trial);
  const sweeps = await sweepsOver(tx, missionId, seeds);
  const missed = seeds.filter((seed) => !answers.has(seed) && sweeps(seed).length > 0);
  const missedAtCheck = [...new Set([...trial.missedAtCheck, ...missed.map(({ id }) => id)])];
  await tx.update(trials).set({ missedAtCheck }).where(eq(trials.missionId, missionId));
}

/** Once the seeds are known a fault could be painted over, so those of the frozen score count too. */
async function faultsIn(tx: Transaction, zone: ZoneRow, trial: TrialRow): Promise<Fault[]> {
  const { missionId, score } = trial;
  const all = await seedsOf(tx, missionId);
  const own = all.filter(containment(zone.geometry));
  if (own.length === 0) return [];
  const answers = await answersTo(tx, all, trial);
  const missed = new Set(score?.missed.map(({ ref }) => ref));
  const dismissed = new Set(score?.detected.filter((seed) => seed.dismissed).map(({ ref }) => ref));

  return own.flatMap((seed): Fault[] => {
    const { id, ref } = seed;
    const target = answers.get(seed)?.item;
    if (!target || missed.has(ref)) return [{ id, ref, fault: 'missed' }];
    if (target.status === 'DISMISSED')
      return [{ id, ref, fault: 'dismissed', dismissedTarget: target.id }];
    return dismissed.has(ref) ? [{ id, ref, fault: 'dismissed' }] : [];
  });
}

/** A fault is recorded once. A seed that is dismissed anew after the resolution is a new one. */
async function isNew(tx: Transaction, found: Fault, earlier: FailureRow[]): Promise<boolean> {
  const last = earlier.findLast(({ seeds }) =>
    seeds.some(({ id, fault }) => id === found.id && fault === found.fault),
  );
  if (!last) return true;
  if (!found.dismissedTarget || last.resolvedAfterEntry === null) return false;
  const since = await rows(
    tx,
    sql`select 1 from history where id > ${last.resolvedAfterEntry} and action = 'detection-reviewed'
        and detection_id in (
          select id from detections where target_id = ${idNumber('target', found.dismissedTarget)})`,
  );
  return since.length > 0;
}

function mailAdmins(tx: Transaction, { id, missionId }: ZoneRow): Promise<void> {
  return mailPeople(
    tx,
    { missionId, roles: ['admin'] },
    { name: 'qualityCheck', page: '/trial', values: { zone: formatId('zone', id) } },
  );
}

/** The one thing that an operator is told, whichever seed or zone is behind it. */
export function qualityRefusal(): AppError {
  return new AppError('conflict', { key: 'trial.notPassed' });
}

/**
 * Checks the seeds of a zone whose sign-off would otherwise succeed, and records any new fault. Let
 * the change commit whatever the answer, and refuse afterwards: a refusal inside would undo the record.
 */
export async function passesQualityCheck(change: Change, zone: ZoneRow): Promise<boolean> {
  const { tx, actor } = change;
  const { missionId, id: zoneId } = zone;
  const trial = await trialRowOf(tx, missionId);
  if (!trial) return true;
  const earlier = await tx
    .select()
    .from(qualityFailures)
    .where(eq(qualityFailures.missionId, missionId))
    .orderBy(qualityFailures.number);

  const seeds: FailureRow['seeds'] = [];
  for (const found of await faultsIn(tx, zone, trial)) {
    const { id, ref, fault } = found;
    if (await isNew(tx, found, earlier)) seeds.push({ id, ref, fault });
  }
  if (seeds.length === 0) return earlier.every(({ resolution }) => resolution);

  const failure = { missionId, number: earlier.length + 1, zoneId, by: actorName(actor), seeds };
  await tx.insert(qualityFailures).values(failure);
  await touchTrial(tx, missionId);
  await mailAdmins(tx, zone);
  if (trial.revealedAt) await recordHistory(change, { zoneId, action: 'quality-failed' });
  else await noteMisses(tx, trial);
  await reopenMission(change);
  return false;
}

/** An admin records why a check failed and what was done. Nothing else lets sign-offs go on. */
export async function resolveFailure(
  actor: Actor,
  id: string,
  number: string,
  input: unknown,
): Promise<void> {
  const { id: missionId } = await requireTrialAdmin(actor, id);
  const { cause, action } = parseInput(resolveFailure.body, input);
  const chosen = and(
    eq(qualityFailures.missionId, missionId),
    sql`${qualityFailures.number}::text = ${number}`,
  );
  await changeMission(actor, { missionId }, async (change) => {
    const { tx } = change;
    const [failure] = await tx.select().from(qualityFailures).where(chosen);
    if (!failure) throw new AppError('not-found');
    const { resolution: first, zoneId } = failure;
    if (first?.cause === cause && first.action === action) return;
    if (first) throw new AppError('conflict', { key: 'trial.resolved', values: { by: first.by } });

    await tx
      .update(qualityFailures)
      .set({
        resolution: { at: new Date().toISOString(), by: actorName(actor), cause, action },
        resolvedAfterEntry: sql`(select max(id) from history where mission_id = ${missionId})`,
      })
      .where(chosen);
    if ((await touchTrial(tx, missionId))?.revealedAt)
      await recordHistory(change, { zoneId, action: 'quality-resolved' });
  });
}
resolveFailure.body = newResolution;
