import { latLng, point, type Circle as LeafletCircle, type Map as LeafletMap } from 'leaflet';
import { useEffect, useMemo, useRef, type ReactElement } from 'react';
import { Circle, useMap } from 'react-leaflet';
import { levels } from '@/lib/site/zones';
import { hatching } from './hatching';
import type { Framing, NamedZone } from './map-view';

const ZOOM_ON_ONE = 7;
/** Keeps a zone's tooltip clear of the map's edges and controls, in pixels. */
const MARGIN = point(150, 90);

/** Moves the map, and then the page, no further than it takes to show the whole zone. */
function reveal(map: LeafletMap, { lat, lon, radiusKm }: NamedZone): void {
  const centre = latLng(lat, lon);
  const bounds = centre.toBounds(radiusKm * 2000);
  map.panInside(centre, { padding: MARGIN, animate: false });
  if (!map.getBounds().contains(bounds)) {
    const fits = map.getBoundsZoom(bounds, false, point(20, 20));
    map.setView(centre, Math.min(map.getZoom(), fits), { animate: false });
  }
  map.getContainer().scrollIntoView({ block: 'nearest' });
}

interface Props {
  zone: NamedZone;
  levelName: string;
  framing: Framing;
}

/** A zone in its level's colour and hatching. It is a tab stop, and focus opens its tooltip. */
export function ZoneCircle({ zone, levelName, framing }: Props): ReactElement {
  const map = useMap();
  const circle = useRef<LeafletCircle>(null);
  const { name, level, lat, lon, radiusKm } = zone;
  const place = useMemo(
    () => ({ center: latLng(lat, lon), radius: radiusKm * 1000 }),
    [lat, lon, radiusKm],
  );

  // React would fill a tooltip only after it opens, too late to tell whether it fits in the map.
  useEffect(() => {
    const text = document.createElement('span');
    text.append(
      Object.assign(document.createElement('strong'), { textContent: name }),
      `: ${levelName}`,
    );
    const bound = circle.current?.bindTooltip(text, {
      direction: 'top',
      offset: [0, -8],
      opacity: 1,
    });
    return () => void bound?.unbindTooltip();
  }, [name, levelName]);

  useEffect(() => {
    const element = circle.current?.getElement() as SVGElement;
    element.setAttribute('tabindex', '0');
    element.setAttribute('role', 'img');
    element.setAttribute('aria-label', `${zone.name}: ${levelName}`);
    // A click gives the focus too, and must not move the map from under the pointer.
    const onFocus = (): unknown => element.matches(':focus-visible') && reveal(map, zone);
    const onKey = ({ key }: KeyboardEvent): unknown =>
      key === 'Escape' && circle.current?.closeTooltip();
    element.addEventListener('focus', onFocus);
    document.addEventListener('keydown', onKey);
    return () => {
      element.removeEventListener('focus', onFocus);
      document.removeEventListener('keydown', onKey);
    };
  }, [map, zone, levelName]);

  useEffect(() => {
    if (framing.zone?.id !== zone.id) return;
    map.setView([zone.lat, zone.lon], ZOOM_ON_ONE, { animate: false });
    // The row that chose it has just been scrolled out of sight, so the focus comes along.
    const chosen = circle.current?.openTooltip();
    (chosen?.getElement() as SVGElement).focus({ preventScroll: true });
    return () => void chosen?.closeTooltip();
  }, [map, zone, framing]);

  return (
    <>
      <Circle ref={circle} {...place} color={levels[level].colour} fillOpacity={0.35} weight={1} />
      <Circle
        {...place}
        pane="hatching"
        interactive={false}
        stroke={false}
        fillColor={hatching(level)}
        fillOpacity={1}
      />
    </>
  );
}
