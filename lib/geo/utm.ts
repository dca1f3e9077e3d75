import { isOnEarth, RADIANS_PER_DEGREE, type Position } from './position';

const BANDS = 'CDEFGHJKLMNPQRSTUVWX';

// Krüger's series for WGS 84, good to a millimetre. It keeps proj4 out of the browser.
const N = 1 / (2 * 298.257223563 - 1);
const SCALED_RADIUS_M = ((0.9996 * 6_378_137) / (1 + N)) * (1 + N ** 2 / 4 + N ** 4 / 64);
const BETA = [
  N / 2 - (2 * N ** 2) / 3 + (37 * N ** 3) / 96,
  N ** 2 / 48 + N ** 3 / 15,
  (17 * N ** 3) / 480,
];
const DELTA = [
  2 * N - (2 * N ** 2) / 3 - 2 * N ** 3,
  (7 * N ** 2) / 3 - (8 * N ** 3) / 5,
  (56 * N ** 3) / 15,
];

export interface UtmReference {
  zone: number;
  /** A latitude band, or N or S for the hemisphere. Empty when only the zone's number is given. */
  letter: string;
  easting: number;
  northing: number;
}

function unproject({ zone, easting, northing }: UtmReference, south: boolean): Position {
  const xi = (northing - (south ? 10_000_000 : 0)) / SCALED_RADIUS_M;
  const eta = (easting - 500_000) / SCALED_RADIUS_M;
  let [xiPrime, etaPrime] = [xi, eta];
  BETA.forEach((beta, index) => {
    const order = 2 * (index + 1);
    xiPrime -= beta * Math.sin(order * xi) * Math.cosh(order * eta);
    etaPrime -= beta * Math.cos(order * xi) * Math.sinh(order * eta);
  });
  const chi = Math.asin(Math.sin(xiPrime) / Math.cosh(etaPrime));
  const lat = DELTA.reduce(
    (sum, delta, index) => sum + delta * Math.sin(2 * (index + 1) * chi),
    chi,
  );
  const lon =
    zone * 6 - 183 + Math.atan2(Math.sinh(etaPrime), Math.cos(xiPrime)) / RADIANS_PER_DEGREE;
  return {
    lat: lat / RADIANS_PER_DEGREE,
    lon: Math.abs(lon) > 180 ? lon - Math.sign(lon) * 360 : lon,
  };
}

/** With a little slack, because a grid square can straddle two bands. */
export function isInBand(lat: number, letter: string): boolean {
  const index = BANDS.indexOf(letter);
  const south = index * 8 - 80;
  return index >= 0 && lat >= south - 0.05 && lat <= south + (letter === 'X' ? 12 : 8) + 0.05;
}

/**
 * S is both a northern band and the southern hemisphere. Where the northing fits both, or there is
 * no letter, the hemisphere of `near` decides.
 */
export function utmToPosition(reference: UtmReference, near?: Position): Position | null {
  const { zone, letter, easting, northing } = reference;
  const onGrid = easting > 0 && easting < 1_000_000 && northing >= 0 && northing <= 10_000_000;
  if (!onGrid || !Number.isInteger(zone) || zone < 1 || zone > 60) return null;
  if (letter === '' && !near) return null;

  const nearSouth = near !== undefined && near.lat < 0;
  let south = letter === '' ? nearSouth : letter < 'N';
  if (letter === 'S') south = nearSouth || !isInBand(unproject(reference, false).lat, 'S');
  const position = unproject(reference, south);
  const fitsLetter = ['', 'N', 'S'].includes(letter) || isInBand(position.lat, letter);
  return fitsLetter && isOnEarth(position) && Math.abs(position.lat) < 85 ? position : null;
}
