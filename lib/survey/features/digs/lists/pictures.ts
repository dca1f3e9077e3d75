import { and, eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { digListEntries } from '@/lib/db/schema/digs';
import { layers } from '@/lib/db/schema/layers';
import { AppError } from '@/lib/errors/app-error';
import { listPictureLimits } from '@/lib/records/dig-vocabulary';
import { idNumber } from '@/lib/records/ids';
import { carriedPicture } from '@/lib/survey/store/carried-pictures';
import { drawnResponse, selectLayers } from '@/lib/survey/store/layers';
import { requireDigList } from './access';

/**
 * The ground round an entry as it was issued, since that is where the list sends its team. The
 * caller chooses neither the place nor its size, and a later move or merge changes neither.
 */
export async function getEntryPicture(
  actor: Actor,
  { id, targetId, layerId }: Record<'id' | 'targetId' | 'layerId', string>,
): Promise<Response> {
  const list = await requireDigList(actor, id);
  const db = await database();
  const onList = eq(digListEntries.listId, list.id);
  const [entry] = await db
    .select({ asIssued: digListEntries.asIssued })
    .from(digListEntries)
    .where(and(onList, eq(digListEntries.targetId, idNumber('target', targetId))));
  const [layer] = await selectLayers(
    db,
    and(eq(layers.id, idNumber('layer', layerId)), eq(layers.missionId, list.missionId)),
  );
  if (!entry || !layer?.pyramidSha256 || layer.anomalyMap) throw new AppError('not-found');

  const { perTarget, bytesEach, bytesInAll } = listPictureLimits;
  const share = bytesInAll / (perTarget * (await db.$count(digListEntries, onList)));
  return drawnResponse(await carriedPicture(layer, entry.asIssued, Math.min(bytesEach, share)));
}
