import proj4 from 'proj4';
import type { Position } from './position';
import { datums, listedSystems, WEB_MERCATOR, WGS84, type Datum } from './reference-systems';

export interface ReferenceSystem {
  code: string | null;
  name: string;
  projected: boolean;
  /** Set for Gauss-Krüger grids, whose tables usually call the northing X. */
  gaussKrugerEasting?: number;
  /** How far the shift from its datum to WGS 84 may be out. */
  shiftErrorM: number;
  /** East first. Numbers that are not on the grid give NaN. */
  toPosition(x: number, y: number): Position;
}

/** What proj4 keeps of a definition, beyond its published types. */
type Projection = InstanceType<typeof proj4.Proj> & {
  projName?: string;
  datumCode?: string;
  a?: number;
  x0?: number;
  to_meter?: number;
};

const KRASSOWSKY_RADIUS_M = 6_378_245;
const WGS84_RADIUS_M = 6_378_137;
const TRANSVERSE = /^(?:e?tmerc|utm|transverse.mercator|gauss.kruger)$/i;
const CONIC = /^(?:lcc|lambert.(?:conformal.conic|conic.conformal).*)$/i;

const DATUM_NAMES: [Datum, RegExp][] = [
  ['WGS 84', /^(?:wgs(?:19)?84|worldgeodeticsystem1984)(?:ensemble|g\d+)?$/],
  ['ETRS89', /^(?:etrs(?:19)?89|europeanterrestrialreferencesystem1989)/],
  ['SIRGAS', /^(?:magna|sirgas|marcogeocentrico|sistemadereferenciageocentrico)/],
  ['NAD83', /^(?:nad(?:19)?83|northamerican(?:datum)?1983)$/],
  ['UCS-2000', /^(?:ukraine|ucs|usk)2000$/],
  ['Pulkovo 1942', /^pulkovo(?:19)?42$/],
];

/** EPSG's figures. A shift that a file gives for itself comes with none, and is taken to be as poor as Pulkovo's. */
function shiftErrorM(datum: string): number {
  if (datum === datums['WGS 84']) return 0;
  if (datum === datums.NAD83) return 4;
  return datum === datums['UCS-2000'] || datum === datums.ETRS89 ? 1 : 4.5;
}

function fromProjection(
  projection: Projection,
  code: string | null,
  name: string,
  datum: string,
): ReferenceSystem {
  const converter = proj4(projection, new proj4.Proj(WGS84));
  const projected = projection.projName !== 'longlat';
  const transverse = TRANSVERSE.test(projection.projName ?? '');
  const { x0 = 0, to_meter: unitM = 1 } = projection;
  // Far off its grid a projection wraps round, and would give a believable wrong place.
  const onGrid = (x: number, y: number): boolean => {
    if (!projected) return Math.abs(x) <= 180 && Math.abs(y) <= 90;
    const [reachX, reachY] = transverse ? [1.5e6, 1.1e7] : [2.004e7, 2.004e7];
    return Math.abs(x * unitM - x0) <= reachX && Math.abs(y * unitM) <= reachY;
  };
  return {
    code,
    name,
    projected,
    shiftErrorM: shiftErrorM(datum),
    gaussKrugerEasting: transverse && projection.a === KRASSOWSKY_RADIUS_M ? x0 : undefined,
    toPosition(x, y) {
      const [lon = NaN, lat = NaN] = onGrid(x, y) ? converter.forward([x, y]) : [];
      return { lat, lon };
    },
  };
}

/** Degrees pass through untouched, so that a position comes back to the last digit. */
export const wgs84: ReferenceSystem = {
  code: WGS84,
  name: 'WGS 84',
  projected: false,
  shiftErrorM: 0,
  toPosition: (lon, lat) => ({ lat, lon }),
};

const built = new Map([[WGS84, wgs84]]);

/** The system with this EPSG code, or `null` if it is not one that we can shift to WGS 84. */
export function systemByCode(code: string): ReferenceSystem | null {
  const known = built.get(code);
  if (known) return known;
  const listed = listedSystems.find((system) => system.code === code);
  if (!listed) return null;
  const system = fromProjection(
    new proj4.Proj(listed.definition),
    code,
    listed.name,
    datums[listed.datum],
  );
  built.set(code, system);
  return system;
}

export function prjName(wkt: string): string {
  return (/"([^"]+)"/.exec(wkt)?.[1] ?? wkt).replaceAll('_', ' ').slice(0, 100);
}

function datumOf(wkt: string, radiusM?: number): string | null {
  const written = /(?:\bDATUM|ENSEMBLE)\s*\[\s*"(?:D_)?([^"]*)"/i.exec(wkt)?.[1] ?? '';
  const name = written.toLowerCase().replace(/[^a-z\d]/g, '');
  const [known] = DATUM_NAMES.find(([, pattern]) => pattern.test(name)) ?? [];
  if (known) {
    const expectedM = datums[known].includes('krass') ? KRASSOWSKY_RADIUS_M : WGS84_RADIUS_M;
    return radiusM === expectedM ? datums[known] : null;
  }
  const shift = /TOWGS84\s*\[([-+\d.,\s]+)\]/i.exec(wkt)?.[1]?.replace(/[\s+]/g, '');
  const [, a, rf] = /SPHEROID\s*\[\s*"[^"]*"\s*,\s*([\d.]+)\s*,\s*([\d.]+)/i.exec(wkt) ?? [];
  // A shift of all zeros is what software writes when it does not know the true one.
  return shift && a && /[1-9]/.test(shift) ? `+a=${a} +rf=${rf} +towgs84=${shift}` : null;
}

/**
 * The system of a Shapefile's .prj, or `null` if we cannot shift it. Such a file names its datum
 * but seldom gives the shift, and proj4 alone would then leave it out: 120 m in Ukraine.
 */
export function systemFromPrj(wkt: string): ReferenceSystem | null {
  if (wkt.length > 20_000) return null;
  if (/WGS.?(?:19)?84.{1,3}(?:Pseudo|Web).Mercator/i.test(prjName(wkt)))
    return systemByCode(WEB_MERCATOR);
  try {
    const projection: Projection = new proj4.Proj(wkt);
    const { projName = '' } = projection;
    const datum = datumOf(wkt, projection.a);
    const unusualAngles =
      /PRIMEM\s*\[\s*"[^"]*"\s*,\s*-?[0.]*[1-9]|UNIT\s*\[\s*"(?:grad|gon|radian)/i.test(wkt);
    const checked = projName === 'longlat' || TRANSVERSE.test(projName) || CONIC.test(projName);
    if (!datum || unusualAngles || !checked) return null;
    if (projName === 'longlat' && datum === datums['WGS 84']) return wgs84;

    const shifted: Projection = new proj4.Proj(`+proj=longlat ${datum}`);
    Object.assign(projection, { datum: shifted.datum, datumCode: shifted.datumCode });
    return fromProjection(projection, null, prjName(wkt), datum);
  } catch {
    return null;
  }
}
