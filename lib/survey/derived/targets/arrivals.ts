import { sql } from 'drizzle-orm';
import { actorName } from '@/lib/access/actor';
import type { Estimate } from '@/lib/analysis/fusion/estimate';
import { MATCH_REACH_M, matchFlight } from '@/lib/analysis/fusion/match';
import { copyRows, rows, type CopyValue, type Transaction } from '@/lib/db';
import { targets } from '@/lib/db/schema/targets';
import { widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { inBatches, isAnyOf, reserveIds } from '@/lib/survey/store/bulk';
import type { TargetRow } from '@/lib/survey/store/permissions';
import { liesIn } from '@/lib/survey/store/places';
import type { Change } from '@/lib/survey/store/touched';
import { regroupTargets } from './regroup';
import { insertTargets, saveTargets } from './save';
import {
  flightsOf,
  hasFlight,
  loadWorkingTargets,
  targetRowFor,
  toMember,
  type Member,
  type WorkingTarget,
} from './working-target';

/** Targets are changed this many at a time, which bounds the memory that a large flight takes. */
const BATCH = 20_000;

/** For each detection of the flight, the id of the stored target that it joins, if any. */
async function joinedIds(
  tx: Transaction,
  missionId: number,
  flightId: number,
  arriving: Member[],
): Promise<(number | undefined)[]> {
  const near = liesIn(widened(boxAround(arriving), MATCH_REACH_M));
  // In a set order, so that equally likely pairs are settled alike on every database.
  const candidates = await rows<Estimate & { id: number }>(
    tx,
    sql`select id, lat, lon, accuracy_m as "accuracyM" from targets
        where mission_id = ${missionId} and ${near} and ${hasFlight} and not ${flightId} = any(flight_ids)
        order by id`,
  );
  return Array.from(await matchFlight(arriving, candidates), (index) => candidates[index]?.id);
}

/** A detection of no flight joins nothing, so no target need be read. */
async function storeAlone(
  change: Change,
  reported: ReportedDetection[],
  memberFor: (item: ReportedDetection, index: number) => Member,
): Promise<number[]> {
  const firstId = await reserveIds(change.tx, 'targets', reported.length);
  function* lone(): Generator<TargetRow> {
    for (const [index, item] of reported.entries()) {
      const target = { stored: null, members: [memberFor(item, index)], workedOn: false };
      yield targetRowFor(target, firstId + index, change.missionId, null);
    }
  }
  await insertTargets(change, lone());
  return reported.map((_, index) => firstId + index);
}

/**
 * Finds or makes the target of each detection that is about to be stored, and returns their ids in
 * the same order. The detections will have consecutive ids from `firstId`.
 */
async function targetsForNew(
  change: Change,
  reported: ReportedDetection[],
  flightId: number | null,
  firstId: number,
): Promise<number[]> {
  const { missionId } = change;
  await regroupTargets(change);
  const known = await flightsOf(change.tx, missionId);
  const memberFor = (item: ReportedDetection, index: number): Member =>
    toMember(known, item, { id: firstId + index, targetId: null, flightId, status: 'UNREVIEWED' });
  if (flightId === null) return storeAlone(change, reported, memberFor);

  const arriving = reported.map(memberFor);
  const joins = await joinedIds(change.tx, missionId, flightId, arriving);
  const targetIds: number[] = [];
  for (const batch of inBatches(arriving, BATCH)) {
    const ids = joins.slice(targetIds.length, targetIds.length + batch.length);
    const joined = isAnyOf(
      targets.id,
      ids.filter((id) => id !== undefined),
    );
    const loaded = await loadWorkingTargets(change, joined);
    const byId = new Map(loaded.map((target) => [target.stored?.id, target]));
    const working = batch.map((member, index): WorkingTarget => {
      const target = byId.get(ids[index]);
      target?.members.push(member);
      return target ?? { stored: null, members: [member], workedOn: false };
    });
    const saved = await saveTargets(change, working, { arriving: flightId });
    for (const target of working) targetIds.push(saved.get(target)?.id ?? 0);
  }
  return targetIds;
}

const REPORTED_COLUMNS =
  'lat, lon, ref, category, ordnance_model, confidence, sensor, depth_m, amplitude_nt, moment_am2, may_be_several, detected_at, notes, position_error_m, attributes';

function valuesOf(item: ReportedDetection): CopyValue[] {
  return [
    item.lat,
    item.lon,
    item.ref || null,
    item.category,
    item.ordnanceModel || null,
    item.confidence,
    item.sensor || null,
    item.depthM,
    item.amplitudeNt,
    item.momentAm2,
    item.mayBeSeveral ? 1 : null,
    item.detectedAt,
    item.notes || null,
    item.positionErrorM,
    item.attributes && JSON.stringify(item.attributes),
  ];
}

/**
 * Stores new detections, and returns the first of their consecutive ids. Their targets are found ahead
 * of the other steps, so that each row is written once.
 */
export async function addDetections(
  change: Change,
  reported: ReportedDetection[],
  { importId, flightId }: { importId?: number; flightId?: number | null } = {},
): Promise<number> {
  const { tx, actor, missionId } = change;
  const firstId = await reserveIds(tx, 'detections', reported.length);
  const targetIds = await targetsForNew(change, reported, flightId ?? null, firstId);

  function* values(): Generator<CopyValue[]> {
    const origin = [missionId, actorName(actor), importId, flightId];
    for (const [index, item] of reported.entries())
      yield [firstId + index, targetIds[index], ...origin, ...valuesOf(item)];
  }
  await copyRows(
    tx,
    `detections (id, target_id, mission_id, created_by, import_id, flight_id, ${REPORTED_COLUMNS})`,
    values(),
  );

  change.touched.addedDetections.push({ firstId, positions: reported });
  return firstId;
}
