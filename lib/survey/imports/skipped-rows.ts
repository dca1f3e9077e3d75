// A row that an import for a flight skipped may be a hazard. It stops the sign-off of the zones under
// that flight until it is imported, or an operator waives it.
import { and, asc, eq, isNull, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { missingRows, type ResultsSource } from '@/lib/analysis/missing-rows';
import { rows, type Transaction } from '@/lib/db';
import { imports, skippedRows } from '@/lib/db/schema/imports';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import type { Phrase } from '@/lib/errors/phrase';
import { excerpt } from '@/lib/formats/storable';
import { groupBy } from '@/lib/group-by';
import { idNumber } from '@/lib/records/ids';
import { rowsWaiver } from '@/lib/records/schemas/flight';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { isHeldBySkippedRows } from '@/lib/survey/coverage/awaited';
import { requireMission } from '@/lib/survey/permissions';
import { voidSignOffs } from '@/lib/survey/zones/sign-off';

/** A skipped row is kept as its place, such as "Row 7 (T-12)". The brackets hold its ref. */
function refOf(skipped: unknown): string {
  return String((skipped as { at?: Phrase }).at?.values?.suffix ?? '').slice(2, -1);
}

/** A flight's sources of results, oldest first. A program's requests count as import 0. */
async function sourcesOf(tx: Transaction, flightId: number): Promise<Map<number, ResultsSource>> {
  const files = await tx
    .select({
      id: imports.id,
      skipped: imports.skipped,
      good: sql<number>`${imports.detections} + ${imports.zones} + ${imports.repeats}`,
    })
    .from(imports)
    .leftJoin(skippedRows, eq(skippedRows.importId, imports.id))
    .where(
      and(
        isNull(imports.undoneAt),
        eq(sql`coalesce(${imports.flightId}, ${skippedRows.flightId})`, flightId),
      ),
    )
    .orderBy(asc(imports.id));
  const reported = await rows<{ importId: number; id: number; ref: string | null }>(
    tx,
    sql`select coalesce(import_id, 0) as "importId", id, ref from detections where flight_id = ${flightId}
        union all
        select r.import_id, d.id, d.ref from detections d
        join import_repeats r on r.kind = 'detection' and r.record_id = d.id where d.flight_id = ${flightId}`,
  );
  const byImport = groupBy(reported, ({ importId }) => importId);
  const goodOf = (importId: number): ResultsSource['good'] =>
    new Map(byImport.get(importId)?.map(({ id, ref }) => [id, excerpt(ref ?? '')]));

  const sources = new Map<number, ResultsSource>();
  for (const { id, skipped, good } of files)
    sources.set(id, { good: goodOf(id), skipped: skipped.map(refOf), rows: good + skipped.length });
  return sources.set(0, { good: goodOf(0), skipped: [], rows: null });
}

/** Call it after a flight gained or lost results. Rows that are now missing void sign-offs. */
export async function recountSkippedRows(change: Change, flightId: number): Promise<void> {
  const { tx } = change;
  const stored = await tx.select().from(skippedRows).where(eq(skippedRows.flightId, flightId));
  if (stored.length === 0) return;
  const sources = await sourcesOf(tx, flightId);
  for (const { importId } of stored) {
    const [file, thisOne] = [sources.get(importId), eq(skippedRows.importId, importId)];
    if (!file) await tx.delete(skippedRows).where(thisOne);
    else
      await tx
        .update(skippedRows)
        .set({ missing: missingRows(file, [...sources.values()]) })
        .where(thisOne);
  }
  await voidSignOffs(change, isHeldBySkippedRows(flightId), 'skipped');
}

/** Call it once an import is stored for a flight or given to one, whether or not it skipped rows. */
export async function noteSkippedRows(
  change: Change,
  importId: number,
  flightId: number,
): Promise<void> {
  await change.tx.execute(sql`
    insert into ${skippedRows} (import_id, flight_id, missing)
    select id, ${flightId}::int, json_array_length(skipped) from ${imports}
    where id = ${importId} and json_array_length(skipped) > 0
    on conflict (import_id) do update set flight_id = excluded.flight_id`);
  await recountSkippedRows(change, flightId);
}

/** The flight for which an import skipped rows. One with no good row has no flight of its own. */
export async function flightOfSkippedRows(
  tx: Transaction,
  importId: number,
): Promise<number | undefined> {
  const [row] = await tx.select().from(skippedRows).where(eq(skippedRows.importId, importId));
  return row?.flightId;
}

/** An operator states why the rows that are still missing need not stop a sign-off. */
export async function waiveSkippedRows(
  actor: Actor,
  missionId: string,
  importId: string,
  input: unknown,
): Promise<void> {
  const mission = await requireMission(actor, missionId, 'change');
  const { reason } = parseInput(rowsWaiver, input);
  const id = idNumber('import', importId);

  await changeMission(actor, { missionId: mission.id }, async (change) => {
    const { tx } = change;
    const [file] = await tx
      .select({ filename: imports.filename })
      .from(imports)
      .where(and(eq(imports.id, id), eq(imports.missionId, mission.id)));
    if (!file) throw new AppError('not-found');
    const [waived] = await tx
      .update(skippedRows)
      .set({ waived: sql`missing`, waivedBy: actorName(actor), waivedAt: new Date(), reason })
      .where(and(eq(skippedRows.importId, id), sql`missing > waived`))
      .returning();
    if (!waived) throw new AppError('conflict', { key: 'coverage.nothingToWaive' });
    const about = { missionId: mission.id, flightId: waived.flightId };
    const details = { ...file, count: waived.missing };
    await record(change, [{ ...about, action: 'rows-waived', note: reason, details }]);
  });
}
