import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactElement } from 'react';
import { Pane, TileLayer, useMap } from 'react-leaflet';
import { MAX_MAP_ZOOM, toBounds } from '@/components/console/kit/map/view';
import { RADIANS_PER_DEGREE } from '@/lib/geo/position';
import { MAX_TILE_ZOOM } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';
import { useLayerStack } from './provider';
import { tileAddress } from './tile-address';

const EQUATOR_PIXEL_AT_ZOOM_0_M = 156_543;

/** The first zoom whose tiles hold all of a layer's detail. Beyond it the browser enlarges them. */
function nativeZoom({ bounds, pixelM }: Layer): number {
  const widestM = EQUATOR_PIXEL_AT_ZOOM_0_M * Math.cos(bounds.north * RADIANS_PER_DEGREE);
  return Math.min(MAX_TILE_ZOOM, Math.ceil(Math.log2(widestM / pixelM)));
}

/** The layers that are switched on, under everything but the street map. */
export function Mosaics(): ReactElement {
  const t = useTranslations('layers');
  const { stack, drawn, wanted } = useLayerStack();
  const map = useMap();
  const [failedId, setFailedId] = useState<string>();

  const hasLayer = stack.some(({ state }) => state === 'READY');
  useEffect(() => void map.setMaxZoom(hasLayer ? MAX_TILE_ZOOM : MAX_MAP_ZOOM), [map, hasLayer]);
  useEffect(() => {
    if (wanted) map.fitBounds(toBounds(wanted), { padding: [24, 24], animate: false });
  }, [map, wanted]);

  return (
    <>
      <Pane name="mosaics">
        {drawn.map((layer, index) => (
          <TileLayer
            key={layer.id}
            url={tileAddress(layer.id)}
            bounds={toBounds(layer.bounds)}
            maxZoom={MAX_TILE_ZOOM}
            maxNativeZoom={nativeZoom(layer)}
            opacity={layer.opacity}
            zIndex={drawn.length - index}
            eventHandlers={{
              loading: () => setFailedId((id) => (id === layer.id ? undefined : id)),
              tileerror: () => setFailedId(layer.id),
            }}
          />
        ))}
      </Pane>
      {/* A tile that did not come looks like a hole in the mosaic. */}
      {failedId && drawn.some(({ id }) => id === failedId) && (
        <p
          role="status"
          className="pointer-events-none absolute top-2 right-2 z-900 max-w-56 rounded-sm bg-surface px-1.5 py-0.5 text-xs text-fault"
        >
          {t('tilesFailed', { id: failedId })}
        </p>
      )}
    </>
  );
}
