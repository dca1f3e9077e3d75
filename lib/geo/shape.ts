import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { MultiPolygon, Polygon } from 'geojson';
import { destination, enclosedAreaM2 } from './geodesic';
import { boxAround, type Box, type Position } from './position';

export type Shape = Polygon | MultiPolygon;

/** A GeoJSON ring: pairs with the longitude first. */
export type Ring = number[][];

const CIRCLE_CORNERS = 128;

/** Each part is its outer ring followed by its holes. */
export function partsOf(shape: Shape): Ring[][] {
  return shape.type === 'Polygon' ? [shape.coordinates] : shape.coordinates;
}

export function shapeFromParts(parts: Ring[][]): Shape {
  const [first] = parts;
  return first && parts.length === 1
    ? { type: 'Polygon', coordinates: first }
    : { type: 'MultiPolygon', coordinates: parts };
}

/** A ring's corners, without the closing one or any other that repeats its neighbour. */
export function ringCorners(ring: Ring): Position[] {
  const corners: Position[] = [];
  const same = (a: Position, b?: Position): boolean => a.lat === b?.lat && a.lon === b.lon;
  for (const [lon = NaN, lat = NaN] of ring) {
    if (!same({ lat, lon }, corners.at(-1))) corners.push({ lat, lon });
  }
  if (corners[0] && corners.length > 1 && same(corners[0], corners.at(-1))) corners.pop();
  return corners;
}

export function closedRing(corners: Position[]): Ring {
  const ring = corners.map(({ lat, lon }) => [lon, lat]);
  const [first, last] = [ring[0], ring.at(-1)];
  return first && String(first) !== String(last) ? [...ring, [...first]] : ring;
}

/** In the ring's own units squared: positive when it winds anticlockwise. */
export function signedPlanarArea(ring: Ring): number {
  const [originX = 0, originY = 0] = ring[0] ?? [];
  let [twice, lastX, lastY] = [0, 0, 0];
  for (const [x = NaN, y = NaN] of ring) {
    twice += lastX * (y - originY) - (x - originX) * lastY;
    [lastX, lastY] = [x - originX, y - originY];
  }
  return twice / 2;
}

/** The same shape wound as RFC 7946 asks: outer rings anticlockwise, holes clockwise. */
export function rewound(shape: Shape): Shape {
  const parts = partsOf(shape).map((rings) =>
    rings.map((ring, index) =>
      signedPlanarArea(ring) > 0 === (index === 0) ? ring : [...ring].reverse(),
    ),
  );
  return shape.type === 'Polygon' ? shapeFromParts(parts) : { ...shape, coordinates: parts };
}

export function withAxesSwapped(shape: Shape): Shape {
  const swap = (ring: Ring): Ring => ring.map((pair) => pair.slice(0, 2).reverse()).reverse();
  return shapeFromParts(partsOf(shape).map((rings) => rings.map(swap)));
}

export function cornersOf(shape: Shape): Position[] {
  return partsOf(shape).flat().flatMap(ringCorners);
}

/** The area on the ellipsoid, holes left out. */
export function areaM2(shape: Shape): number {
  let total = 0;
  for (const rings of partsOf(shape)) {
    rings.forEach((ring, index) => {
      total += (index === 0 ? 1 : -1) * enclosedAreaM2(ringCorners(ring));
    });
  }
  return total;
}

export function boundsOf(shape: Shape): Box {
  return boxAround(cornersOf(shape));
}

/** The middle of the shape's bounds. It can lie outside a bent or many-part shape. */
export function centreOf(shape: Shape): Position {
  const { south, west, north, east } = boundsOf(shape);
  return { lat: (south + north) / 2, lon: (west + east) / 2 };
}

/** An edge counts as inside, a hole's edge too. */
export function containsPosition(shape: Shape, { lat, lon }: Position): boolean {
  return booleanPointInPolygon([lon, lat], shape);
}

export function shapeFromCorners(corners: Position[]): Polygon {
  return { type: 'Polygon', coordinates: [closedRing(corners)] };
}

/** The polygon lies just outside the circle, so that nothing within the radius is left out. */
export function circleShape(centre: Position, radiusM: number, corners = CIRCLE_CORNERS): Polygon {
  const cornerRangeM = (radiusM / Math.cos(Math.PI / corners)) * 1.0002;
  return shapeFromCorners(
    Array.from({ length: corners }, (_, index) =>
      destination(centre, (-360 * index) / corners, cornerRangeM),
    ),
  );
}
