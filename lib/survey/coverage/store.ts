import { eq, sql } from 'drizzle-orm';
import { totalM2 } from '@/lib/analysis/coverage/measure';
import type { Transaction } from '@/lib/db';
import { gaps, zoneCoverage, zoneFlights } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { boundsOf } from '@/lib/geo/shape';
import { inBatches, recordSet } from '@/lib/survey/bulk';
import type { ZoneRow } from '@/lib/survey/permissions';
import type { ZonePlan } from './plan';

/** Replaces what is stored of a zone's coverage, and returns the zone as it now is. */
export async function storePlan(tx: Transaction, plan: ZonePlan): Promise<ZoneRow> {
  const { zoneId, flightIds, measure } = plan;
  const measured = measure?.sensors ?? [];
  for (const table of [zoneFlights, zoneCoverage, gaps])
    await tx.delete(table).where(eq(table.zoneId, zoneId));
  if (flightIds.length > 0)
    await tx.insert(zoneFlights).values(flightIds.map((flightId) => ({ zoneId, flightId })));

  for (const { sensor, share, unlistedM2, gaps: listed } of measured) {
    const figures = { share, unlistedM2, gapCount: listed.length, gapM2: totalM2(listed) };
    await tx.insert(zoneCoverage).values({ zoneId, sensor, ...figures });
    let rank = 0;
    for (const batch of inBatches(listed, 500)) {
      const rows = batch.map((gap) => ({ rank: ++rank, ...gap, ...boundsOf(gap.geometry) }));
      await tx.execute(sql`
        insert into gaps (zone_id, sensor, rank, area_m2, geometry, south, west, north, east)
        select ${zoneId}::int, ${sensor}::text, * from ${recordSet(rows)} as given (
          rank int, "areaM2" float8, geometry json, south float8, west float8, north float8, east float8)`);
    }
  }

  const [zone] = await tx
    .update(zones)
    .set({
      measuredShare: measure?.share ?? null,
      requiredSensors: measured.map(({ sensor }) => sensor),
      sensorsNamed: plan.sensorsNamed,
      gapCount: measured.reduce((sum, { gaps: listed }) => sum + listed.length, 0),
      excludedM2: plan.excludedM2,
      lastFlownAt: sql`(select max(ended_at)
        from tracks join zone_flights using (flight_id) where zone_id = ${zoneId})`,
    })
    .where(eq(zones.id, zoneId))
    .returning();
  if (!zone) throw new Error('The measured zone is gone');
  return zone;
}
