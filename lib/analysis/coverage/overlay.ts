// Overlays of zones and exclusions, by JSTS. Its types are all `any`, so what is used of them is declared here.
import Coordinate from 'jsts/org/locationtech/jts/geom/Coordinate.js';
import GeometryFactory from 'jsts/org/locationtech/jts/geom/GeometryFactory.js';
import BufferOp from 'jsts/org/locationtech/jts/operation/buffer/BufferOp.js';
import OverlayOp from 'jsts/org/locationtech/jts/operation/overlay/OverlayOp.js';
import type { Line, Patch } from './line';

interface Geometry {
  getGeometryType(): string;
  isEmpty(): boolean;
  getNumGeometries(): number;
  getGeometryN(index: number): Geometry;
  getExteriorRing(): Geometry;
  getNumInteriorRing(): number;
  getInteriorRingN(index: number): Geometry;
  getCoordinates(): { x: number; y: number }[];
}

const factory = new GeometryFactory();

function coordinates(line: Line): Coordinate[] {
  return line.map((point) => new Coordinate(point[0], point[1]));
}

function toGeometry(patches: Patch[]): unknown {
  const polygons = patches.map((patch) => {
    const [shell, ...holes] = patch.map((ring) => factory.createLinearRing(coordinates(ring)));
    return factory.createPolygon(shell, holes);
  });
  return factory.createMultiPolygon(polygons);
}

/** The polygons of a result. The lines and points where two shapes merely touch are left out. */
function toPatches(geometry: Geometry): Patch[] {
  const parts = Array.from({ length: geometry.getNumGeometries() }, (_, index) =>
    geometry.getGeometryN(index),
  );
  return parts
    .filter((part) => part.getGeometryType() === 'Polygon' && !part.isEmpty())
    .map((polygon) => {
      const holes = Array.from({ length: polygon.getNumInteriorRing() }, (_, index) =>
        polygon.getInteriorRingN(index),
      );
      return [polygon.getExteriorRing(), ...holes].map((ring): Line =>
        ring.getCoordinates().map(({ x, y }) => [x, y]),
      );
    });
}

/** The ground that any of the patches covers, grown by `marginM`. The patches may overlap. */
export function merged(patches: Patch[], marginM: number): Patch[] {
  return toPatches(BufferOp.bufferOp(toGeometry(patches), marginM, 1));
}

export function without(ground: Patch[], taken: Patch[]): Patch[] {
  if (ground.length === 0 || taken.length === 0) return ground;
  return toPatches(OverlayOp.difference(toGeometry(ground), toGeometry(taken)));
}
