import { phrase } from '@/lib/errors/phrase';
import type { Contents } from '@/lib/formats/contents';
import { emptyGeometry, type Declaration, type Geometry } from '@/lib/formats/layer';
import { excerpt, isObject, valuesFrom, type Values } from '@/lib/formats/storable';
import { unreadable } from '@/lib/formats/limits';
import { epsgCode } from '@/lib/geo/reference-systems';
import { MAX_CORNERS, shapeFaultPhrase } from '@/lib/geo/shape-fault';
import type { InputFile } from './reader';
import { nestedRings } from './shapefile';

const membersOf = (value: unknown): Values => (isObject(value) ? value : {});
const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function isEsriFeature(feature: unknown): boolean {
  const { attributes, geometry, type } = membersOf(feature);
  const shape = membersOf(geometry);
  const isEsriShape = ['x', 'points', 'rings', 'paths'].some((member) => member in shape);
  return (
    !type &&
    !shape.type &&
    (isEsriShape || (isObject(attributes) && 'geometry' in membersOf(feature)))
  );
}

/** The feature sets of Esri JSON: the document itself, or the layers of a collection. Empty for other JSON. */
export function esriFeatureSets(json: unknown): Values[] {
  const { layers, featureCollection } = membersOf(json);
  const inLayers = itemsOf(layers ?? membersOf(featureCollection).layers).map((layer) => {
    const { featureSet, layerDefinition } = membersOf(layer);
    return { ...membersOf(layerDefinition), ...membersOf(featureSet ?? layer) };
  });
  const sets = [Array.isArray(json) ? { features: json } : membersOf(json), ...inLayers];
  return sets.filter(
    ({ features, geometryType }) =>
      Array.isArray(features) &&
      (String(geometryType).startsWith('esri') || features.slice(0, 100).some(isEsriFeature)),
  );
}

function declaredBy(holder: Values): Declaration | undefined {
  const { latestWkid, wkid, wkt } = membersOf(holder.spatialReference);
  const code = latestWkid ?? wkid;
  if (code) return { code: epsgCode(excerpt(code)) };
  return typeof wkt === 'string' ? { wkt } : undefined;
}

function geometryOf(given: unknown): Geometry {
  const shape = membersOf(given);
  const own = declaredBy(shape);
  const geometry: Geometry = {
    ...emptyGeometry(),
    crs: own && 'code' in own ? own.code : undefined,
  };
  const fail = (): [] => {
    geometry.problem ??= phrase('row.badPosition', { text: excerpt(given) });
    return [];
  };
  const pair = (value: unknown): number[] => {
    const [x, y] = itemsOf(value);
    return typeof x === 'number' && typeof y === 'number' ? [x, y] : fail();
  };
  if (shape.x !== undefined && shape.x !== null) {
    const height = typeof shape.z === 'number' ? [shape.z] : [];
    geometry.points.push([...pair([shape.x, shape.y]), ...height]);
  } else if (shape.points) {
    geometry.points = itemsOf(shape.points).map(pair);
  } else if (shape.rings) {
    const rings = itemsOf(shape.rings).map((ring) => itemsOf(ring).map(pair));
    if (rings.flat().length > MAX_CORNERS * 2)
      geometry.problem = shapeFaultPhrase('too-many-corners');
    if (!geometry.problem) geometry.parts = nestedRings(rings);
  } else if (shape.paths ?? shape.curvePaths) {
    geometry.lines++;
  } else if (shape.curveRings ?? shape.xmin) {
    fail();
  }
  return geometry;
}

/** Esri writes a date as milliseconds since 1970, and says so in the list of fields. */
function valuesReader({ fields }: Values): (attributes: unknown) => Values {
  const dates = itemsOf(fields)
    .map(membersOf)
    .filter(({ type }) => type === 'esriFieldTypeDate');
  const dateNames = new Set(dates.map(({ name }) => name));
  return (attributes) =>
    valuesFrom(
      Object.entries(membersOf(attributes)).map(([name, value]) => [
        name,
        dateNames.has(name) && typeof value === 'number'
          ? (new Date(value).toJSON() ?? value)
          : value,
      ]),
    );
}

export async function readEsriJson(
  sets: Values[],
  file: InputFile,
  contents: Contents,
): Promise<void> {
  for (const [place, set] of sets.entries()) {
    // Quantised coordinates are steps on a drawing grid, and too coarse to place a hazard.
    if (set.transform) throw unreadable('quantised');
    if (set.exceededTransferLimit === true) contents.ignore('unsent');
    const features = itemsOf(set.features).map(membersOf);
    const title = typeof set.name === 'string' ? set.name.slice(0, 100) : String(place + 1);
    const name = sets.length > 1 ? [file.name, title].filter(Boolean).join('/') : file.name;
    const layer = contents.addLayer(name, 'esri-json', {
      encoding: file.encoding,
      declared: declaredBy(set) ?? declaredBy(membersOf(features[0]?.geometry)),
    });
    const valuesOf = valuesReader(set);
    for (const [index, { attributes, geometry }] of features.entries()) {
      contents.add(layer, index + 1, valuesOf(attributes), geometryOf(geometry));
    }
  }
}
