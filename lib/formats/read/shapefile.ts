import { decoderFor, encodingOf } from '@/lib/formats/encoding';
import { emptyGeometry, type Geometry } from '@/lib/formats/layer';
import { limits, pastLimit, unreadable, type Budget } from '@/lib/formats/limits';
import { containsPosition, signedPlanarArea, type Ring } from '@/lib/geo/shape';
import { MAX_CORNERS, shapeFaultPhrase } from '@/lib/geo/shape-fault';
import { openDbf } from './dbf';
import type { InputFile, ReadContext, Reader } from './reader';
import { refusingDamage } from './zip';

/** In Esri's formats outer rings wind clockwise. A "hole" that lies in none is an outer ring wound the wrong way. */
export function nestedRings(rings: Ring[]): Ring[][] {
  const measured = rings.map((ring) => ({ ring, area: signedPlanarArea(ring) }));
  const outers = measured
    .filter(({ area }) => area <= 0)
    .map(({ ring, area }) => ({ area, rings: [ring] }));
  const smallestFirst = outers.toSorted((a, b) => b.area - a.area);
  const strays: Ring[][] = [];
  for (const { ring } of measured.filter(({ area }) => !(area <= 0))) {
    const probes = [ring[0], ring[ring.length >> 1], ring.at(-2)];
    const owner = smallestFirst.find(({ rings: [outer = []] }) =>
      probes.every(([lon = NaN, lat = NaN] = []) =>
        containsPosition(
          { type: 'Polygon', coordinates: [[...outer, outer[0] ?? []]] },
          { lat, lon },
        ),
      ),
    );
    if (owner) owner.rings.push(ring);
    else strays.push([ring]);
  }
  return [...outers.map((outer) => outer.rings), ...strays];
}

const SHP_NAME = /\.shp$/i;
const HEADER_BYTES = 100;
// Each also comes with measures (+20) and with heights (+10).
const [POINT, LINE, POLYGON, MULTIPOINT] = [1, 3, 5, 8];
const [POINT_Z, MULTIPATCH] = [11, 31];

function isShp(bytes: Buffer): boolean {
  return bytes.length >= HEADER_BYTES && bytes.readInt32BE(0) === 9994;
}

/** Editing can leave dead space between records, so the index is followed where there is one. */
function recordsOf(shp: Buffer, shx?: Buffer): Buffer[] {
  for (const file of shx ? [shp, shx] : [shp]) {
    if (!isShp(file) || file.readUInt32BE(24) * 2 > file.length) throw unreadable('damaged');
  }
  const records: Buffer[] = [];
  const end = (shx ?? shp).readUInt32BE(24) * 2;
  for (let at = HEADER_BYTES; at < end;) {
    const start = (shx ? shx.readUInt32BE(at) * 2 : at) + 8;
    const length = shp.readUInt32BE(start - 4) * 2;
    if (start + length > shp.length) throw unreadable('damaged');
    if (records.push(shp.subarray(start, start + length)) > limits.features)
      throw pastLimit('features');
    at += shx ? 8 : 8 + length;
  }
  return records;
}

function pairsAt(record: Buffer, start: number, count: number): number[][] {
  if (start + count * 16 > record.length) throw unreadable('damaged');
  return Array.from({ length: count }, (_, index) => [
    record.readDoubleLE(start + index * 16),
    record.readDoubleLE(start + index * 16 + 8),
  ]);
}

function polygonOf(record: Buffer, budget: Budget): Geometry {
  const [ringCount, cornerCount] = [record.readUInt32LE(36), record.readUInt32LE(40)];
  if (ringCount > cornerCount) throw unreadable('damaged');
  if (cornerCount > MAX_CORNERS * 2) return emptyGeometry(shapeFaultPhrase('too-many-corners'));
  budget.spend('values', cornerCount * 3);
  const corners = pairsAt(record, 44 + ringCount * 4, cornerCount);
  const starts = Array.from({ length: ringCount }, (_, index) =>
    record.readUInt32LE(44 + index * 4),
  );
  if (starts.some((start, index) => start >= (starts[index + 1] ?? cornerCount)))
    throw unreadable('damaged');
  return {
    ...emptyGeometry(),
    parts: nestedRings(starts.map((start, index) => corners.slice(start, starts[index + 1]))),
  };
}

function geometryOf(record: Buffer, budget: Budget): Geometry {
  const type = record.length === 0 ? 0 : record.readUInt32LE(0);
  if (type === 0) return emptyGeometry();
  if (type === MULTIPATCH || type % 10 === LINE) return { ...emptyGeometry(), lines: 1 };
  if (type % 10 === POLYGON) return polygonOf(record, budget);
  if (type % 10 === POINT) {
    const height = type === POINT_Z ? [record.readDoubleLE(20)] : [];
    return {
      ...emptyGeometry(),
      points: [[record.readDoubleLE(4), record.readDoubleLE(12), ...height]],
    };
  }
  if (type % 10 !== MULTIPOINT) throw unreadable('damaged');
  const count = record.readUInt32LE(36);
  if (count > limits.features) throw pastLimit('features');
  return { ...emptyGeometry(), points: pairsAt(record, 40, count) };
}

async function readShapefile(
  { bytes, place }: InputFile,
  { contents }: ReadContext,
): Promise<void> {
  if (!SHP_NAME.test(place.name)) throw unreadable('bareShp');
  const name = place.name.slice(0, -4);
  const [shx, dbf, prj, cpg] = await Promise.all(
    ['shx', 'dbf', 'prj', 'cpg'].map((extension) => place.sibling?.(extension)),
  );
  const textOf = (part?: Buffer): string | undefined =>
    part && decoderFor(encodingOf(part))(part).trim();
  return refusingDamage(async () => {
    const records = recordsOf(bytes, shx);
    const table = dbf && openDbf(dbf, contents.options.encoding ?? textOf(cpg), contents.budget);
    // Shapes and attributes are paired by their order alone.
    if (table && table.count !== records.length) throw unreadable('unpaired');

    const wkt = textOf(prj);
    const layer = contents.addLayer(name, 'shapefile', {
      encoding: table?.encoding,
      declared: wkt ? { wkt } : undefined,
    });
    for (const [index, record] of records.entries()) {
      const values = table ? table.record(index) : {};
      if (values) contents.add(layer, index + 1, values, geometryOf(record, contents.budget));
      else contents.ignore('deleted', `${name} #${index + 1}`);
    }
  });
}

export const shapefileReader: Reader = {
  recognises: ({ bytes, name }) => isShp(bytes) || SHP_NAME.test(name),
  read: readShapefile,
};
