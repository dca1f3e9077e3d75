'use client';

import 'leaflet/dist/leaflet.css';
import './console-map.css';
import { Layers } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import {
  AttributionControl,
  MapContainer,
  TileLayer,
  useMap,
  useMapEvents,
  ZoomControl,
} from 'react-leaflet';
import { useSession } from '@/components/console/kit/data/provider';
import { Coordinates } from '@/components/console/kit/values';
import { Button } from '@/components/ui/button';
import type { Box, Position } from '@/lib/geo/position';
import { MAX_TILE_ZOOM } from '@/lib/records/layer-vocabulary';
import { Graticule, ScaleBar } from './grid-and-scale';
import { MAX_MAP_ZOOM, toBounds } from './view';

const OSM_URL = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';
const OSM_CREDIT_URL = 'https://www.openstreetmap.org/copyright';

function Tiles({ url }: { url: string }): ReactElement {
  const t = useTranslations('console.map');
  const credit = `<a href="${OSM_CREDIT_URL}" target="_blank" rel="noreferrer">${t('streetsCredit')}</a>`;
  return (
    <>
      <TileLayer
        url={url}
        maxZoom={MAX_TILE_ZOOM}
        maxNativeZoom={19}
        attribution={url === OSM_URL ? credit : undefined}
        referrerPolicy="strict-origin-when-cross-origin"
      />
      {url === OSM_URL && <AttributionControl prefix={false} />}
    </>
  );
}

/** A field fills the map, but anything smaller, such as one detection, is shown with the ground round it. */
const SMALLEST_FIELD_M = 50;
const MAX_FIT_ZOOM = { field: 20, spot: 18 };

function Framing({
  fit: { south, west, north, east },
  refit,
  fitsMosaic,
}: Omit<ConsoleMapProps, 'children'>): null {
  const t = useTranslations('console.map');
  const map = useMap();
  useEffect(() => {
    const isField = map.distance([south, west], [north, east]) >= SMALLEST_FIELD_M;
    map.invalidateSize().fitBounds(toBounds({ south, west, north, east }), {
      padding: [44, 44],
      maxZoom: fitsMosaic ? MAX_MAP_ZOOM : isField ? MAX_FIT_ZOOM.field : MAX_FIT_ZOOM.spot,
      animate: false,
    });
  }, [map, south, west, north, east, refit, fitsMosaic]);

  useEffect(() => {
    const container = map.getContainer();
    container.setAttribute('role', 'application');
    container.setAttribute('aria-label', t('label'));
    const observer = new ResizeObserver(() => map.invalidateSize());
    observer.observe(container);
    return () => observer.disconnect();
  }, [map, t]);

  // On a page that scrolls, the wheel does that until the map has been clicked or focused.
  useEffect(() => {
    const enable = (): unknown => map.scrollWheelZoom.enable();
    const disable = (): unknown => map.scrollWheelZoom.disable();
    const mousemove = (): unknown => document.body.scrollHeight <= window.innerHeight && enable();
    const handlers = { focus: enable, blur: disable, mousemove };
    map.on(handlers);
    return () => void map.off(handlers);
  }, [map]);
  return null;
}

function CursorPosition(): ReactElement | null {
  const [position, setPosition] = useState<Position | null>(null);
  useMapEvents({
    mousemove: ({ latlng }) => setPosition({ lat: latlng.lat, lon: latlng.wrap().lng }),
    mouseout: () => setPosition(null),
  });
  if (!position) return null;
  return (
    <p className="pointer-events-none absolute right-2 bottom-6 z-900 rounded-sm bg-surface px-1.5 py-0.5 text-xs text-ink">
      <Coordinates position={position} />
    </p>
  );
}

interface ConsoleMapProps {
  /** The box to show. The map moves when its numbers change, or when `refit` does. */
  fit: Box;
  refit?: unknown;
  /** The box holds imagery, which may fill the map however small it is. */
  fitsMosaic?: boolean;
  /** For invented positions, which no geography should sit behind. */
  gridOnly?: boolean;
  children: ReactNode;
}

/** The console's map: background, scale bar and cursor position. It fills its parent. Load it with `lazyMap`. */
export function ConsoleMap({
  fit,
  refit,
  fitsMosaic,
  gridOnly,
  children,
}: ConsoleMapProps): ReactElement {
  const t = useTranslations('console.map');
  const ownTiles = useSession().tileUrl;
  const [streets, setStreets] = useState(false);
  const tileUrl = ownTiles ?? (streets ? OSM_URL : null);
  return (
    <div className="flex h-full flex-col">
      {/* Without zoom animation: Leaflet's can end after the map is gone, and then throws. */}
      <MapContainer
        center={[fit.south, fit.west]}
        zoom={10}
        minZoom={2}
        maxZoom={MAX_MAP_ZOOM}
        zoomSnap={0.25}
        zoomAnimation={false}
        preferCanvas
        worldCopyJump
        scrollWheelZoom={false}
        zoomControl={false}
        attributionControl={false}
        className="console-map isolate min-h-0 flex-1 -outline-offset-2"
      >
        <Framing fit={fit} refit={refit} fitsMosaic={fitsMosaic} />
        <Graticule />
        {!gridOnly && tileUrl && <Tiles url={tileUrl} />}
        <ZoomControl position="topleft" zoomInTitle={t('zoomIn')} zoomOutTitle={t('zoomOut')} />
        <ScaleBar />
        <CursorPosition />
        {children}
      </MapContainer>
      {/* Tile requests tell their server where the hazards are, so OpenStreetMap is asked for each
          time, beside a line that says so. Under the map, it can hide no detection. */}
      {!gridOnly && !ownTiles && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-t border-line bg-surface px-4 py-1.5">
          <Button size="sm" onClick={() => setStreets(!streets)}>
            <Layers aria-hidden />
            {t(streets ? 'hideStreets' : 'showStreets')}
          </Button>
          <p className="min-w-32 flex-1 text-xs text-muted">{t('streetsWarning')}</p>
        </div>
      )}
    </div>
  );
}
