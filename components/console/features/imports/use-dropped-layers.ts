import { useEffect, useEffectEvent } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import type { Layer } from '@/lib/records/schemas/layer';
import type { Drop } from './use-drop';

/** The mission's layers. The mosaics of the drop follow theirs until they are prepared, or fail. */
export function useDroppedLayers(missionId: string, drop: Drop): Layer[] {
  const preparing = drop.files.filter(({ layerId, state }) => layerId && state === 'reading');
  const isAwaited = ({ state }: Layer): boolean => state === 'QUEUED' || state === 'RUNNING';
  const { data } = useApiQuery(
    'GET /missions/{id}/layers',
    { params: { id: missionId } },
    { pollWhile: ({ items }) => preparing.length > 0 || items.some(isAwaited) },
  );

  const follow = useEffectEvent(() => {
    for (const { key, layerId } of preparing) {
      const layer = data?.items.find(({ id }) => id === layerId);
      if (!layer) continue;
      const stop = { text: layer.error?.message ?? '', refusal: {}, isFinal: true };
      if (layer.state === 'FAILED') drop.update(key, { state: 'stopped', stop });
      else drop.update(key, isAwaited(layer) ? { share: layer.progress ?? 0 } : { state: 'done' });
    }
  });
  useEffect(() => follow(), [data, preparing.length]);

  return data?.items.filter(({ state, isAnomalyMap }) => state !== 'FAILED' && !isAnomalyMap) ?? [];
}
