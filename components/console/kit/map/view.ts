import type { LatLngBounds, LatLngBoundsLiteral, LatLngTuple, Map as LeafletMap } from 'leaflet';
import { useCallback, useEffect, useEffectEvent, useSyncExternalStore } from 'react';
import { useMap } from 'react-leaflet';
import type { Box, Position } from '@/lib/geo/position';

/** How far the map zooms without a layer. */
export const MAX_MAP_ZOOM = 22;

export function toLatLng({ lat, lon }: Position): LatLngTuple {
  return [lat, lon];
}

export function toBounds({ south, west, north, east }: Box): LatLngBoundsLiteral {
  return [
    [south, west],
    [north, east],
  ];
}

/** The API takes longitudes up to one turn beyond the date line. */
export function toBox(bounds: LatLngBounds): Box {
  return {
    south: bounds.getSouth(),
    north: bounds.getNorth(),
    west: Math.max(-360, bounds.getWest()),
    east: Math.min(360, bounds.getEast()),
  };
}

/** Fits the map to a box, unless that is already in view and large enough to see. */
export function showBox(map: LeafletMap, box: Box, maxZoom?: number): void {
  const corners = toBounds(box);
  if (!map.getBounds().contains(corners) || map.getBoundsZoom(corners) > map.getZoom() + 3)
    map.fitBounds(corners, { padding: [44, 44], maxZoom, animate: false });
}

export function toLatLngs(lines: number[][][]): LatLngTuple[][] {
  return lines.map((line) => line.map(([lon = 0, lat = 0]) => [lat, lon]));
}

/** Calls `follow` on these map events, and on the first frame, as the first fit may precede them. */
export function useMapFollow(events: string, follow: () => void): void {
  const map = useMap();
  const latest = useEffectEvent(follow);
  useEffect(() => {
    const listener = (): void => latest();
    map.on(events, listener);
    const frame = requestAnimationFrame(listener);
    return () => {
      map.off(events, listener);
      cancelAnimationFrame(frame);
    };
  }, [map, events]);
}

/** Something read off the map, which is read again after each of Leaflet's `events`. */
export function useMapValue<Value extends string | number>(
  events: string,
  read: () => Value,
): Value {
  const map = useMap();
  const follow = useCallback(
    (changed: () => void) => {
      map.on(events, changed);
      return () => void map.off(events, changed);
    },
    [map, events],
  );
  return useSyncExternalStore(follow, read);
}
