import { and, desc, eq, isNull, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { imports } from '@/lib/db/schema/imports';
import { detections as detectionRows } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import type { Undone } from '@/lib/records/schemas/import';
import { changeMission } from '@/lib/survey/change';
import { workedOn } from '@/lib/survey/store/detections';
import { recordHistory } from '@/lib/survey/store/history';
import { requireMission } from '@/lib/survey/store/permissions';
import { resultsUndone } from '@/lib/survey/store/results';
import { retract } from '@/lib/survey/store/sources/retract';
import type { Change } from '@/lib/survey/store/touched';
import { requireImport, type StandingImport } from './stored';

async function undo(change: Change, { id, filename, flightId }: StandingImport): Promise<Undone> {
  const undone = { missionId: change.missionId, importIds: [id], name: filename };
  const detections = await retract(change, 'detection', undone);
  const zones = await retract(change, 'zone', undone);
  const count = detections.workedOn + zones.workedOn;
  if (count > 0)
    throw new AppError('conflict', { key: 'records.importReviewed', values: { count } });

  await change.tx
    .update(imports)
    .set({ undoneAt: new Date(), undoneBy: actorName(change.actor) })
    .where(eq(imports.id, id));
  const counts = {
    detections: detections.erased,
    zones: zones.erased,
    kept: detections.kept + zones.kept,
  };
  await recordHistory(change, {
    flightId: flightId ?? undefined,
    action: 'import-undone',
    details: { filename, ...counts },
  });
  if (flightId !== null) await resultsUndone(change, flightId);

  return counts;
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

  return changeMission(actor, { missionId: mission.id }, async (change) =>
    undo(change, await requireImport(change.tx, mission.id, importId)),
  );
}

/** Call it before a layer is deleted. It refuses once anyone has marked the layer, or worked on a box. */
export async function undoImportsOfLayer(change: Change, layerId: number): Promise<void> {
  const { tx, missionId } = change;
  const count = await tx.$count(
    detectionRows,
    sql`id in (select detection_id from layer_marks where layer_id = ${layerId})
      and (${workedOn} or exists (select from targets t where t.id = target_id and t.worked_on))`,
  );
  if (count > 0) throw new AppError('conflict', { key: 'boxes.layerWorkedOn', values: { count } });
  const standing = await tx
    .select({ id: imports.id, filename: imports.filename, flightId: imports.flightId })
    .from(imports)
    .where(
      and(eq(imports.missionId, missionId), eq(imports.layerId, layerId), isNull(imports.undoneAt)),
    )
    .orderBy(desc(imports.id));
  for (const one of standing) await undo(change, one);
}
