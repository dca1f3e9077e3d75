// Ordnance is taken wherever it is reported, even far beyond the ground that its mission locks.
import { eq } from 'drizzle-orm';
import { database } from '@/lib/db';
import { missions } from '@/lib/db/schema/survey';
import { busy } from '@/lib/db/time-limits';
import { AppError } from '@/lib/errors/app-error';
import { distanceM } from '@/lib/geo/geodesic';
import { isOrdnance, placeOf } from '@/lib/records/finding-facts';
import { outsideMission } from '@/lib/records/mission-area';
import type { MissionRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import type { NewRow } from './arrival';

type Placed = Parameters<typeof placeOf>[0];

/** The reach that the mission needs to hold these, or `null` if it has enough. */
function widerReachKm(mission: MissionRow, found: Placed[]): number | null {
  const furthestKm = found
    .flatMap((each) => placeOf(each) ?? [])
    .reduce((most, place) => Math.max(most, distanceM(mission, place) / 1000), 0);
  return furthestKm > Math.max(mission.radiusKm, mission.reachKm) ? furthestKm : null;
}

/** If so, their change must lock all ground, since another mission may be signing off that place. */
export async function liesBeyondReach(missionId: number, found: Placed[]): Promise<boolean> {
  const db = await database();
  const [mission] = await db.select().from(missions).where(eq(missions.id, missionId));
  return mission !== undefined && widerReachKm(mission, found) !== null;
}

/** Flags what lies outside the mission's radius, and widens the ground that its later changes lock. */
export async function admitFarFindings(
  { tx, actor, missionId, locksAllGround }: Change,
  rows: NewRow[],
): Promise<void> {
  const [mission] = await tx.select().from(missions).where(eq(missions.id, missionId));
  if (!mission) throw new AppError('not-found');
  const outside = outsideMission(mission);
  for (const row of rows) {
    const place = placeOf(row);
    const reason = place && outside(place);
    if (!reason) continue;
    // The refusal tells how far the mission is, which a late sender may not learn.
    const isTaken = isOrdnance(row.outcome) || actor.kind === 'hand-in';
    // The example can be removed whole and mails nobody, so it must never hold a real hazard.
    if (!isTaken || mission.example)
      throw new AppError('invalid', { fields: [{ path: 'lat', reason }], details: { id: row.id } });
    row.doubts.push('outside-mission');
  }

  const reachKm = widerReachKm(mission, rows);
  if (reachKm === null) return;
  // The mission was moved while this change waited. A retry takes the right locks.
  if (!locksAllGround) throw busy();
  await tx.update(missions).set({ reachKm }).where(eq(missions.id, missionId));
}
