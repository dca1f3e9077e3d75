import { and, eq, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { rows, type Transaction } from '@/lib/db';
import { importRepeats, imports } from '@/lib/db/schema/imports';
import { detections } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { importChange } from '@/lib/records/schemas/import';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { changeMission } from '@/lib/survey/change';
import { addDetections } from '@/lib/survey/derived/targets/arrivals';
import { matchRows } from '@/lib/survey/features/detections/repeats';
import { storedAt } from '@/lib/survey/features/detections/stored-at';
import { inBatches, isAnyOf } from '@/lib/survey/store/bulk';
import { setFlight } from '@/lib/survey/store/detections';
import { recordHistory } from '@/lib/survey/store/history';
import { requireMission, type FlightRow } from '@/lib/survey/store/permissions';
import { noteImportedRows, resultsArrived } from '@/lib/survey/store/results';
import { readSources, saveApiSources } from '@/lib/survey/store/sources/sources';
import type { Sourced } from '@/lib/survey/store/sources/without-sources';
import type { Change } from '@/lib/survey/store/touched';
import { requireImport, requireOwnFlight } from './stored';

const BATCH = 5000;

/** The detections that the import added or repeated. */
async function reportedBy(
  tx: Transaction,
  missionId: number,
  importId: number,
): Promise<Sourced[]> {
  const found = await rows<{ id: number }>(
    tx,
    sql`select id::float8 as id from ${detections} where mission_id = ${missionId} and import_id = ${importId}
        union select record_id::float8 from ${importRepeats} where kind = 'detection' and import_id = ${importId}
        order by id`,
  );
  const records: Sourced[] = [];
  for (const batch of inBatches(found, BATCH)) {
    const ids = batch.map(({ id }) => id);
    records.push(...(await readSources(tx, 'detection', ids)));
  }
  return records;
}

/** The detection as the import's own row had it. */
function rowOf({ later, first, current }: Sourced, importId: number): ReportedDetection {
  const own = later.find((row) => row.importId === importId)?.reported;
  return (own ?? first ?? current) as ReportedDetection;
}

/** Two copies of one row in a flight would be counted as two objects. */
async function refuseCopies(
  tx: Transaction,
  { id: flightId, missionId }: FlightRow,
  joining: ReportedDetection[],
  alreadyIn: Set<number>,
): Promise<void> {
  const stored = await storedAt(tx, { missionId, flightId }, joining);
  const others = stored.filter(({ id }) => !alreadyIn.has(id));
  const count = (await matchRows(others, joining)).filter(Boolean).length;
  if (count === 0) return;
  const values = { flight: formatId('flight', flightId), count };
  throw new AppError('conflict', { key: 'records.flightHasRows', values });
}

/** A row that was taken for a repeat of another flight's detection is new evidence after all. */
async function addAsNew(
  change: Change,
  flight: FlightRow,
  importId: number,
  repeated: Sourced[],
): Promise<void> {
  const count = repeated.length;
  if (count === 0) return;
  const hasChangedIt = ({ owner, later }: Sourced): boolean =>
    owner?.importId === importId ||
    later.some((row) => row.importId === importId && Object.keys(row.replaced ?? {}).length > 0);
  const entangled = repeated.find(hasChangedIt);
  if (entangled) {
    const values = { flight: formatId('flight', entangled.flightId ?? 0) };
    throw new AppError('conflict', { key: 'records.importInFlight', values });
  }

  const fresh = repeated.map((one) => rowOf(one, importId));
  await addDetections(change, fresh, { importId, flightId: flight.id });
  const ids = repeated.map(({ id }) => id);
  const { kind, recordId } = importRepeats;
  await change.tx
    .delete(importRepeats)
    .where(
      and(eq(importRepeats.importId, importId), eq(kind, 'detection'), isAnyOf(recordId, ids)),
    );
  await change.tx
    .update(imports)
    .set({ detections: sql`detections + ${count}`, repeats: sql`repeats - ${count}` })
    .where(eq(imports.id, importId));
}

/** Makes an earlier import the results of a flight. Its detections keep their ids and reviews. */
export async function giveImportToFlight(
  actor: Actor,
  missionId: string,
  importId: string,
  input: unknown,
): Promise<void> {
  const mission = await requireMission(actor, missionId, 'change');
  const wanted = parseInput(giveImportToFlight.body, input);

  await changeMission(actor, { missionId: mission.id }, async (change) => {
    const { tx } = change;
    const { id, filename, flightId } = await requireImport(tx, mission.id, importId);
    const flight = await requireOwnFlight(actor, mission, wanted.flight, tx);
    if (flightId === flight.id) return;
    if (flightId !== null) {
      const values = { flight: formatId('flight', flightId) };
      throw new AppError('conflict', { key: 'records.importInFlight', values });
    }
    const reported = await reportedBy(tx, mission.id, id);
    if (reported.length === 0)
      throw new AppError('conflict', { key: 'records.importNoDetections' });

    const joining = reported.filter((one) => one.flightId !== flight.id);
    const alreadyIn = reported.filter((one) => one.flightId === flight.id).map((one) => one.id);
    const joiningRows = joining.map((one) => rowOf(one, id));
    await refuseCopies(tx, flight, joiningRows, new Set(alreadyIn));

    const free = joining.filter((one) => one.flightId === null);
    // One that the API added must still be known to have come without a flight.
    const viaApi = free.filter(({ owner }) => !owner);
    await saveApiSources(
      tx,
      viaApi.map((one) => ({ id: one.id, source: one.api })),
    );
    await tx.update(imports).set({ flightId: flight.id }).where(eq(imports.id, id));
    const freeIds = free.map((one) => one.id);
    await setFlight(change, freeIds, flight.id);
    const inOtherFlights = joining.filter((one) => one.flightId !== null);
    await addAsNew(change, flight, id, inOtherFlights);

    const details = { filename, detections: reported.length };
    await recordHistory(change, { flightId: flight.id, action: 'import-given', details });
    await resultsArrived(change, flight.id);
    await noteImportedRows(change, id, flight.id);
  });
}
giveImportToFlight.body = importChange;
