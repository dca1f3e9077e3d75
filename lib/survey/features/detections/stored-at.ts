import { and, eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import { rows, type Database } from '@/lib/db';
import { detections } from '@/lib/db/schema/survey';
import type { Position } from '@/lib/geo/position';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { inBatches, recordSet } from '@/lib/survey/store/bulk';
import { personEdits, workedOn } from '@/lib/survey/store/detections';
import { POSITION_DECIMALS, type Stored } from './repeats';

const SLACK_DEG = sql.raw(`1e-${POSITION_DECIMALS}`);
const LATITUDES_PER_QUERY = 5000;

/** Where repeats are looked for: in one flight or, with no flight given, in the whole mission. */
export interface Scope {
  missionId: number;
  flightId: number | null;
}

interface Span {
  at: number;
  west: number;
  east: number;
}

type Found = ReportedDetection & Omit<Stored, 'current' | 'fromFiles'> & { fromFiles?: string[] };

const columns = sql`
  id::float8 as id, flight_id as "flightId", ${personEdits} as edits, as_reported as first,
  lat, lon, ref, category, ordnance_model as "ordnanceModel", confidence, sensor, depth_m as "depthM",
  amplitude_nt as "amplitudeNt", moment_am2 as "momentAm2",
  detected_at as "detectedAt", notes, position_error_m as "positionErrorM", attributes,
  case when file_changes > 0 then array(
    select json_object_keys(replaced) from import_repeats
    where kind = 'detection' and record_id = detections.id) end as "fromFiles"`;

function within({ missionId, flightId }: Scope): SQL | undefined {
  return and(
    eq(detections.missionId, missionId),
    flightId === null ? undefined : eq(detections.flightId, flightId),
  );
}

async function isEmpty(db: Database, { missionId, flightId }: Scope): Promise<boolean> {
  const some =
    flightId === null
      ? sql`select 1 from missions where id = ${missionId} and unreviewed + confirmed + dismissed + removed > 0`
      : sql`select 1 from detections where flight_id = ${flightId} order by flight_id limit 1`;
  return (await rows(db, some)).length === 0;
}

/**
 * Each latitude once, with the longitudes that it spans. The index is ordered by latitude, so a
 * probe for each position would read a whole east-west row of detections again and again.
 */
function latitudesOf(positions: Position[]): Span[] {
  const spans = new Map<number, Span>();
  for (const position of positions) {
    const at = Number(position.lat.toFixed(POSITION_DECIMALS));
    const span = spans.get(at) ?? { at, west: position.lon, east: position.lon };
    span.west = Math.min(span.west, position.lon);
    span.east = Math.max(span.east, position.lon);
    spans.set(at, span);
  }
  return [...spans.values()];
}

/**
 * The detections that rows at these positions may repeat, and a few others: those that lie there,
 * and those that a person has moved. Detections of no flight come first, then the oldest.
 */
export async function storedAt(
  db: Database,
  scope: Scope,
  positions: Position[],
): Promise<Stored[]> {
  if (positions.length === 0 || (await isEmpty(db, scope))) return [];

  const found = new Map<number, Stored>();
  async function collect(query: SQL): Promise<void> {
    for (const row of await rows<Found>(db, query)) {
      const { id, flightId, edits, first, fromFiles, ...current } = row;
      found.set(id, { id, flightId, edits, first, fromFiles: fromFiles ?? [], current });
    }
  }
  for (const batch of inBatches(latitudesOf(positions), LATITUDES_PER_QUERY)) {
    // `offset 0` holds the planner to one index probe for each latitude, whatever its statistics say.
    await collect(sql`
      select ${columns}
      from ${recordSet(batch)} as p(at float8, west float8, east float8),
           lateral (select * from detections
                    where lat between p.at - ${SLACK_DEG} and p.at + ${SLACK_DEG}
                      and lon between p.west - ${SLACK_DEG} and p.east + ${SLACK_DEG} offset 0) detections
      where ${within(scope)}`);
  }
  await collect(sql`
    select ${columns} from detections
    where ${and(within(scope), isNotNull(detections.asReported), workedOn)}
      and ((as_reported->>'lat')::float8, (as_reported->>'lon')::float8) <> (lat, lon)`);

  const hasFlight = ({ flightId }: Stored): number => Number(flightId !== null);
  return [...found.values()].sort((a, b) => hasFlight(a) - hasFlight(b) || a.id - b.id);
}
