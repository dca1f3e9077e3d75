// Buffers and overlays on a plane, by JSTS. Its types are all `any`, so what is used of them is declared here.
import Flatbush from 'flatbush';
import RuntimeException from 'jsts/java/lang/RuntimeException.js';
import RobustLineIntersector from 'jsts/org/locationtech/jts/algorithm/RobustLineIntersector.js';
import Coordinate from 'jsts/org/locationtech/jts/geom/Coordinate.js';
import GeometryFactory from 'jsts/org/locationtech/jts/geom/GeometryFactory.js';
import MonotoneChainBuilder from 'jsts/org/locationtech/jts/index/chain/MonotoneChainBuilder.js';
import IntersectionAdder from 'jsts/org/locationtech/jts/noding/IntersectionAdder.js';
import NodedSegmentString from 'jsts/org/locationtech/jts/noding/NodedSegmentString.js';
import BufferBuilder from 'jsts/org/locationtech/jts/operation/buffer/BufferBuilder.js';
import BufferOp from 'jsts/org/locationtech/jts/operation/buffer/BufferOp.js';
import BufferParameters from 'jsts/org/locationtech/jts/operation/buffer/BufferParameters.js';
import OverlayOp from 'jsts/org/locationtech/jts/operation/overlay/OverlayOp.js';
import type { Extent, Line, Patch } from './line';

interface Outline {
  getCoordinates(): unknown;
}

/** A stretch of an outline that keeps to one quadrant's direction. */
interface Chain {
  getEnvelope(): { getMinX(): number; getMinY(): number; getMaxX(): number; getMaxY(): number };
  getContext(): Outline;
  computeOverlaps(other: Chain, action: object): void;
}

function boxOf(chain: Chain): [number, number, number, number] {
  const box = chain.getEnvelope();
  return [box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()];
}

/**
 * Finds where a buffer's outlines cross, as JSTS's own MCIndexNoder does. Its R-tree took a third of
 * the time of measuring a zone, so this one uses Flatbush.
 */
class QuickNoder {
  private outlines: Iterable<Outline> = [];

  computeNodes(outlines: Iterable<Outline>): void {
    this.outlines = outlines;
    const chains = [...outlines].flatMap((outline): Chain[] => [
      ...MonotoneChainBuilder.getChains(outline.getCoordinates(), outline),
    ]);
    const tree = new Flatbush(chains.length);
    for (const chain of chains) tree.add(...boxOf(chain));
    tree.finish();

    const crossings = new IntersectionAdder(new RobustLineIntersector());
    const action = {
      overlap: (one: Chain, start: number, other: Chain, otherStart: number): void =>
        void crossings.processIntersections(
          one.getContext(),
          start,
          other.getContext(),
          otherStart,
        ),
    };
    for (const [index, chain] of chains.entries()) {
      for (const near of tree.search(...boxOf(chain))) {
        const other = chains[near];
        if (other && near > index) chain.computeOverlaps(other, action);
      }
    }
  }

  getNodedSubstrings(): unknown {
    return NodedSegmentString.getNodedSubstrings(this.outlines);
  }
}

/** A round end is drawn as a polygon, which falls short of the circle by at most this. */
export const ROUNDING_M = 0.02;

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

function coordinates(line: Line, eastScale = 1): Coordinate[] {
  return line.map((point) => new Coordinate(point[0] * eastScale, point[1]));
}

function toGeometry(patches: Patch[]): unknown {
  const polygons = patches.map((patch) => {
    const [shell, ...holes] = patch.map((ring) => factory.createLinearRing(coordinates(ring)));
    return factory.createPolygon(shell, holes);
  });
  return factory.createMultiPolygon(polygons);
}

/** The polygons of a result. The lines and points where two shapes merely touch are left out. */
function toPatches(geometry: Geometry, eastScale = 1): Patch[] {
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
        ring.getCoordinates().map(({ x, y }) => [x / eastScale, y]),
      );
    });
}

function buffered(lines: unknown, radiusM: number, parameters: BufferParameters): Geometry {
  const builder = new BufferBuilder(parameters);
  builder.setNoder(new QuickNoder());
  try {
    return builder.buffer(lines, radiusM);
  } catch (error) {
    // Rounding can spoil a buffer. BufferOp meets that too, and then works on a coarser grid.
    if (!(error instanceof RuntimeException)) throw error;
    return BufferOp.bufferOp(lines, radiusM, parameters);
  }
}

/** The ground within `radiusM` of the lines, where an eastward unit is `eastScale` metres long. */
export function swept(lines: Line[], radiusM: number, eastScale: number): Patch[] {
  const parameters = new BufferParameters();
  const sides = Math.PI / 4 / Math.acos(1 - Math.min(1, ROUNDING_M / radiusM));
  parameters.setQuadrantSegments(Math.max(8, Math.ceil(sides)));
  // By default JSTS smooths a line by a hundredth of the radius, which is much for a wide swath.
  parameters.setSimplifyFactor(Math.min(0.01, ROUNDING_M / radiusM));
  const strings = lines.map((line) => factory.createLineString(coordinates(line, eastScale)));
  const buffer = buffered(factory.createMultiLineString(strings), radiusM, parameters);
  return toPatches(buffer, eastScale);
}

/** The ground that any of the patches covers, grown by `marginM`. The patches may overlap. */
export function merged(patches: Patch[], marginM: number): Patch[] {
  return toPatches(BufferOp.bufferOp(toGeometry(patches), marginM, 1));
}

export function without(ground: Patch[], taken: Patch[]): Patch[] {
  if (ground.length === 0 || taken.length === 0) return ground;
  return toPatches(OverlayOp.difference(toGeometry(ground), toGeometry(taken)));
}

export function inside(ground: Patch[], { minX, minY, maxX, maxY }: Extent): Patch[] {
  const box: Line = [
    [minX, minY],
    [maxX, minY],
    [maxX, maxY],
    [minX, maxY],
    [minX, minY],
  ];
  return toPatches(OverlayOp.intersection(toGeometry(ground), toGeometry([[box]])));
}
