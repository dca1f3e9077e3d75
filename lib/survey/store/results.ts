import { and, asc, eq, gt, isNotNull, isNull, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { imports, skippedRows } from '@/lib/db/schema/imports';
import { AppError } from '@/lib/errors/app-error';
import { formatId } from '@/lib/records/ids';
import type { SkippedRows } from '@/lib/records/schemas/flight';
import { hasGround } from './grounds';
import { recordHistory } from './history';
import type { FlightRow } from './permissions';
import type { Change } from './touched';

export function assertFlightVersion(flight: FlightRow, version: number | undefined): void {
  if (version === undefined || version === flight.version) return;
  const values = { id: formatId('flight', flight.id) };
  throw new AppError('conflict', {
    key: 'coverage.flightChanged',
    values,
    details: { outdated: true },
  });
}

const eventColumns = { flightId: flights.id };

/** Notes that a flight's data has been looked at, even if nothing was found in it. */
export async function resultsArrived(change: Change, flightId: number): Promise<void> {
  const first = await change.tx
    .update(flights)
    .set({ resultsAt: sql`clock_timestamp()` })
    .where(and(eq(flights.id, flightId), isNull(flights.resultsAt)))
    .returning(eventColumns);
  await recordHistory(
    change,
    first.map((flight) => ({ ...flight, action: 'results-arrived' })),
  );
  if (first.length > 0) change.touched.flightResults.add(flightId);
}

/** The flight keeps its detections but awaits results. */
export async function awaitResultsAgain(
  change: Change,
  flightId: number,
  cause: 'undo' | 'log' | 'person',
  { note, onlyIf }: { note?: string | null; onlyIf?: SQL } = {},
): Promise<void> {
  const [lapsed] = await change.tx
    .update(flights)
    .set({ resultsAt: null, resultsLapsedAt: sql`clock_timestamp()` })
    .where(and(eq(flights.id, flightId), isNotNull(flights.resultsAt), onlyIf))
    .returning(eventColumns);
  if (!lapsed) return;
  await recordHistory(change, { ...lapsed, action: 'results-undone', note, details: { cause } });
  change.touched.flightResults.add(flightId);
}

/** Call it after an import was taken from a flight. Only results that still count keep it processed. */
export function resultsUndone(change: Change, flightId: number): Promise<void> {
  const counts = sql`flight_id = ${flightId} and created_at > coalesce(flights.results_lapsed_at, '-infinity')`;
  return awaitResultsAgain(change, flightId, 'undo', {
    onlyIf: sql`not exists (select from detections where ${counts})
      and not exists (select from imports where ${counts} and undone_at is null)`,
  });
}

// Flown is not yet looked at. Results that are awaited, or that lack rows, stop a sign-off.

/** The numbers of the flights over a zone whose results have not arrived, as an SQL array. */
export function awaitedOver(zoneId: SQLWrapper | number): SQL<number[]> {
  return sql`array(select f.id from zone_flights link join flights f on f.id = link.flight_id
    where link.zone_id = ${zoneId} and f.results_at is null order by f.id)`;
}

/**
 * A condition on `zones`: where rows of a mission's results may lie. A flight with no track or mosaic
 * may have been anywhere, and rows with no flight may be any flight's.
 */
export function mayLieUnder(
  missionId: SQLWrapper | number,
  flightId: SQLWrapper | number | null,
): SQL {
  const flight = sql`${flightId}::int`;
  return sql`zones.mission_id = ${missionId} and (
    exists (select from zone_flights link where link.zone_id = zones.id and link.flight_id = coalesce(${flight}, link.flight_id))
    or (${flight} is not null and not ${hasGround(flight)}))`;
}

/** For a row of `zones`: the imports whose skipped rows stop it, being neither imported nor waived. */
export const skippedOverZone = sql<number[]>`array(
  select s.import_id from skipped_rows s join imports i on i.id = s.import_id
  where s.missing > s.waived and ${mayLieUnder(sql`i.mission_id`, sql`s.flight_id`)} order by 1)`;

/** A mission's imports whose skipped rows are still missing, waived or not. */
export async function listSkippedRows(db: Database, missionId: number): Promise<SkippedRows[]> {
  const found = await db
    .select({ row: skippedRows, filename: imports.filename })
    .from(skippedRows)
    .innerJoin(imports, eq(imports.id, skippedRows.importId))
    .where(and(eq(imports.missionId, missionId), gt(skippedRows.missing, 0)))
    .orderBy(asc(skippedRows.importId));
  return found.map(({ row, filename }) => {
    const { missing, firstMissing, waived, waivedBy: by, waivedAt: at, reason } = row;
    const isWaived = waived >= missing && by !== null && at !== null && reason !== null;
    return {
      ...{ filename, missing, firstMissing },
      importId: formatId('import', row.importId),
      flightId: row.flightId === null ? null : formatId('flight', row.flightId),
      waiver: isWaived ? { by, at: at.toISOString(), reason } : null,
    };
  });
}

/** Call it once an import of detections is stored or given to a flight, whether or not it skipped rows. */
export async function noteImportedRows(
  { tx, touched }: Change,
  importId: number,
  flightId: number | null,
): Promise<void> {
  await tx.execute(sql`
    insert into ${skippedRows} (import_id, flight_id, missing)
    select id, ${flightId}::int, json_array_length(skipped) from ${imports}
    where id = ${importId} and json_array_length(skipped) > 0
    on conflict (import_id) do update set flight_id = excluded.flight_id, missing = excluded.missing`);
  touched.newRowsFor.add(flightId);
}
