// A row that an import skipped may be a hazard. It stops the sign-off of the zones where it may lie,
// until it is imported, or an operator waives it.
import { and, asc, eq, gte, isNull, or, sql, type SQL } from 'drizzle-orm';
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
import { skippedOverZone } from '@/lib/survey/coverage/awaited';
import { requireMission } from '@/lib/survey/permissions';
import { voidSignOffs } from '@/lib/survey/zones/sign-off';

const PLACES_KEPT = 20;

type Stored = Pick<typeof skippedRows.$inferSelect, 'importId' | 'flightId'>;

/** A skipped row is kept as its place, such as "Row 7 (T-12)". The brackets hold its ref. */
function refOf(skipped: unknown): string {
  return String((skipped as { at?: Phrase }).at?.values?.suffix ?? '').slice(2, -1);
}

/**
 * What may have brought a file's skipped rows, oldest first: its flight's results or, if it has no flight,
 * the mission's later imports. A program's requests for the flight count as import 0.
 */
async function sourcesOf(
  tx: Transaction,
  missionId: number,
  { importId, flightId }: Stored,
): Promise<Map<number, ResultsSource>> {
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
        eq(imports.missionId, missionId),
        isNull(imports.undoneAt),
        flightId === null
          ? gte(imports.id, importId)
          : eq(sql`coalesce(${imports.flightId}, ${skippedRows.flightId})`, flightId),
      ),
    )
    .orderBy(asc(imports.id));
  const [added, repeated] =
    flightId === null
      ? [
          sql`mission_id = ${missionId} and import_id >= ${importId}`,
          sql`mission_id = ${missionId} and r.import_id >= ${importId}`,
        ]
      : [sql`flight_id = ${flightId}`, sql`flight_id = ${flightId}`];
  const reported = await rows<{ importId: number; id: number; ref: string | null }>(
    tx,
    sql`select coalesce(import_id, 0) as "importId", id, ref from detections where ${added}
        union all
        select r.import_id, d.id, d.ref from detections d
        join import_repeats r on r.kind = 'detection' and r.record_id = d.id where ${repeated}`,
  );
  const byImport = groupBy(reported, (row) => row.importId);
  const goodOf = (source: number): ResultsSource['good'] =>
    new Map(byImport.get(source)?.map(({ id, ref }) => [id, excerpt(ref ?? '')]));

  const sources = new Map<number, ResultsSource>();
  for (const { id, skipped, good } of files)
    sources.set(id, { good: goodOf(id), skipped: skipped.map(refOf), rows: good + skipped.length });
  return sources.set(0, { good: goodOf(0), skipped: [], rows: null });
}

/** Counts afresh the skipped rows of the chosen imports. Those that are now missing void sign-offs. */
export async function recountSkippedRows(
  change: Change,
  missionId: number,
  which?: SQL,
): Promise<void> {
  const { tx } = change;
  const stored = await tx
    .select({ importId: skippedRows.importId, flightId: skippedRows.flightId })
    .from(skippedRows)
    .innerJoin(imports, eq(imports.id, skippedRows.importId))
    .where(and(eq(imports.missionId, missionId), which));
  if (stored.length === 0) return;
  for (const one of stored) {
    const sources = await sourcesOf(tx, missionId, one);
    const [file, thisOne] = [sources.get(one.importId), eq(skippedRows.importId, one.importId)];
    if (!file) await tx.delete(skippedRows).where(thisOne);
    else {
      const places = missingRows(file, [...sources.values()]);
      const counted = { missing: places.length, firstMissing: places.slice(0, PLACES_KEPT) };
      await tx.update(skippedRows).set(counted).where(thisOne);
    }
  }
  const isStopped = sql`zones.mission_id = ${missionId} and cardinality(${skippedOverZone}) > 0`;
  await voidSignOffs(change, isStopped, 'skipped');
}

/** For `recountSkippedRows`: the imports whose missing rows a flight's new detections may be. */
export function missingFrom(flightId: number | null): SQL {
  return sql`missing > 0 and ${skippedRows.flightId} = ${flightId}::int`;
}

/** Call it once an import of detections is stored or given to a flight, whether or not it skipped rows. */
export async function noteSkippedRows(
  change: Change,
  { missionId, importId, flightId }: Stored & { missionId: number },
): Promise<void> {
  await change.tx.execute(sql`
    insert into ${skippedRows} (import_id, flight_id, missing)
    select id, ${flightId}::int, json_array_length(skipped) from ${imports}
    where id = ${importId} and json_array_length(skipped) > 0
    on conflict (import_id) do update set flight_id = excluded.flight_id, missing = excluded.missing`);
  const withoutFlight = sql`missing > waived and ${skippedRows.flightId} is null`;
  await recountSkippedRows(change, missionId, or(missingFrom(flightId), withoutFlight));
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
    const about = { missionId: mission.id, flightId: waived.flightId ?? undefined };
    const details = { ...file, count: waived.missing };
    await record(change, [{ ...about, action: 'rows-waived', note: reason, details }]);
  });
}
