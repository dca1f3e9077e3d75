import { sql } from 'drizzle-orm';
import type { Estimate } from '@/lib/analysis/fusion/estimate';
import { MATCH_REACH_M, matchFlight } from '@/lib/analysis/fusion/match';
import { rows, type Transaction } from '@/lib/db';
import { targets } from '@/lib/db/schema/targets';
import { widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { inBatches, isAnyOf, reserveIds } from '@/lib/survey/bulk';
import type { Change } from '@/lib/survey/change';
import type { TargetRow } from '@/lib/survey/permissions';
import { Recount } from './counts';
import {
  flightsOf,
  hasFlight,
  liesIn,
  loadDrafts,
  toMember,
  type Draft,
  type Member,
} from './draft';
import { fuseNow } from './fuse-again';
import { insertRows, rowFor } from './row';
import { saveTargets } from './save';
import { voidZonesInReach, type SavedCircle } from './void-in-reach';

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
  missionId: number,
  reported: ReportedDetection[],
  memberFor: (item: ReportedDetection, index: number) => Member,
): Promise<number[]> {
  const { tx } = change;
  const firstId = await reserveIds(tx, 'targets', reported.length);
  const circles: SavedCircle[] = [];
  function* lone(): Generator<TargetRow> {
    for (const [index, item] of reported.entries()) {
      const draft = { stored: null, members: [memberFor(item, index)], workedOn: false };
      const row = rowFor(draft, firstId + index, missionId, null);
      const { lat, lon, searchRadiusM, status } = row;
      circles.push({ lat, lon, searchRadiusM, status });
      yield row;
    }
  }
  const recount = new Recount();
  await insertRows(tx, lone(), recount);
  await recount.save(tx, missionId);
  await voidZonesInReach(change, circles);
  return reported.map((_, index) => firstId + index);
}

/**
 * Finds or makes the target of each detection that is about to be stored, and returns their ids in
 * the same order. The detections will have consecutive ids from `firstId`.
 */
export async function targetsForNew(
  change: Change,
  { missionId, flightId, firstId }: { missionId: number; flightId: number | null; firstId: number },
  reported: ReportedDetection[],
): Promise<number[]> {
  await fuseNow(change);
  const known = await flightsOf(change.tx, missionId);
  const memberFor = (item: ReportedDetection, index: number): Member =>
    toMember(known, item, { id: firstId + index, targetId: null, flightId, status: 'UNREVIEWED' });
  if (flightId === null) return storeAlone(change, missionId, reported, memberFor);

  const arriving = reported.map(memberFor);
  const joins = await joinedIds(change.tx, missionId, flightId, arriving);
  const targetIds: number[] = [];
  for (const batch of inBatches(arriving, BATCH)) {
    const ids = joins.slice(targetIds.length, targetIds.length + batch.length);
    const joined = isAnyOf(
      targets.id,
      ids.filter((id) => id !== undefined),
    );
    const loaded = await loadDrafts(change.tx, missionId, joined);
    const byId = new Map(loaded.map((draft) => [draft.stored?.id, draft]));
    const drafts = batch.map((member, index): Draft => {
      const draft = byId.get(ids[index]);
      draft?.members.push(member);
      return draft ?? { stored: null, members: [member], workedOn: false };
    });
    const saved = await saveTargets(change, missionId, drafts, { arriving: flightId });
    for (const draft of drafts) targetIds.push(saved.get(draft)?.id ?? 0);
  }
  return targetIds;
}
