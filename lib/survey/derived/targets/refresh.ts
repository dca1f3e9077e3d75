import { and, eq, sql } from 'drizzle-orm';
import { groundHolds } from '@/lib/analysis/coverage/ground';
import { flights } from '@/lib/db/schema/flights';
import { targets } from '@/lib/db/schema/targets';
import { widened } from '@/lib/geo/offset';
import type { Box } from '@/lib/geo/position';
import { isPauseDue, pause } from '@/lib/pace';
import { isAnyOf } from '@/lib/survey/store/bulk';
import {
  asFlown,
  readGround,
  readGroundSources,
  type GroundSources,
} from '@/lib/survey/store/grounds';
import { liesIn } from '@/lib/survey/store/places';
import type { Change } from '@/lib/survey/store/touched';
import { saveTargets } from './save';
import { sweepsOver } from './sweeps';
import { hasFlight, loadWorkingTargets } from './working-target';

/**
 * Gives targets the status of their detections after a verdict or a finding. Each one's version rises,
 * so that a verdict from a screen that lacks the new finding is refused.
 */
export async function updateTargetStatuses(change: Change): Promise<void> {
  const { statusChanges, dugTargets } = change.touched;
  const judged = statusChanges.flatMap((each) => each.rows.map(({ targetId }) => targetId));
  if (judged.length + dugTargets.size === 0) return;
  const canBeTakenBack = new Map(
    statusChanges
      .filter(({ cause, status }) => cause === 'verdict' && status !== 'UNREVIEWED')
      .flatMap((each) => each.rows.map(({ id, status }) => [id, status] as const)),
  );

  const working = await loadWorkingTargets(change, isAnyOf(targets.id, [...judged, ...dugTargets]));
  for (const target of working) {
    const { members } = target;
    target.beforeVerdict = members.some(({ id }) => canBeTakenBack.has(id))
      ? Object.fromEntries(members.map(({ id, status }) => [id, canBeTakenBack.get(id) ?? status]))
      : null;
    target.workedOn = true;
    target.touched = true;
  }
  await saveTargets(change, working, { onlyVerdicts: true });
}

/** A corrected amplitude, depth or moment moves no target, so its version stays and a verdict still holds. */
export async function updateMeasures(change: Change): Promise<void> {
  const ids = [...change.touched.remeasuredDetections];
  if (ids.length === 0) return;
  const theirs = sql`${targets.id} in (select target_id from detections where ${isAnyOf(sql`id`, ids)})`;
  await saveTargets(change, await loadWorkingTargets(change, theirs));
}

/** Saves the targets whose sensors have changed. If a flight was only `added`, no other is read to find them. */
async function refreshSweeps(change: Change, box?: Box, added?: GroundSources): Promise<void> {
  const { tx, missionId } = change;
  const { id, lat, lon, sweptBy } = targets;
  const lacksSensor = added && sql`not ${added.sensor} = any(${sweptBy})`;
  const found = await tx
    .select({ id, lat, lon, sweptBy })
    .from(targets)
    .where(and(eq(targets.missionId, missionId), hasFlight, box && liesIn(box), lacksSensor));
  if (found.length === 0) return;
  const covers = added && groundHolds(await readGround(tx, added));
  const sweeps = added ? undefined : await sweepsOver(tx, missionId, found);
  const changed: number[] = [];
  for (const target of found) {
    if (isPauseDue()) await pause();
    if (covers ? covers(target) : sweeps?.(target).join() !== target.sweptBy.join())
      changed.push(target.id);
  }
  if (changed.length > 0)
    await saveTargets(change, await loadWorkingTargets(change, isAnyOf(id, changed)));
}

/** A target's priority depends on which sensors covered it, in flights whose results have arrived. */
export async function updateSweeps(change: Change): Promise<void> {
  const { tx, touched } = change;
  // Where an edited or withdrawn flight used to go is no longer known.
  if (touched.flights.some(({ isFirstTrack }) => !isFirstTrack)) return refreshSweeps(change);
  const ids = [...touched.flightResults, ...touched.flights.map(({ id }) => id)];
  if (ids.length === 0) return;
  const flown = (await readGroundSources(tx, isAnyOf(flights.id, ids))).flatMap(asFlown);
  for (const flight of flown) {
    const box = widened(flight, flight.swathM);
    if (flight.resultsAt) await refreshSweeps(change, box, flight);
    else if (touched.flightResults.has(flight.id)) await refreshSweeps(change, box);
  }
}
