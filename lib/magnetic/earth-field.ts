import geomagnetism from 'geomagnetism';
import { RADIANS_PER_DEGREE, type Position } from '@/lib/geo/position';
import type { RunFigures } from '@/lib/records/schemas/magnetic-run';
import type { Vector } from './dipole';
import { clamp } from './statistics';

type EarthField = RunFigures['earthField'];

/** The years of the World Magnetic Models that the library holds. Outside them it throws. */
const [FIRST, LAST] = [Date.UTC(2015, 0, 1), Date.UTC(2029, 10, 1)];

/** Outside the models' years the nearest day stands in: the field turns by about 0.1° a year. */
export function earthFieldAt(
  { lat, lon }: Position,
  date: Date,
): { field: EarthField; isOutsideModel: boolean } {
  const time = clamp(date.getTime(), FIRST, LAST);
  const { f, incl, decl } = geomagnetism.model(new Date(time)).point([lat, lon]);
  return {
    field: { nT: f, inclination: incl, declination: decl },
    isOutsideModel: time !== date.getTime(),
  };
}

/** Inclination counts downwards, and declination east of north. */
export function directionOf({ inclination, declination }: EarthField): Vector {
  const [dip, turn] = [inclination * RADIANS_PER_DEGREE, declination * RADIANS_PER_DEGREE];
  return {
    x: Math.cos(dip) * Math.sin(turn),
    y: Math.cos(dip) * Math.cos(turn),
    z: -Math.sin(dip),
  };
}
