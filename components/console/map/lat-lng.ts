import type { LatLngBoundsLiteral, LatLngTuple } from 'leaflet';
import type { Box, Position } from '@/lib/geo/position';

export function toLatLng({ lat, lon }: Position): LatLngTuple {
  return [lat, lon];
}

export function toBounds({ south, west, north, east }: Box): LatLngBoundsLiteral {
  return [
    [south, west],
    [north, east],
  ];
}
