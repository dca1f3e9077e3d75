import { eq } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { imports } from '@/lib/db/schema/imports';
import { AppError } from '@/lib/errors/app-error';
import type { Undone } from '@/lib/records/schemas/import';
import { changeMission } from '@/lib/survey/change';
import { recordHistory } from '@/lib/survey/store/history';
import { requireMission } from '@/lib/survey/store/permissions';
import { resultsUndone } from '@/lib/survey/store/results';
import { retract } from '@/lib/survey/store/sources/retract';
import { requireImport } from './stored';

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
    await recordHistory(change, {
      flightId: flightId ?? undefined,
      action: 'import-undone',
      details: { filename, ...counts },
    });
    if (flightId !== null) await resultsUndone(change, flightId);

    return counts;
  });
}
