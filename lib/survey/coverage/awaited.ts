// Flown is not yet looked at. These flights stop the sign-off of the zones under them.
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { rows, type Database } from '@/lib/db';
import { formatId } from '@/lib/records/ids';

/** The numbers of the flights over a zone whose results have not arrived, as an SQL array. */
export function awaitedOver(zoneId: SQLWrapper | number): SQL<number[]> {
  return sql`array(select f.id from zone_flights link join flights f on f.id = link.flight_id
    where link.zone_id = ${zoneId} and f.results_at is null order by f.id)`;
}

/** A condition on `zones`. A flight with no track may have been over any zone of its mission. */
export function mayLieUnder(flightId: SQLWrapper | number): SQL {
  return sql`zones.mission_id = (select mission_id from flights where id = ${flightId}) and (
    exists (select from zone_flights link where link.zone_id = zones.id and link.flight_id = ${flightId})
    or not exists (select from tracks t where t.flight_id = ${flightId}))`;
}

/** For a row of `zones`: the flights over it with skipped rows that are neither imported nor waived. */
export const skippedOverZone = sql<number[]>`array(select distinct s.flight_id from skipped_rows s
  where s.missing > s.waived and ${mayLieUnder(sql`s.flight_id`)} order by 1)`;

/** The condition on `zones` for those that this flight's skipped rows stop. */
export function isHeldBySkippedRows(flightId: number): SQL {
  return sql`${flightId}::int = any(${skippedOverZone})`;
}

export interface UnfinishedFlights {
  awaitingResults: string[];
  skippedRowsOf: string[];
}

export async function unfinishedFlights(db: Database, zoneId: number): Promise<UnfinishedFlights> {
  const [row] = await rows<{ awaited: number[]; skipped: number[] }>(
    db,
    sql`select ${awaitedOver(zoneId)} as awaited, ${skippedOverZone} as skipped from zones where id = ${zoneId}`,
  );
  const named = (ids: number[] = []): string[] => ids.map((id) => formatId('flight', id));
  return { awaitingResults: named(row?.awaited), skippedRowsOf: named(row?.skipped) };
}
