// A dipole's field is linear in its moment. So for any places the best moments follow from a small
// linear system, and only the places are searched for: variable projection.
import { NT_PER_AM2, type Dipole, type Vector } from './dipole';
import { clamp, dot, solve } from './statistics';
import type { Window } from './window';

const MOST_STEPS = 15;
const SETTLED_M = 0.01;
/**
 * The price of a dipole's whole field, beside the misfit. It keeps a huge moment from hiding in the
 * background, or from cancelling another in the same place.
 */
const RIDGE = 1e-3;
/** Keeps the field finite at a sample that a trial dipole happens to touch. */
const SOFTENING_M2 = 1e-4;

export interface Limits {
  lowestZ: number;
  highestZ: number;
  /** How far a dipole may move sideways from its start. */
  reachM: number;
}

export interface Fit {
  dipoles: Dipole[];
  /** The weighted sum of squares that is left. */
  misfit: number;
}

/** Lists that every fit reuses: three for each dipole's moment, then three for each one's place. */
const columns: Float64Array[] = [];
/** For each dipole, the price of a unit moment. */
const prices: number[] = [];

function column(index: number, length: number): Float64Array {
  const known = columns[index];
  return known && known.length >= length ? known : (columns[index] = new Float64Array(2 * length));
}

/** The fields of a unit moment to the east, to the north and upwards. */
function fillMomentColumns(window: Window, along: Vector, place: Vector, first: number): void {
  const { x, y, z, weight, count } = window;
  const east = column(first, count);
  const north = column(first + 1, count);
  const up = column(first + 2, count);
  for (let k = 0; k < count; k++) {
    const rx = (x[k] ?? 0) - place.x;
    const ry = (y[k] ?? 0) - place.y;
    const rz = (z[k] ?? 0) - place.z;
    const inverse = 1 / (rx * rx + ry * ry + rz * rz + SOFTENING_M2);
    const scale = NT_PER_AM2 * (weight[k] ?? 0) * inverse * Math.sqrt(inverse);
    const radial = 3 * (along.x * rx + along.y * ry + along.z * rz) * inverse;
    east[k] = scale * (radial * rx - along.x);
    north[k] = scale * (radial * ry - along.y);
    up[k] = scale * (radial * rz - along.z);
  }
  prices[first / 3] =
    (RIDGE * (dot(east, east, count) + dot(north, north, count) + dot(up, up, count))) / 3;
  for (let i = first; i < first + 3; i++) window.flatten(column(i, count));
}

/** How the field changes as the dipole moves to the east, to the north and upwards. */
function fillPlaceColumns(window: Window, along: Vector, dipole: Dipole, first: number): void {
  const { x, y, z, weight, count } = window;
  const east = column(first, count);
  const north = column(first + 1, count);
  const up = column(first + 2, count);
  const m = dipole.moment;
  const ma = m.x * along.x + m.y * along.y + m.z * along.z;
  for (let k = 0; k < count; k++) {
    const rx = (x[k] ?? 0) - dipole.x;
    const ry = (y[k] ?? 0) - dipole.y;
    const rz = (z[k] ?? 0) - dipole.z;
    const inverse = 1 / (rx * rx + ry * ry + rz * rz + SOFTENING_M2);
    const scale = -3 * NT_PER_AM2 * (weight[k] ?? 0) * inverse * inverse * Math.sqrt(inverse);
    const mr = m.x * rx + m.y * ry + m.z * rz;
    const ar = along.x * rx + along.y * ry + along.z * rz;
    const radial = ma - 5 * mr * ar * inverse;
    east[k] = scale * (m.x * ar + along.x * mr + radial * rx);
    north[k] = scale * (m.y * ar + along.y * mr + radial * ry);
    up[k] = scale * (m.z * ar + along.z * mr + radial * rz);
  }
  for (let i = first; i < first + 3; i++) window.flatten(column(i, count));
}

function normalEquations(
  { count, data }: Window,
  size: number,
  dipoles: number,
): { matrix: number[]; right: number[] } {
  const matrix = new Array<number>(size * size).fill(0);
  const right = [];
  for (let i = 0; i < size; i++) {
    const values = column(i, count);
    for (let j = 0; j < i; j++) matrix[i * size + j] = dot(values, column(j, count), count);
    matrix[i * size + i] =
      dot(values, values, count) + (i < 3 * dipoles ? (prices[Math.floor(i / 3)] ?? 0) : 0);
    right.push(dot(values, data, count));
  }
  return { matrix, right };
}

/** The best dipoles at exactly these places. */
function fitMoments(window: Window, along: Vector, places: Vector[]): Fit {
  places.forEach((place, i) => fillMomentColumns(window, along, place, 3 * i));
  const { matrix, right } = normalEquations(window, 3 * places.length, places.length);
  const moments = solve(matrix, right);
  const explained = moments.reduce((sum, moment, i) => sum + moment * (right[i] ?? 0), 0);
  return {
    dipoles: places.map(({ x, y, z }, i) => ({
      x,
      y,
      z,
      moment: { x: moments[3 * i] ?? 0, y: moments[3 * i + 1] ?? 0, z: moments[3 * i + 2] ?? 0 },
    })),
    misfit: Math.max(0, dot(window.data, window.data, window.count) - explained),
  };
}

/** Moves dipoles from their starts to where they explain the window best, by Levenberg and Marquardt. */
export function fitDipoles(
  window: Window,
  along: Vector,
  starts: Vector[],
  { lowestZ, highestZ, reachM }: Limits,
  mostSteps = MOST_STEPS,
): Fit {
  const [half, size] = [3 * starts.length, 6 * starts.length];
  let best = fitMoments(window, along, starts);
  let damping = 1e-3;
  for (let steps = 0; steps < mostSteps;) {
    best.dipoles.forEach((dipole, i) => fillPlaceColumns(window, along, dipole, half + 3 * i));
    const { matrix, right } = normalEquations(window, size, starts.length);
    for (; steps++ < mostSteps; damping *= 8) {
      const damped = matrix.slice();
      for (let i = half; i < size; i++)
        damped[i * size + i] = (1 + damping) * (matrix[i * size + i] ?? 0);
      const step = solve(damped, right).slice(half);
      let movedM = 0;
      const places = best.dipoles.map((from, i) => {
        const start = starts[i] ?? from;
        const [dx = 0, dy = 0, dz = 0] = step.slice(3 * i);
        const share = Math.min(1, reachM / 3 / Math.sqrt(dx * dx + dy * dy + dz * dz));
        const x = clamp(from.x + share * dx, start.x - reachM, start.x + reachM);
        const y = clamp(from.y + share * dy, start.y - reachM, start.y + reachM);
        const z = clamp(from.z + share * dz, lowestZ, highestZ);
        movedM = Math.max(movedM, Math.abs(x - from.x), Math.abs(y - from.y), Math.abs(z - from.z));
        return { x, y, z };
      });
      if (!(movedM > SETTLED_M)) return best;
      const tried = fitMoments(window, along, places);
      if (!(tried.misfit < best.misfit)) continue;
      if (tried.misfit > 0.998 * best.misfit) return tried;
      best = tried;
      damping /= 4;
      break;
    }
  }
  return best;
}

/** The standard error of a dipole's place on the map, if the window's weights are true. */
export function placeErrorM(window: Window, along: Vector, dipole: Dipole): number {
  fillMomentColumns(window, along, dipole, 0);
  fillPlaceColumns(window, along, dipole, 3);
  const { matrix } = normalEquations(window, 6, 1);
  const east = solve(matrix, [0, 0, 0, 1, 0, 0])[3] ?? 0;
  const north = solve(matrix, [0, 0, 0, 0, 1, 0])[4] ?? 0;
  return Math.sqrt(east + north);
}

/** Five, so that some lie on each side of any line. */
export function placesAround({ x, y, z }: Vector, radiusM: number): Vector[] {
  return [0, 1, 2, 3, 4].map((fifth) => {
    const turn = 0.3 + (2 * Math.PI * fifth) / 5;
    return { x: x + radiusM * Math.cos(turn), y: y + radiusM * Math.sin(turn), z };
  });
}

/** One dipole for the anomaly under `sensor`. Its peak is not over it, so the places around are tried. */
export function fitNear(
  window: Window,
  along: Vector,
  sensor: Vector,
  belowM: number,
  limits: Limits,
  mostSteps = MOST_STEPS,
): Fit {
  const z = clamp(sensor.z - belowM, limits.lowestZ, limits.highestZ);
  const tries = placesAround({ ...sensor, z }, 0.4 * belowM).map((place) =>
    fitMoments(window, along, [place]),
  );
  const { dipoles } = tries.reduce((a, b) => (b.misfit < a.misfit ? b : a));
  return fitDipoles(window, along, dipoles, limits, mostSteps);
}
