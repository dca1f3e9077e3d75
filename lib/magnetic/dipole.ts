/** East, north and up. */
export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** Its place in the survey's metres, and its moment in A·m². */
export interface Dipole extends Vector {
  moment: Vector;
}

/** The field of 1 A·m² at 1 m, across its axis: µ₀/4π in nT. */
export const NT_PER_AM2 = 100;

/** What a total-field sensor sees of a dipole: the part of its field along `along`, the Earth's. */
export function dipoleNt(dipole: Dipole, along: Vector, x: number, y: number, z: number): number {
  const m = dipole.moment;
  const rx = x - dipole.x;
  const ry = y - dipole.y;
  const rz = z - dipole.z;
  const inverse = 1 / (rx * rx + ry * ry + rz * rz);
  const mr = m.x * rx + m.y * ry + m.z * rz;
  const ar = along.x * rx + along.y * ry + along.z * rz;
  const ma = m.x * along.x + m.y * along.y + m.z * along.z;
  return NT_PER_AM2 * (3 * mr * ar * inverse - ma) * inverse * Math.sqrt(inverse);
}

export function momentAm2({ moment }: Dipole): number {
  return Math.hypot(moment.x, moment.y, moment.z);
}
