// A seed is made to look real, so a team may record it as ordnance. Only an admin can tell which it was.
import { randomUUID } from 'node:crypto';
import { and, eq, inArray, sql } from 'drizzle-orm';
import { actorName } from '@/lib/access/actor';
import { neighboursAmong } from '@/lib/analysis/trial/match';
import { roundedM } from '@/lib/analysis/trial/rates';
import type { Database } from '@/lib/db';
import { findings } from '@/lib/db/schema/digs';
import { trials } from '@/lib/db/schema/trials';
import { AppError } from '@/lib/errors/app-error';
import { groupBy } from '@/lib/group-by';
import { isBelieved, placeOf } from '@/lib/records/finding-facts';
import { formatId } from '@/lib/records/ids';
import type { Settlement } from '@/lib/records/schemas/seed';
import type { UnsettledFind } from '@/lib/records/schemas/trial';
import { isOpen } from '@/lib/records/vocabulary';
import {
  hasId,
  homeIdOf,
  keepWaiting,
  selectFindings,
  settleOthers,
  shownIdOf,
  type StoredFinding,
} from '@/lib/survey/store/findings';
import { recordHistory } from '@/lib/survey/store/history';
import { presentTargets } from '@/lib/survey/store/targets';
import type { Change } from '@/lib/survey/store/touched';
import { seedsOf, type TrialRow } from '@/lib/survey/store/trials';
import { LEAST_RECOVERY_RADIUS_M, seedFindingsOf } from './evidence';

/** One item of ordnance beside a seed. Its reports are a finding, and any removal that names it. */
export interface SeedFind {
  shown: UnsettledFind;
  first: StoredFinding;
  reports: StoredFinding[];
}

/** The finds that lay within reach of a seed, and that no admin has settled. */
export async function unsettledFinds(db: Database, trial: TrialRow): Promise<SeedFind[]> {
  const { missionId, haloM, realFinds } = trial;
  const ordnance = await selectFindings(
    db,
    and(eq(findings.missionId, missionId), inArray(findings.outcome, ['ordnance', 'removed'])),
  );
  if (ordnance.length === 0) return [];
  const near = neighboursAmong(await seedsOf(db, missionId));
  const targets = await presentTargets(db, ordnance.map(homeIdOf));
  const real = new Set(realFinds);
  const claims = (await seedFindingsOf(db, missionId))
    .filter(({ isVoid }) => !isVoid)
    .flatMap((claim) => near(claim, Math.max(haloM, claim.radiusM))[0]?.item.ref ?? []);

  const items = groupBy(
    ordnance.filter(isBelieved),
    (row) => `${homeIdOf(row)} ${row.removes ?? row.id}`,
  );
  const found = [...items.values()].flatMap((reports) => {
    const [first] = reports;
    const target = first && targets.get(homeIdOf(first));
    if (!first || !target) return [];
    const reachM = Math.max(haloM, target.searchRadiusM, LEAST_RECOVERY_RADIUS_M);
    const places = [...reports.flatMap((row) => placeOf(row) ?? []), target];
    const [nearest] = places.flatMap((place) => near(place, reachM));
    if (!nearest) return [];
    claims.push(nearest.item.ref);
    return reports.some(({ id }) => real.has(id)) ? [] : [{ first, reports, target, nearest }];
  });
  const claimsOf = groupBy(claims, (ref) => ref);
  return found.map(({ first, reports, target, nearest: { item: seed, distanceM } }) => ({
    first,
    reports,
    shown: {
      findingId: first.id,
      targetId: formatId('target', target.id),
      by: first.by,
      model: reports.find(({ model }) => model)?.model ?? null,
      isOpen: isOpen(target.status),
      seed: { ref: seed.ref, model: seed.model, distanceM: roundedM(distanceM) },
      alsoClaimed: (claimsOf.get(seed.ref)?.length ?? 0) > 1,
    },
  }));
}

/**
 * Corrects the reports with a `seed` finding. Where the target is closed already, that is accepted at
 * once. Where it is open, it waits in the queue like any other, so settling closes nothing.
 */
async function correctToSeed(change: Change, { shown, first, reports }: SeedFind): Promise<void> {
  const { tx, actor } = change;
  if (!shown.isOpen) await settleOthers(change, first);
  const { missionId, listId, targetId, detectionId, by, at, search, covers, wholeRadius } = first;
  const { lat, lon, accuracyM, distanceM } = reports.find(placeOf) ?? first;
  const [admin, reason] = [actorName(actor), shown.seed.ref];
  const accepted = {
    decision: 'accept',
    decidedBy: admin,
    decidedAt: new Date(),
    decisionNote: reason,
  } as const;
  await tx
    .update(findings)
    .set({ state: 'corrected' })
    .where(hasId(reports.map(({ id }) => id)));
  await tx.insert(findings).values({
    ...{ id: randomUUID(), outcome: 'seed', corrects: first.id, reason, sentBy: admin },
    ...{ missionId, listId, targetId, detectionId, by, at, search, covers, wholeRadius },
    ...{ lat, lon, accuracyM, distanceM, model: shown.model, depthM: first.depthM },
    ...{ doubts: [], state: 'noted', holds: [], stands: false, settled: false },
    ...(!shown.isOpen && accepted),
  });
}

/** Does as the admin says with each find, and gives those that were seeds. It refuses if one is left out. */
export async function settleFinds(
  change: Change,
  trial: TrialRow,
  settlements: Settlement[],
): Promise<SeedFind[]> {
  const { missionId } = trial;
  const finds = await unsettledFinds(change.tx, trial);
  const answers = new Map(settlements.map(({ findingId, was }) => [findingId, was]));
  const answerTo = ({ first }: SeedFind): Settlement['was'] | undefined => answers.get(first.id);
  const unsettled = finds.filter((find) => !answerTo(find)).map(({ shown }) => shown);
  if (unsettled.length > 0 && !trial.revealedAt)
    throw new AppError('conflict', {
      key: 'trial.unsettled',
      values: { count: unsettled.length },
      details: { unsettled },
    });

  const seeds = finds.filter((find) => answerTo(find) === 'seed');
  const targetIds = [...new Set(seeds.flatMap(({ first }) => [homeIdOf(first), shownIdOf(first)]))];
  if (seeds.length > 0) {
    await keepWaiting(change, targetIds);
    for (const find of seeds) await correctToSeed(change, find);
    for (const id of targetIds) change.touched.dugTargets.add(id);
  }
  for (const find of finds.filter(answerTo)) {
    const { first } = find;
    const details = { finding: first.id, decision: answerTo(find) };
    await recordHistory(change, { targetId: homeIdOf(first), action: 'find-settled', details });
    if (details.decision === 'ordnance')
      await change.tx
        .update(trials)
        .set({ realFinds: sql`array_append(${trials.realFinds}, ${first.id}::text)` })
        .where(eq(trials.missionId, missionId));
  }
  return seeds;
}
