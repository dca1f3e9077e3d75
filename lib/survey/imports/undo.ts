import { and, eq, isNull, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import type { Transaction } from '@/lib/db';
import { imports, skippedRows } from '@/lib/db/schema/imports';
import { AppError } from '@/lib/errors/app-error';
import { formatId, idNumber } from '@/lib/records/ids';
import type { Undone } from '@/lib/records/schemas/import';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { resultsUndone } from '@/lib/survey/flights/results';
import { requireMission, type FlightRow } from '@/lib/survey/permissions';
import { retract } from './retract';
import { recountSkippedRows } from './skipped-rows';

type StandingImport = { id: number; filename: string; flightId: number | null };

/** One of the mission's imports that has not been undone. */
export async function requireImport(
  tx: Transaction,
  missionId: number,
  importId: string,
): Promise<StandingImport> {
  const { id, filename, flightId, undoneAt } = imports;
  const [row] = await tx
    .select({ id, filename, flightId, undoneAt })
    .from(imports)
    .where(and(eq(id, idNumber('import', importId)), eq(imports.missionId, missionId)));
  if (!row) throw new AppError('not-found');
  if (row.undoneAt) throw new AppError('conflict', { key: 'records.importUndone' });
  return row;
}

/**
 * Takes out what an import added, unless something else reported it too, and puts back the values
 * that it corrected. Refused once a person has worked on any of that.
 */
export async function undoImport(
  actor: Actor,
  missionId: string,
  importId: string,
): Promise<Undone> {
  const mission = await requireMission(actor, missionId, 'change');

  return changeMission(actor, { missionId: mission.id }, async (change) => {
    const { id, filename, flightId } = await requireImport(change.tx, mission.id, importId);
    const undone = { missionId: mission.id, importIds: [id], name: filename };
    const detections = await retract(change, 'detection', undone);
    const zones = await retract(change, 'zone', undone);
    const count = detections.workedOn + zones.workedOn;
    if (count > 0)
      throw new AppError('conflict', { key: 'records.importReviewed', values: { count } });

    await change.tx
      .update(imports)
      .set({ undoneAt: new Date(), undoneBy: actorName(actor) })
      .where(eq(imports.id, id));
    const counts = {
      detections: detections.erased,
      zones: zones.erased,
      kept: detections.kept + zones.kept,
    };
    await record(change, [
      {
        missionId: mission.id,
        flightId: flightId ?? undefined,
        action: 'import-undone',
        details: { filename, ...counts },
      },
    ]);
    if (flightId !== null) await resultsUndone(change, flightId);
    await recountSkippedRows(change, mission.id);
    return counts;
  });
}

/**
 * Takes out the detections of a flight that is being withdrawn, and returns how many. Those that
 * were also reported without a flight stay, and so do zones that came in the flight's files.
 */
export async function withdrawDetections(change: Change, flight: FlightRow): Promise<number> {
  const { tx, actor } = change;
  const standing = and(eq(imports.flightId, flight.id), isNull(imports.undoneAt));
  const found = await tx.select({ id: imports.id }).from(imports).where(standing);
  const name = formatId('flight', flight.id);
  const { erased, workedOn: count } = await retract(change, 'detection', {
    missionId: flight.missionId,
    importIds: found.map(({ id }) => id),
    flightId: flight.id,
    name,
  });
  if (count > 0)
    throw new AppError('conflict', { key: 'records.flightReviewed', values: { name, count } });

  // An import whose zones remain can still be undone, to take them out too.
  const hasNoZones = sql`not exists (select from zones where import_id = imports.id)
    and not exists (select from import_repeats where import_id = imports.id)`;
  await tx
    .update(imports)
    .set({ undoneAt: new Date(), undoneBy: actorName(actor) })
    .where(and(standing, hasNoZones));
  await tx.update(imports).set({ flightId: null }).where(eq(imports.flightId, flight.id));
  await recountSkippedRows(change, flight.missionId, isNull(skippedRows.flightId));
  return erased;
}
