import { and, asc, eq, gte, isNull, sql } from 'drizzle-orm';
import { missingRows, type ResultsSource } from '@/lib/analysis/missing-rows';
import { rows, type Transaction } from '@/lib/db';
import { imports, skippedRows } from '@/lib/db/schema/imports';
import type { Phrase } from '@/lib/errors/phrase';
import { excerpt } from '@/lib/formats/storable';
import { groupBy } from '@/lib/group-by';
import { isAnyOf } from '@/lib/survey/store/bulk';
import type { Change } from '@/lib/survey/store/touched';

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

/** Counts afresh which skipped rows are still missing, once rows have been stored or taken out. */
export async function recountSkippedRows({ tx, missionId, touched }: Change): Promise<void> {
  if (!touched.hasRetractedRows && touched.newRowsFor.size === 0) return;
  const flightIds = [...touched.newRowsFor].filter((id) => id !== null);
  const mayHaveArrived = sql`missing > 0 and
    (${skippedRows.flightId} is null or ${isAnyOf(skippedRows.flightId, flightIds)})`;
  const stored = await tx
    .select({ importId: skippedRows.importId, flightId: skippedRows.flightId })
    .from(skippedRows)
    .innerJoin(imports, eq(imports.id, skippedRows.importId))
    .where(
      and(eq(imports.missionId, missionId), touched.hasRetractedRows ? undefined : mayHaveArrived),
    );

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
}
