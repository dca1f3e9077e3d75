import { and, asc, eq, gt } from 'drizzle-orm';
import type { Database } from '@/lib/db';
import { imports, skippedRows } from '@/lib/db/schema/imports';
import { formatId } from '@/lib/records/ids';
import type { SkippedRows } from '@/lib/records/schemas/flight';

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
