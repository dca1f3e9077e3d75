import { latLngBounds, Path, type FeatureGroup as LeafletGroup } from 'leaflet';
import { useTranslations } from 'next-intl';
import { Fragment, useEffect, useRef, type ReactElement } from 'react';
import { CircleMarker, FeatureGroup, Polygon, Rectangle, Tooltip, useMap } from 'react-leaflet';
import type { Answer } from '@/lib/api/client';
import { gapId } from './gap-id';
import { colours, sensorColours } from './palette';
import { toBounds, toLatLngs } from './view';
import { ZONE_CLASS } from './zone-layer';

const TILE_PX = 8;

const patterns = new Map<string, CanvasPattern | null | undefined>();

/** Diagonal lines, or with `crossed` a mesh, for a `fillColor` on the map's canvas. */
export function hatching(colour: string, crossed = false): string {
  const key = `${colour} ${crossed}`;
  if (!patterns.has(key)) {
    const tile = Object.assign(document.createElement('canvas'), {
      width: TILE_PX,
      height: TILE_PX,
    });
    const context = tile.getContext('2d');
    if (context) {
      context.fillStyle = '#0a1114b0';
      context.fillRect(0, 0, TILE_PX, TILE_PX);
      context.strokeStyle = colour;
      context.lineWidth = crossed ? 0.75 : 1.5;
      context.stroke(new Path2D(`M-4 4L4-4M0 8L8 0M4 12L12 4${crossed ? 'M0 0L8 8' : ''}`));
    }
    patterns.set(key, context?.createPattern(tile, 'repeat'));
  }
  // Leaflet's type asks for text, but it hands the value to the canvas, which takes a pattern too.
  return (patterns.get(key) ?? colour) as string;
}

/** A gap smaller than this is ringed, so that the eye finds it. */
const SMALL_PX = 12;
const ring = { color: colours.ink, weight: 1.25, dashArray: '3 3', fillOpacity: 0 };

interface UncoveredProps {
  view: Answer<'GET /missions/{id}/coverage/map'>;
  pixelsPerM: number;
  chosen?: string;
  /** Left out while clicks on the map mean something else. */
  onChoose?: (id: string) => void;
}

/** Gaps and exclusions. They lie over the zones, and under every hazard. */
export function Uncovered({ view, pixelsPerM, chosen, onChoose }: UncoveredProps): ReactElement {
  const t = useTranslations();
  const map = useMap();
  const group = useRef<LeafletGroup>(null);
  useEffect(() => {
    for (const layer of group.current?.getLayers().toReversed() ?? [])
      if (layer instanceof Path) layer.bringToBack();
    map.eachLayer((layer) => {
      if (layer instanceof Path && layer.options.className === ZONE_CLASS) layer.bringToBack();
    });
  }, [map, view, pixelsPerM]);

  return (
    <FeatureGroup ref={group}>
      {view.gaps.map((gap) => {
        const [id, positions] = [gapId(gap), toLatLngs(gap.rings)];
        const bounds = latLngBounds(positions[0] ?? []);
        const sizePx = bounds.getSouthWest().distanceTo(bounds.getNorthEast()) * pixelsPerM;
        const eventHandlers = { click: () => onChoose?.(id) };
        const sensor = t(`console.sensors.${gap.sensor}`);
        return (
          <Fragment key={id}>
            <Polygon
              positions={positions}
              smoothFactor={0.3}
              eventHandlers={eventHandlers}
              pathOptions={{
                color: colours.ink,
                weight: id === chosen ? 3 : 1.25,
                fillColor: hatching(sensorColours[gap.sensor]),
                fillOpacity: 1,
              }}
            >
              <Tooltip sticky>{t('coverage.map.gapOf', { sensor, m2: gap.areaM2 })}</Tooltip>
            </Polygon>
            {sizePx < SMALL_PX && (
              <CircleMarker
                center={bounds.getCenter()}
                radius={9}
                pathOptions={ring}
                eventHandlers={eventHandlers}
              />
            )}
          </Fragment>
        );
      })}
      {view.gapGroups.map(({ count, areaM2, bounds }, index) => {
        const corners = latLngBounds(toBounds(bounds));
        const zoomIn = (): unknown => onChoose && map.fitBounds(corners.pad(1), { maxZoom: 21 });
        return (
          <Fragment key={index}>
            <Rectangle
              bounds={corners}
              interactive={false}
              pathOptions={{ ...ring, fillOpacity: 0.25 }}
            />
            <CircleMarker
              center={corners.getCenter()}
              radius={9}
              pathOptions={ring}
              eventHandlers={{ click: zoomIn }}
            >
              <Tooltip sticky>{t('coverage.share.gaps', { count, m2: areaM2 })}</Tooltip>
            </CircleMarker>
          </Fragment>
        );
      })}
      {view.exclusions.map(({ id, rings }, index) => (
        <Polygon
          key={index}
          positions={toLatLngs(rings)}
          smoothFactor={0.3}
          eventHandlers={{ click: () => onChoose?.(id) }}
          pathOptions={{
            color: id === chosen ? colours.ink : colours.muted,
            weight: id === chosen ? 3 : 1.25,
            fillColor: hatching(colours.muted, true),
            fillOpacity: 1,
          }}
        >
          <Tooltip sticky>{`${id} · ${t('coverage.map.notSurveyed')}`}</Tooltip>
        </Polygon>
      ))}
    </FeatureGroup>
  );
}
