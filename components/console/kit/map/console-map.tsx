'use client';

import 'leaflet/dist/leaflet.css';
import './console-map.css';
import type { Map as LeafletMap } from 'leaflet';
import { Layers } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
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
import { toBounds, useMapFollow, useMapValue } from './view';

const MIN_GAP_PX = 110;

interface Line {
  at: number;
  label: string;
}

/** Round values between two others, 1, 2 or 5 times a power of ten apart. */
function roundValues(
  from: number,
  to: number,
  lengthPx: number,
): { value: number; decimals: number }[] {
  const least = ((to - from) * MIN_GAP_PX) / lengthPx;
  if (!(least > 0 && Number.isFinite(least))) return [];
  const power = 10 ** Math.floor(Math.log10(least));
  const step = ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
  const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => ({
    value: (first + index) * step,
    decimals,
  }));
}

function linesOf(map: LeafletMap): { parallels: Line[]; meridians: Line[] } {
  const bounds = map.getBounds();
  const size = map.getSize();
  return {
    parallels: roundValues(bounds.getSouth(), bounds.getNorth(), size.y).map(
      ({ value, decimals }) => ({
        at: map.latLngToContainerPoint([value, 0]).y,
        label: `${Math.abs(value).toFixed(decimals)}°${value < 0 ? 'S' : 'N'}`,
      }),
    ),
    meridians: roundValues(bounds.getWest(), bounds.getEast(), size.x).map(
      ({ value, decimals }) => {
        const lon = value - 360 * Math.round(value / 360);
        return {
          at: map.latLngToContainerPoint([0, value]).x,
          label: `${Math.abs(lon).toFixed(decimals)}°${lon < 0 ? 'W' : 'E'}`,
        };
      },
    ),
  };
}

/** Labelled lines of latitude and longitude, behind everything else on the map. */
function Graticule(): ReactElement {
  const map = useMap();
  const [{ parallels, meridians }, setLines] = useState<ReturnType<typeof linesOf>>({
    parallels: [],
    meridians: [],
  });
  // Labels keep clear of the controls in the map's corners.
  const height = map.getSize().y;

  useMapFollow('move moveend resize', () => setLines(linesOf(map)));

  return (
    <svg
      aria-hidden
      className="pointer-events-none absolute inset-0 size-full fill-muted text-[0.625rem] tabular-nums"
    >
      {parallels.map(({ at, label }, index) => (
        <g key={index}>
          <line x2="100%" y1={at} y2={at} className="stroke-line" />
          {at > 90 && at < height - 60 && (
            <text x={6} y={at - 4}>
              {label}
            </text>
          )}
        </g>
      ))}
      {meridians.map(({ at, label }, index) => (
        <g key={index}>
          <line y2="100%" x1={at} x2={at} className="stroke-line" />
          {at > 110 && (
            <text x={at + 4} y="100%" dy={-6}>
              {label}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

const LONGEST_PX = 100;

/** Leaflet's own scale bar can write its units only in English. This one keeps its look. */
function ScaleBar(): ReactElement | null {
  const format = useFormatter();
  const map = useMap();
  function measure(): number {
    const y = map.getSize().y / 2;
    return map
      .containerPointToLatLng([0, y])
      .distanceTo(map.containerPointToLatLng([LONGEST_PX, y]));
  }
  const longestM = useMapValue('move resize', measure);
  if (!longestM) return null;

  const power = 10 ** Math.floor(Math.log10(longestM));
  const lengthM = power * ([5, 3, 2].find((step) => step * power <= longestM) ?? 1);
  const [value, unit] = lengthM < 1000 ? [lengthM, 'meter'] : [lengthM / 1000, 'kilometer'];
  return (
    <div className="leaflet-bottom leaflet-left">
      <div className="leaflet-control leaflet-control-scale">
        <div
          className="leaflet-control-scale-line"
          style={{ width: (LONGEST_PX * lengthM) / longestM }}
        >
          {format.number(value, { style: 'unit', unit })}
        </div>
      </div>
    </div>
  );
}

const OSM_URL = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';
const OSM_CREDIT_URL = 'https://www.openstreetmap.org/copyright';

function Tiles({ url }: { url: string }): ReactElement {
  const t = useTranslations('console.map');
  const credit = `<a href="${OSM_CREDIT_URL}" target="_blank" rel="noreferrer">${t('streetsCredit')}</a>`;
  return (
    <>
      <TileLayer
        url={url}
        maxZoom={22}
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

function Framing({ fit: { south, west, north, east }, refit }: { fit: Box; refit: unknown }): null {
  const t = useTranslations('console.map');
  const map = useMap();
  useEffect(() => {
    const isField = map.distance([south, west], [north, east]) >= SMALLEST_FIELD_M;
    map.invalidateSize().fitBounds(toBounds({ south, west, north, east }), {
      padding: [44, 44],
      maxZoom: isField ? MAX_FIT_ZOOM.field : MAX_FIT_ZOOM.spot,
      animate: false,
    });
  }, [map, south, west, north, east, refit]);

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
  /** For invented positions, which no geography should sit behind. */
  gridOnly?: boolean;
  children: ReactNode;
}

/** The console's map: background, scale bar and cursor position. It fills its parent. Load it with `lazyMap`. */
export function ConsoleMap({ fit, refit, gridOnly, children }: ConsoleMapProps): ReactElement {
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
        maxZoom={22}
        zoomSnap={0.25}
        zoomAnimation={false}
        preferCanvas
        worldCopyJump
        scrollWheelZoom={false}
        zoomControl={false}
        attributionControl={false}
        className="console-map isolate min-h-0 flex-1 -outline-offset-2"
      >
        <Framing fit={fit} refit={refit} />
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
