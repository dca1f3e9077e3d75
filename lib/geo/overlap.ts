import { intersection, union, type Geom } from 'polyclip-ts';
import { boxesMeet } from './position';
import { areaM2, boundsOf, partsOf, type Ring, type Shape } from './shape';

/** The area that two shapes share. */
export function overlapAreaM2(a: Shape, b: Shape): number {
  if (!boxesMeet(boundsOf(a), boundsOf(b))) return 0;
  const coordinates = intersection(partsOf(a) as Geom, partsOf(b) as Geom);
  return areaM2({ type: 'MultiPolygon', coordinates });
}

/** The ground that the parts cover, with any overlap counted once. */
export function mergeParts(parts: Ring[][]): Ring[][] {
  return union(parts as Geom);
}
