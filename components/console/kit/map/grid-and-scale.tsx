import type { Map as LeafletMap } from 'leaflet';
import { useFormatter } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useMap } from 'react-leaflet';
import { useMapFollow, useMapValue } from './view';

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
export function Graticule(): ReactElement {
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
export function ScaleBar(): ReactElement | null {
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
