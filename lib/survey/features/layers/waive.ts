import { eq, sql } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { flights } from '@/lib/db/schema/flights';
import { layers } from '@/lib/db/schema/layers';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { COARSEST_PIXEL_M, isCoarse } from '@/lib/records/layer-vocabulary';
import { newLayerWaiver } from '@/lib/records/schemas/layer';
import { changeMission } from '@/lib/survey/change';
import { recordHistory } from '@/lib/survey/store/history';
import { assertPicture, requireLayer } from '@/lib/survey/store/layers';

/** Lets a layer with coarse pixels cover ground. The first reason stands, since a report may have printed it. */
export async function waiveCoarsePixels(actor: Actor, id: string, input: unknown): Promise<void> {
  const found = await requireLayer(actor, id, 'change');
  const { reason } = parseInput(waiveCoarsePixels.body, input);
  assertPicture(found);
  if (!isCoarse(found.raster.pixelM))
    throw new AppError('conflict', {
      key: 'layers.fineEnough',
      values: { cm: COARSEST_PIXEL_M * 100 },
    });

  await changeMission(actor, found, async (change) => {
    const { tx, touched } = change;
    const layer = await requireLayer(actor, id, 'change', tx);
    if (layer.waiver?.reason === reason) return;
    if (layer.waiver)
      throw new AppError('conflict', { key: 'layers.waived', values: { by: layer.waiver.by } });
    const waiver = { by: actorName(actor), at: new Date().toISOString(), reason };
    await tx.update(layers).set({ waiver }).where(eq(layers.id, layer.id));

    const flightId = layer.flightId ?? undefined;
    const details = { id: formatId('layer', layer.id), filename: layer.filename };
    await recordHistory(change, { flightId, action: 'layer-waived', note: reason, details });
    const users = await tx
      .select({ id: flights.id })
      .from(flights)
      .where(sql`mission_id = ${layer.missionId} and ${layer.id} = any(layer_ids)`);
    touched.flights.push(...users);
    touched.coverageEdit = { note: reason, cause: 'pixels', flightId };
  });
}
waiveCoarsePixels.body = newLayerWaiver;
