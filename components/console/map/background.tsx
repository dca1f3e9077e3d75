'use client';

import { DomEvent } from 'leaflet';
import { Layers } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { AttributionControl, TileLayer } from 'react-leaflet';
import { Button } from '@/components/ui/button';
import { useConsoleTileUrl } from './console-tiles';
import { Graticule } from './graticule';

const OSM_URL = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';
const OSM_CREDIT =
  '© <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">OpenStreetMap</a> contributors';

/** Keeps a press on a control from also being a press on the map. React still gets the click. */
function keepFromMap(element: HTMLElement | null): void {
  if (element) DomEvent.disableClickPropagation(element);
}

/**
 * The organisation's own tiles, or else a grid. Tile requests tell their server where the hazards are,
 * so OpenStreetMap is asked for each time, beside a line that says so.
 */
export function Background(): ReactElement {
  const t = useTranslations('console.map');
  const ownTiles = useConsoleTileUrl();
  const [streets, setStreets] = useState(false);
  const url = ownTiles ?? (streets ? OSM_URL : null);
  return (
    <>
      <Graticule />
      {url && (
        <TileLayer
          url={url}
          maxZoom={22}
          maxNativeZoom={19}
          attribution={url === OSM_URL ? OSM_CREDIT : undefined}
          referrerPolicy="strict-origin-when-cross-origin"
        />
      )}
      {url === OSM_URL && <AttributionControl prefix={false} />}
      {!ownTiles && (
        <div
          ref={keepFromMap}
          className="absolute top-2.5 right-2.5 z-900 grid max-w-48 cursor-auto gap-1 rounded-sm border border-line bg-surface p-1.5"
        >
          <Button size="sm" onClick={() => setStreets(!streets)}>
            <Layers aria-hidden />
            {t(streets ? 'hideStreets' : 'showStreets')}
          </Button>
          {!streets && (
            <p className="px-0.5 text-[0.6875rem] leading-snug text-muted">{t('streetsWarning')}</p>
          )}
        </div>
      )}
    </>
  );
}
