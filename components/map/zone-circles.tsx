import { latLng, latLngBounds, type Circle as LeafletCircle } from 'leaflet';
import { useEffect, useRef, type ReactElement } from 'react';
import { Circle, Tooltip, useMap } from 'react-leaflet';
import { levels } from '@/lib/site/zones';
import type { Framing, MapView, NamedZone } from './map-view';

const ZOOM_ON_ONE = 7;

interface Props {
  view: MapView;
  shown: NamedZone[];
  framing: Framing;
}

/** The zones, and the view that frames all of them or the chosen one. */
export function ZoneCircles({
  view: { zones, levelNames },
  shown,
  framing,
}: Props): ReactElement[] {
  const map = useMap();
  const circles = useRef(new Map<string, LeafletCircle | null>());

  useEffect(() => {
    const { zone } = framing;
    if (!zone) {
      const all = latLngBounds([]);
      for (const { lat, lon, radiusKm } of zones)
        all.extend(latLng(lat, lon).toBounds(radiusKm * 2000));
      map.fitBounds(all, { padding: [20, 20], animate: false });
      return;
    }
    map.setView([zone.lat, zone.lon], ZOOM_ON_ONE, { animate: false });
    const circle = circles.current.get(zone.id)?.openTooltip();
    return () => void circle?.closeTooltip();
  }, [map, zones, framing]);

  useEffect(() => {
    const closeTooltips = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape') circles.current.forEach((circle) => circle?.closeTooltip());
    };
    document.addEventListener('keydown', closeTooltips);
    return () => document.removeEventListener('keydown', closeTooltips);
  }, []);

  return shown.map(({ id, name, level, lat, lon, radiusKm }) => (
    <Circle
      key={id}
      ref={(circle) => void circles.current.set(id, circle)}
      center={[lat, lon]}
      radius={radiusKm * 1000}
      color={levels[level].colour}
      fillOpacity={0.35}
      weight={1}
      // The table is the way in for keyboards, so the circles take no tab stops.
      eventHandlers={{ add: ({ target }) => target.getElement()?.setAttribute('tabindex', '-1') }}
    >
      <Tooltip direction="top" opacity={1}>
        <strong>{name}</strong>: {levelNames[level]}
      </Tooltip>
    </Circle>
  ));
}
