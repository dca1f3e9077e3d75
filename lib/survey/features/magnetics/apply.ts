import { and, eq, sql } from 'drizzle-orm';
import { magneticPicks, magneticRuns } from '@/lib/db/schema/magnetics';
import { detections } from '@/lib/db/schema/survey';
import { formatId } from '@/lib/records/ids';
import type { MagneticPick } from '@/lib/records/schemas/magnetic-run';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { addDetections } from '@/lib/survey/derived/targets/arrivals';
import { inBatches, isAnyOf, recordSet } from '@/lib/survey/store/bulk';
import { correctDetections } from '@/lib/survey/store/corrections';
import { eraseDetections, touchEvidence } from '@/lib/survey/store/detections';
import { selectRuns, type RunRow } from '@/lib/survey/store/magnetic-runs';
import { noteAlsoReported } from '@/lib/survey/store/sources/sources';
import type { Change } from '@/lib/survey/store/touched';
import type { Plan } from './plan';

const BATCH = 1000;
const unlinked = { detectionId: null, ownsDetection: false, isAddition: false };

/** A pick has no category and no confidence: the readings say neither. */
function valuesOf(pick: MagneticPick): ReportedDetection {
  const { lat, lon, amplitudeNt, depthM, momentAm2 } = pick;
  return { lat, lon, amplitudeNt, depthM, momentAm2, positionErrorM: pick.accuracyM };
}

/** Detections that nobody has worked on take the new fit, which may be the first to have a depth. */
async function refit(change: Change, run: RunRow, kept: Plan['kept']): Promise<void> {
  const free = kept.filter(({ held }) => held.isFree);
  const file = { cause: 'file', filename: formatId('magneticRun', run.id) } as const;
  for (const batch of inBatches(free, BATCH)) {
    const corrections = batch.map(({ pick, held }) => ({ row: held.row, wanted: valuesOf(pick) }));
    await correctDetections(change, corrections, { file });
  }
  // A doubt is added to any detection, but is taken only from a free one.
  for (const mayBeSeveral of [true, false]) {
    const ids = (mayBeSeveral ? kept : free)
      .filter(({ pick }) => pick.mayBeSeveral === mayBeSeveral)
      .filter(({ held }) => Boolean(held.row.mayBeSeveral) !== mayBeSeveral)
      .map(({ held }) => held.row.id);
    if (ids.length === 0) continue;
    await change.tx.update(detections).set({ mayBeSeveral }).where(isAnyOf(detections.id, ids));
    await touchEvidence(change, isAnyOf(detections.id, ids));
  }
}

/**
 * Carries out a plan. `refused` are the run's own picks that were dropped, or that lie under a raised
 * threshold. It returns how many picks have become superseded.
 */
export async function applyPlan(
  change: Change,
  run: RunRow,
  { added, kept, superseded }: Plan,
  refused: MagneticPick[],
): Promise<number> {
  const { tx } = change;
  const { flightId } = run;
  const { runId, number, detectionId, isSuperseded } = magneticPicks;
  const runs = await selectRuns(tx, eq(magneticRuns.flightId, flightId));
  const isAddition = runs.some((one) => one.source === run.source && one.acceptances.length > 0);

  const gone = superseded.map(({ row }) => row.id);
  const taken = await tx
    .update(magneticPicks)
    .set({ ...unlinked, isSuperseded: true })
    .where(isAnyOf(detectionId, gone))
    .returning({ pick: magneticPicks.pick });
  if (gone.length > 0) await eraseDetections(change, isAnyOf(detections.id, gone));
  // One that somebody has worked on keeps its detection, and so is not superseded.
  const numbers = refused.map((pick) => pick.number);
  const declined = await tx
    .update(magneticPicks)
    .set({ isSuperseded: true })
    .where(
      and(
        eq(runId, run.id),
        isAnyOf(number, numbers),
        sql`${detectionId} is null and not ${isSuperseded}`,
      ),
    )
    .returning({ pick: magneticPicks.pick });

  await refit(change, run, kept);
  // An imported detection that stands for a pick must outlast the undoing of its import.
  const borrowed = kept.filter(({ held }) => !held.earlier?.ownsDetection);
  const repeated = new Map(borrowed.map(({ pick, held }) => [held.row.id, valuesOf(pick)]));
  await noteAlsoReported(tx, repeated, flightId);

  const reported = added.map((pick) => ({ ...valuesOf(pick), mayBeSeveral: pick.mayBeSeveral }));
  const firstId = added.length > 0 ? await addDetections(change, reported, { flightId }) : 0;
  if (added.length > 0) change.touched.newRowsFor.add(flightId);

  const keptIds = kept.map(({ held }) => held.row.id);
  await tx.update(magneticPicks).set(unlinked).where(isAnyOf(detectionId, keptIds));
  const links = [
    ...added.map((pick, at) => ({ number: pick.number, id: firstId + at, owns: true, isAddition })),
    ...kept.map(({ pick, held: { row, earlier } }) => ({
      ...{ number: pick.number, id: row.id },
      ...{ owns: earlier?.ownsDetection ?? false, isAddition: earlier?.isAddition ?? false },
    })),
  ];
  await tx.execute(sql`
    update magnetic_picks p
    set detection_id = link.id, owns_detection = link.owns, is_addition = link."isAddition", is_superseded = false
    from ${recordSet(links)} as link(number int, id bigint, owns boolean, "isAddition" boolean)
    where p.run_id = ${run.id} and p.number = link.number`);

  // A pick that was a result of one run, and is refused in the next, counts once.
  return new Set([...taken, ...declined].map(({ pick }) => `${pick.lat} ${pick.lon}`)).size;
}
