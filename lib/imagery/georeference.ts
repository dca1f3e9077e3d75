import { AppError } from '@/lib/errors/app-error';
import { eastNorthM } from '@/lib/geo/offset';
import { boxAround, isOnEarth, type Box, type Position } from '@/lib/geo/position';
import { epsgCode, listedSystems } from '@/lib/geo/reference-systems';
import { systemByCode, systemFromPrj, type ReferenceSystem } from '@/lib/geo/reproject';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';
import { numbersOf, openTiff, unreadable, type ByteSource, type TiffImage } from './tiff';

/** What a GeoTIFF's header says. It is stored as JSON. */
export interface Raster {
  kind: 'colour' | 'band';
  width: number;
  height: number;
  /** The longer side of a pixel on the ground. */
  pixelM: number;
  /** As `EPSG:n`, or the name of a grid that the file defines for itself. */
  crs: string;
  /** The definition of such a grid. */
  wkt?: string;
  /** From a column and row, counted from the top left corner of the image, to the reference system, in GDAL's order. */
  transform: [number, number, number, number, number, number];
  /** What the shift to WGS 84 may add to a position's error. */
  positionErrorM: number | null;
  bounds: Box;
}

type GeoKeys = Record<string, unknown>;

const USER_DEFINED = 32767;
const PIXEL_IS_POINT = 2;
const UNITS_M: Record<number, number> = { 9001: 1, 9002: 0.3048, 9003: 1200 / 3937 };
/** No flight is this wide. An image that is has the wrong system, or crosses the antimeridian. */
const MOST_DEGREES = 5;

function geoKeysOf({ tags }: TiffImage): GeoKeys {
  try {
    return tags.parseGeoKeyDirectory() ?? {};
  } catch {
    return {};
  }
}

function transformOf({ tags }: TiffImage, keys: GeoKeys): Raster['transform'] | null {
  const matrix = numbersOf(tags, 'ModelTransformation');
  const [tie, scale] = [numbersOf(tags, 'ModelTiepoint'), numbersOf(tags, 'ModelPixelScale')];
  let terms: (number | undefined)[];
  if (tie.length >= 6 && scale[0] && scale[1]) {
    const [column = 0, row = 0, , x = 0, y = 0] = Array.prototype.slice.call(tie, 0, 6) as number[];
    terms = [x - column * scale[0], scale[0], 0, y + row * scale[1], 0, -scale[1]];
  } else if (matrix.length === 16) terms = [3, 0, 1, 7, 4, 5].map((at) => matrix[at]);
  else return null;
  const [x = 0, a = 0, b = 0, y = 0, c = 0, d = 0] = terms;
  const back = keys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 0.5 : 0;
  return [x - back * (a + b), a, b, y - back * (c + d), c, d];
}

/** A grid that the keys spell out, on a datum that we know, as a Shapefile's .prj would give it. */
function wktOf(keys: GeoKeys): string | undefined {
  const cited = [keys.PCSCitationGeoKey, keys.GTCitationGeoKey].join('|');
  const esri = /ESRI PE String = ([^|]+)/.exec(cited)?.[1];
  if (esri) return esri;
  const geographic = keys.GeographicTypeGeoKey === USER_DEFINED ? 0 : keys.GeographicTypeGeoKey;
  // EPSG numbers a datum 2000 above its system of degrees.
  const code = `EPSG:${geographic || Number(keys.GeogGeodeticDatumGeoKey) - 2000}`;
  const base = listedSystems.find((system) => system.code === code);
  const unitM = UNITS_M[Number(keys.ProjLinearUnitsGeoKey ?? 9001)];
  if (!base || !unitM) return undefined;

  const key = (...names: string[]): unknown =>
    names.map((name) => keys[`Proj${name}GeoKey`]).find((value) => value !== undefined);
  const utm = /^16([01])(0[1-9]|[1-5]\d|60)$/.exec(String(keys.ProjectionGeoKey));
  const methods: Record<number, string> = {
    1: 'Transverse_Mercator',
    8: 'Lambert_Conformal_Conic',
  };
  const method = methods[utm ? 1 : Number(keys.ProjCoordTransGeoKey)];
  if (!method) return undefined;
  const parameters = Object.entries({
    latitude_of_origin: utm ? 0 : key('NatOriginLat', 'FalseOriginLat'),
    central_meridian: utm ? Number(utm[2]) * 6 - 183 : key('NatOriginLong', 'FalseOriginLong'),
    standard_parallel_1: key('StdParallel1'),
    standard_parallel_2: key('StdParallel2'),
    scale_factor: utm ? 0.9996 : key('ScaleAtNatOrigin'),
    false_easting: utm ? 5e5 / unitM : key('FalseEasting', 'FalseOriginEasting'),
    false_northing: utm
      ? (Number(utm[1]) * 1e7) / unitM
      : key('FalseNorthing', 'FalseOriginNorthing'),
  }).flatMap(([name, value]) => (typeof value === 'number' ? `PARAMETER["${name}",${value}]` : []));
  const spheroid = base.definition.includes('krass') ? '6378245,298.3' : '6378137,298.257223563';
  const datum = `DATUM["${base.datum}",SPHEROID["s",${spheroid}]]`;
  const degrees = `GEOGCS["g",${datum},PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]`;
  const grid = `PROJECTION["${method}"],${parameters.join()},UNIT["unit",${unitM}]`;
  return `PROJCS["${base.datum} / ${method}",${degrees},${grid}]`;
}

function systemOf({ crs, wkt }: Pick<Raster, 'crs' | 'wkt'>): ReferenceSystem | null {
  return wkt ? systemFromPrj(wkt) : systemByCode(crs);
}

/** The file's own system if we know it, and else the one that the sender names. */
function chooseSystem(keys: GeoKeys, named: string | undefined): Pick<Raster, 'crs' | 'wkt'> {
  const isProjected = keys.GTModelTypeGeoKey === 1 || keys.ProjectedCSTypeGeoKey !== undefined;
  const code = Number(isProjected ? keys.ProjectedCSTypeGeoKey : keys.GeographicTypeGeoKey);
  const own = code > 0 && code !== USER_DEFINED ? epsgCode(String(code)) : null;
  const isInMetres = !isProjected || (keys.ProjLinearUnitsGeoKey ?? 9001) === 9001;
  if (own && isInMetres && systemByCode(own)) return { crs: own };
  const wkt = wktOf(keys);
  const defined = wkt ? systemFromPrj(wkt) : null;
  if (defined?.code) return { crs: defined.code };
  if (defined) return { crs: defined.name, wkt };

  const crs = named ? epsgCode(named) : own;
  if (named && crs && systemByCode(crs)) return { crs };
  const key = crs ? 'imagery.unknownSystem' : 'imagery.noSystem';
  throw new AppError('crs-needed', { key, values: { crs: crs?.slice(0, 100) ?? '' } });
}

/** Gives the position of a column and row, counted from the image's top left corner. */
export function pixelPlacer(
  raster: Pick<Raster, 'crs' | 'wkt' | 'transform'>,
): (column: number, row: number) => Position {
  const system = systemOf(raster);
  if (!system) throw new AppError('crs-needed');
  const [x, a, b, y, c, d] = raster.transform;
  return (column, row) => system.toPosition(x + a * column + b * row, y + c * column + d * row);
}

/** The reverse of `pixelPlacer`, for positions on or near the image. */
export function pixelFinder(raster: Raster): (position: Position) => [number, number] {
  const place = pixelPlacer(raster);
  const middle = [raster.width / 2, raster.height / 2] as const;
  const centre = place(...middle);
  const [right, below] = [place(middle[0] + 1, middle[1]), place(middle[0], middle[1] + 1)];
  const [a, b] = [right.lon - centre.lon, below.lon - centre.lon];
  const [c, d] = [right.lat - centre.lat, below.lat - centre.lat];
  return ({ lat, lon }) => {
    let [column, row] = middle;
    // The grid is nearly flat, so each step leaves a tiny share of the error.
    for (let step = 0, moved = Infinity; step < 12 && moved > 0.01; step++) {
      const reached = step === 0 ? centre : place(column, row);
      const [east, north] = [lon - reached.lon, lat - reached.lat];
      const across = (d * east - b * north) / (a * d - b * c);
      const down = (a * north - c * east) / (a * d - b * c);
      [column, row, moved] = [column + across, row + down, Math.hypot(across, down)];
    }
    return [column, row];
  };
}

/** Reads the header alone, and refuses with the cause what could not be prepared. `crs` answers `crs-needed`. */
export async function inspectGeoTiff(
  source: ByteSource,
  mission: MissionArea,
  options: { crs?: string },
): Promise<Raster> {
  const { kind, image } = await openTiff(source);
  const [{ width, height }, keys] = [image, geoKeysOf(image)];
  const transform = transformOf(image, keys);
  if (!transform)
    throw new AppError('crs-needed', { key: 'imagery.notPlaced', details: { isPlaced: false } });
  const system = chooseSystem(keys, options.crs);
  const place = pixelPlacer({ ...system, transform });

  const shares = [0, 0.25, 0.5, 0.75, 1];
  const spread = shares.flatMap((x) => shares.map((y) => place(x * width, y * height)));
  const bounds = boxAround(spread);
  const { south, west, north, east } = bounds;
  const centre = place(width / 2, height / 2);
  const right = eastNorthM(centre, place(width / 2 + 1, height / 2));
  const below = eastNorthM(centre, place(width / 2, height / 2 + 1));
  const pixelM2 = Math.abs(right.eastM * below.northM - right.northM * below.eastM);
  if (!spread.every(isOnEarth) || !(pixelM2 > 1e-9))
    throw unreadable('imagery.offGrid', { crs: system.crs });

  const nearest = {
    lat: Math.min(north, Math.max(south, mission.lat)),
    lon: Math.min(east, Math.max(west, mission.lon)),
  };
  const outside = outsideMission(mission)(nearest);
  if (outside) throw new AppError('invalid', { key: 'imagery.outside', values: outside.values });
  if (Math.max(north - south, east - west) > MOST_DEGREES)
    throw unreadable('imagery.offGrid', { crs: system.crs });

  const sidesM = [right, below].map(({ eastM, northM }) => Math.hypot(eastM, northM));
  return {
    ...{ kind, width, height, ...system, transform, bounds },
    // Three figures, so that a grid's own scale does not push a 5 cm pixel past 5 cm.
    pixelM: Number(Math.max(...sidesM).toPrecision(3)),
    positionErrorM: systemOf(system)?.shiftErrorM || null,
  };
}
