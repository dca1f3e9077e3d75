'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { CircleMarker, Polygon, Tooltip, useMap } from 'react-leaflet';
import { ClearTerms } from '@/components/console/kit/values';
import { boundsOf, partsOf, ringCorners } from '@/lib/geo/shape';
import type { ZoneShape } from '@/lib/survey/views/console';
import { zoneColours } from './palette';
import { toLatLng, useMapValue } from './view';
import { placeLabels, type Side } from './zone-labels';

/** With more zones than this, labels show only under the pointer. */
const MAX_LABELLED = 12;

/** Where labels compete for room, a warning is never the one to lose. */
const LABEL_ORDER = ['THREAT', 'SCANNING', 'CLEAR'];
/** Generous sizes of a label, in pixels. CLEAR's terms add up to three wrapped lines. */
const [LETTER_PX, LINE_PX, TERMS_WIDTH_PX] = [7.5, 22, 160];

/** Lets a layer that must lie above the zones find them. */
export const ZONE_CLASS = 'zone';

interface ZoneLayerProps {
  zones: ZoneShape[];
  selectedId?: string;
  onSelect?: (id: string) => void;
}

/** The side of each zone that has room for its label, at the map's present zoom. */
function useLabelSides(zones: ZoneShape[], textOf: (zone: ZoneShape) => string): Map<string, Side> {
  const map = useMap();
  const zoom = useMapValue('zoomend', () => map.getZoom());
  if (zones.length > MAX_LABELLED) return new Map();
  return placeLabels(
    zones
      .toSorted((a, b) => LABEL_ORDER.indexOf(a.status) - LABEL_ORDER.indexOf(b.status))
      .map((zone) => {
        const { north, south, west, east } = boundsOf(zone.geometry);
        const { x, y: top } = map.project([north, (west + east) / 2], zoom);
        const bottom = map.project([south, west], zoom).y;
        const hasTerms = zone.status === 'CLEAR';
        const width = Math.max(textOf(zone).length * LETTER_PX, hasTerms ? TERMS_WIDTH_PX : 0);
        return { id: zone.id, x, top, bottom, width, height: LINE_PX * (hasTerms ? 3.5 : 1) };
      }),
  );
}

export function ZoneLayer({ zones, selectedId, onSelect }: ZoneLayerProps): ReactElement {
  const t = useTranslations('console.status');
  const textOf = ({ id, status }: ZoneShape): string => `${id} · ${t(status)}`;
  const sides = useLabelSides(zones, textOf);
  return (
    <>
      {zones.map((zone) => {
        const { id, status, geometry } = zone;
        const { north, south, west, east } = boundsOf(geometry);
        const side = sides.get(id);
        const label = (
          <>
            {textOf(zone)} <ClearTerms zone={zone} className="w-36 whitespace-normal" />
          </>
        );
        return (
          <Polygon
            key={id}
            className={ZONE_CLASS}
            positions={partsOf(geometry).map((part) =>
              part.map((ring) => ringCorners(ring).map(toLatLng)),
            )}
            pathOptions={{
              color: zoneColours[status],
              weight: id === selectedId ? 3.5 : 1.5,
              fillOpacity: 0.08,
              dashArray: status === 'SCANNING' ? '6 5' : '',
            }}
            // Behind the detections, whenever it is added.
            eventHandlers={{
              click: () => onSelect?.(id),
              add: ({ target }) => target.bringToBack(),
            }}
          >
            {side ? (
              // Beyond the zone's northern or southern edge, where it covers none of its detections.
              <CircleMarker
                key={side}
                center={[side === 'top' ? north : south, (west + east) / 2]}
                radius={0}
                stroke={false}
                fill={false}
                interactive={false}
              >
                <Tooltip
                  permanent
                  direction={side}
                  offset={[0, side === 'top' ? 3 : -3]}
                  opacity={1}
                  pane="shadowPane"
                >
                  {label}
                </Tooltip>
              </CircleMarker>
            ) : (
              <Tooltip sticky>{label}</Tooltip>
            )}
          </Polygon>
        );
      })}
    </>
  );
}
