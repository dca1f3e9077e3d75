import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { layerMarks } from '@/lib/db/schema/layers';
import { detections } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { widened } from '@/lib/geo/offset';
import { boxHolds } from '@/lib/geo/position';
import { formatId } from '@/lib/records/ids';
import { PERSON_MARK } from '@/lib/records/layer-vocabulary';
import { outsideMission } from '@/lib/records/mission-area';
import { newMark, type Marked } from '@/lib/records/schemas/layer';
import { changeMission } from '@/lib/survey/change';
import { addDetections } from '@/lib/survey/derived/targets/arrivals';
import { flightsOf } from '@/lib/survey/derived/targets/working-target';
import { nextDetectionVersion } from '@/lib/survey/store/detections';
import { recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { pyramidOf, requireLayer } from '@/lib/survey/store/layers';
import { requireMission } from '@/lib/survey/store/permissions';

/**
 * Stores what a person saw on a layer. It belongs to no flight, so it makes none processed and no
 * sensor gets the credit for it.
 */
export async function markLayer(
  actor: Actor,
  layerId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Marked> {
  const found = await requireLayer(actor, layerId, 'change');
  const mission = await requireMission(actor, formatId('mission', found.missionId), 'change');
  const mark = parseInput(markLayer.body, input);
  const { bounds, positionErrorM } = pyramidOf(found).raster;
  const layer = formatId('layer', found.id);
  if (!boxHolds(widened(bounds, 1), mark))
    throw new AppError('invalid', { key: 'boxes.offLayer', values: { layer } });
  const reason = outsideMission(mission)(mark);
  if (reason) throw new AppError('invalid', { fields: [{ path: 'lat', reason }] });

  return changeMission(
    actor,
    mission,
    async (change) => {
      const { tx } = change;
      const { flightId } = await requireLayer(actor, layerId, 'change', tx);
      const markAccuracyM = (await flightsOf(tx, mission.id)).get(flightId ?? 0)?.accuracyM;
      const seen = { ...mark, positionErrorM, markAccuracyM, attributes: { [PERSON_MARK]: layer } };
      const detectionId = await addDetections(change, [seen]);
      await tx.insert(layerMarks).values({ detectionId, layerId: found.id });
      // Marking is work, so nothing that is undone later takes it away.
      const [row] = await tx
        .update(detections)
        .set({ version: nextDetectionVersion })
        .where(eq(detections.id, detectionId))
        .returning({ targetId: detections.targetId });
      if (!row) throw new Error('The detection was not inserted');
      const { targetId } = row;
      await tx.update(targets).set({ workedOn: true }).where(eq(targets.id, targetId));
      const id = formatId('detection', detectionId);
      const details = { id, layer };
      await recordHistory(change, { detectionId, targetId, action: 'detection-marked', details });
      return { id, targetId: formatId('target', targetId) };
    },
    { idempotency },
  );
}
markLayer.body = newMark;
