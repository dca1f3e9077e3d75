import { and, eq, sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import type { JobRow } from '@/lib/jobs/queue';
import type { JobKind } from '@/lib/records/schemas/job';
import { hasGround } from './grounds';
import { KM_PER_DEGREE } from './locks';

// Until a job has ended, nobody knows what its file says of a zone. So the zone's figures are not
// current, it cannot be signed off, and it does not read CLEAR. Its sign-off stands unless the job voids it.

/** These bring evidence, so one that failed goes on holding its mission's zones until it is dealt with. */
const evidenceKinds: JobKind[] = ['log', 'import'];

export function holdsZones({ holds, state, kind }: JobRow): boolean {
  return (
    holds !== null && state !== 'READY' && (state !== 'FAILED' || evidenceKinds.includes(kind))
  );
}

/** `holdsZones` as a condition on `jobs`. */
export const isHolding = sql`(holds is not null and state <> 'READY' and (state <> 'FAILED' or kind in ${evidenceKinds}))`;

const isWithinRadius = sql`exists (
  select from missions own, lateral (select own.radius_km / ${KM_PER_DEGREE}::float8 as up) u
  where own.id = jobs.mission_id and zones.north >= own.lat - up and zones.south <= own.lat + up
    and abs(zones.lon - own.lon - 360 * round((zones.lon - own.lon) / 360))
      <= zones.east - zones.west + up / cosd(least(abs(own.lat) + up, 89.999)))`;

/** For a row of `zones`. */
export const hasPendingWork = sql<boolean>`exists (
  select from jobs where ${isHolding} and case
    when holds = 'zone' then jobs.zone_id = zones.id
    else jobs.mission_id = zones.mission_id or (holds = 'ground' and state <> 'FAILED' and ${isWithinRadius}) end)`;

/** Whether any flight of the mission has ground to be measured. */
export async function hasFlownGround(missionId: number): Promise<boolean> {
  const db = await database();
  const flown = and(eq(flights.missionId, missionId), hasGround(sql`flights.id`));
  return (await db.$count(flights, flown)) > 0;
}
