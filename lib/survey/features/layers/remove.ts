import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { jobs } from '@/lib/db/schema/jobs';
import { layers } from '@/lib/db/schema/layers';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { layerRemoval } from '@/lib/records/schemas/layer';
import { changeMission } from '@/lib/survey/change';
import { undoImportsOfLayer } from '@/lib/survey/features/imports/undo';
import { recordHistory } from '@/lib/survey/store/history';
import { requireLayer } from '@/lib/survey/store/layers';

export async function deleteLayer(actor: Actor, id: string, input: unknown): Promise<void> {
  const found = await requireLayer(actor, id, 'change');
  const { note } = parseInput(deleteLayer.body, input);
  await changeMission(actor, found, async (change) => {
    const { tx } = change;
    const layer = await requireLayer(actor, id, 'change', tx);
    await undoImportsOfLayer(change, layer.id);
    await tx.delete(layers).where(eq(layers.id, layer.id));
    if (layer.jobId) await tx.delete(jobs).where(eq(jobs.id, layer.jobId));
    const details = { id: formatId('layer', layer.id), filename: layer.filename };
    await recordHistory(change, {
      flightId: layer.flightId ?? undefined,
      action: 'layer-deleted',
      note,
      details,
    });
  });
}
deleteLayer.body = layerRemoval;
