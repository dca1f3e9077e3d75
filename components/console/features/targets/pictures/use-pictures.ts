import { useQueries } from '@tanstack/react-query';
import { useLayers } from '@/components/console/workspace/context';
import { apiAddress, ApiError, fetchOk } from '@/lib/api/client';
import { widened } from '@/lib/geo/offset';
import { boxAround, boxesMeet } from '@/lib/geo/position';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';
import type { Target } from '@/lib/records/schemas/target';

type Place = Pick<Target, 'id' | 'lat' | 'lon' | 'searchRadiusM'>;

export interface Picture {
  layer: Layer;
  /** Undefined until it has come. */
  src: string | undefined;
  hasFailed: boolean;
  retry: () => void;
}

/** Long enough to go back a few targets. */
const KEEP_MS = 60_000;

/** The picture as a `data:` address, which the content policy allows. Null where the layer has no pixels. */
async function readPicture(address: string, signal: AbortSignal): Promise<string | null> {
  try {
    // A verdict must not wait behind pictures.
    const blob = await (await fetchOk(address, { signal, priority: 'low' })).blob();
    return await new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result));
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(blob);
    });
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  }
}

/** The mosaics that can be drawn: colour first, and then the oldest first. An anomaly has its charts. */
export function useReadyLayers(): Layer[] {
  return (useLayers().data?.items ?? [])
    .filter(({ state, isAnomalyMap }) => state === 'READY' && !isAnomalyMap)
    .toSorted((a, b) => Number(a.kind === 'band') - Number(b.kind === 'band'));
}

/**
 * Each target's pictures, on those of the layers that show its ground. No cache may keep them, so they
 * are held in memory, each under its own target and place: one never stands in for another.
 */
export function usePictures(targets: Place[], layers: Layer[], size?: 'thumbnail'): Picture[] {
  const wanted = targets.flatMap((target) => {
    const ground = widened(boxAround([target]), pictureSideM(target.searchRadiusM) / 2);
    return layers
      .filter(({ bounds }) => boxesMeet(bounds, ground))
      .map((layer) => ({ target, layer }));
  });
  const results = useQueries({
    queries: wanted.map(({ target: { id, lat, lon, searchRadiusM }, layer }) => {
      const params = { id, layerId: layer.id };
      const address = apiAddress('GET /targets/{id}/pictures/{layerId}', {
        params,
        query: { size },
      });
      return {
        queryKey: ['picture', address, lat, lon, searchRadiusM],
        queryFn: ({ signal }: { signal: AbortSignal }) => readPicture(address, signal),
        staleTime: Infinity,
        gcTime: KEEP_MS,
      };
    }),
  });
  return wanted.flatMap(({ layer }, index) => {
    const result = results[index];
    if (!result || result.data === null) return [];
    const hasFailed = !result.data && result.failureCount > 0;
    return { layer, src: result.data, hasFailed, retry: () => void result.refetch() };
  });
}
