// Plain JavaScript, because a worker thread also loads this file as it stands: see clip.ts.
import GeometryFactory from 'jsts/org/locationtech/jts/geom/GeometryFactory.js';
import GeoJSONReader from 'jsts/org/locationtech/jts/io/GeoJSONReader.js';
import GeoJSONWriter from 'jsts/org/locationtech/jts/io/GeoJSONWriter.js';
import BufferOp from 'jsts/org/locationtech/jts/operation/buffer/BufferOp.js';
import OverlayOp from 'jsts/org/locationtech/jts/operation/overlay/OverlayOp.js';

const reader = new GeoJSONReader(new GeometryFactory());

/** JSTS cannot overlay parts that overlap or share an edge. A buffer of zero joins them. */
function dissolved(coordinates) {
  return BufferOp.bufferOp(reader.read({ type: 'MultiPolygon', coordinates }), 0);
}

export function commonGround(shapes) {
  const common = shapes.map(dissolved).reduce((a, b) => OverlayOp.intersection(a, b));
  const parts = Array.from({ length: common.getNumGeometries() }, (_, at) =>
    common.getGeometryN(at),
  );
  // Shapes that merely touch have lines and points in common.
  return parts
    .filter((part) => part.getGeometryType() === 'Polygon' && !part.isEmpty())
    .map((polygon) => new GeoJSONWriter().write(polygon).coordinates);
}
