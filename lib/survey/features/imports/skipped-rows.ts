// A row that an import skipped may be a hazard. It stops the sign-off of the zones where it may lie,
// until it is imported, or an operator waives it.
import { and, eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { imports, skippedRows } from '@/lib/db/schema/imports';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { idNumber } from '@/lib/records/ids';
import { rowsWaiver } from '@/lib/records/schemas/flight';
import { changeMission } from '@/lib/survey/change';
import { recordHistory } from '@/lib/survey/store/history';
import { requireMission } from '@/lib/survey/store/permissions';

/** An operator states why the rows that are still missing need not stop a sign-off. */
export async function waiveSkippedRows(
  actor: Actor,
  missionId: string,
  importId: string,
  input: unknown,
): Promise<void> {
  const mission = await requireMission(actor, missionId, 'change');
  const { reason } = parseInput(waiveSkippedRows.body, input);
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
    const about = { flightId: waived.flightId ?? undefined };
    const details = { ...file, count: waived.missing };
    await recordHistory(change, { ...about, action: 'rows-waived', note: reason, details });
  });
}
waiveSkippedRows.body = rowsWaiver;
