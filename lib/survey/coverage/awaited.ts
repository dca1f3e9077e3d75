// Flown is not yet looked at. Results that are awaited, or that lack rows, stop a sign-off.
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { rows, type Database } from '@/lib/db';
import { formatId } from '@/lib/records/ids';

/** The numbers of the flights over a zone whose results have not arrived, as an SQL array. */
export function awaitedOver(zoneId: SQLWrapper | number): SQL<number[]> {
  return sql`array(select f.id from zone_flights link join flights f on f.id = link.flight_id
    where link.zone_id = ${zoneId} and f.results_at is null order by f.id)`;
}

/**
 * A condition on `zones`: where rows of a mission's results may lie. A flight with no track may have
 * been anywhere, and rows with no flight may be any flight's.
 */
export function mayLieUnder(
  missionId: SQLWrapper | number,
  flightId: SQLWrapper | number | null,
): SQL {
  const flight = sql`${flightId}::int`;
  return sql`zones.mission_id = ${missionId} and (
    exists (select from zone_flights link where link.zone_id = zones.id and link.flight_id = coalesce(${flight}, link.flight_id))
    or (${flight} is not null and not exists (select from tracks t where t.flight_id = ${flight})))`;
}

/** For a row of `zones`: the imports whose skipped rows stop it, being neither imported nor waived. */
export const skippedOverZone = sql<number[]>`array(
  select s.import_id from skipped_rows s join imports i on i.id = s.import_id
  where s.missing > s.waived and ${mayLieUnder(sql`i.mission_id`, sql`s.flight_id`)} order by 1)`;

export interface UnfinishedResults {
  awaitingResults: string[];
  skippedRowsOf: string[];
}

export async function unfinishedResults(db: Database, zoneId: number): Promise<UnfinishedResults> {
  const [row] = await rows<{ awaited: number[]; skipped: number[] }>(
    db,
    sql`select ${awaitedOver(zoneId)} as awaited, ${skippedOverZone} as skipped from zones where id = ${zoneId}`,
  );
  return {
    awaitingResults: (row?.awaited ?? []).map((id) => formatId('flight', id)),
    skippedRowsOf: (row?.skipped ?? []).map((id) => formatId('import', id)),
  };
}
