// A magnetometer's log, simulated. It shares no physics with the fit, so each can check the other.
import geomagnetism from 'geomagnetism';
import { eastNorthM, movedBy } from '@/lib/geo/offset';
import { RADIANS_PER_DEGREE, type Position } from '@/lib/geo/position';
import type { Readings } from './readings';

/** East, north and up. */
export type Vector = [number, number, number];

export interface BuriedItem extends Position {
  /** Of its middle. A fence post has a negative depth. */
  depthM: number;
  momentAm2: number;
  /** Of its magnetism, as a unit vector. By default it is near the Earth's field's. */
  direction?: Vector;
  /** A long item is a level rod, magnetised along its length. */
  lengthM?: number;
  /** A heap is many pieces within this radius, each magnetised its own way. */
  heapRadiusM?: number;
}

/** Where the sensor truly was. It moves straight from one fix to the next. */
export interface PathFix extends Position {
  timeS: number;
  heightM: number;
}

const USUAL_TROUBLES = {
  noiseNt: 0.35,
  driftNt: 15,
  headingErrorNt: 3,
  geologyNt: 12,
  swingNt: 0.5,
  humNt: 1.2,
  spikesPerMinute: 1,
  dropoutsPerMinute: 0.25,
};

export interface Simulation {
  seed: number;
  path: PathFix[];
  items: BuriedItem[];
  /** Of the path's time 0. */
  date: Date;
  rateHz?: number;
  /** Each reading was taken this long before its row's time. */
  lagS?: number;
  troubles?: Partial<typeof USUAL_TROUBLES>;
}

export interface Simulated {
  readings: Readings;
  /** `peakNt` is the item's strongest trace in the log. */
  items: (BuriedItem & { peakNt: number })[];
}

const TURN = 2 * Math.PI;
/** Beyond this, a dipole of 10 A·m² adds about a tenth of a nanotesla. */
const FELT_WITHIN_M = 25;

/** Mulberry32: numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function anyDirection(random: () => number): Vector {
  const [up, angle] = [2 * random() - 1, TURN * random()];
  const level = Math.sqrt(1 - up * up);
  return [level * Math.sin(angle), level * Math.cos(angle), up];
}

export function fieldDirection(inclination: number, declination: number): Vector {
  const [dip, bearing] = [inclination * RADIANS_PER_DEGREE, declination * RADIANS_PER_DEGREE];
  return [Math.cos(dip) * Math.sin(bearing), Math.cos(dip) * Math.cos(bearing), -Math.sin(dip)];
}

/** What a total-field sensor sees of a dipole, at this offset from it. */
export function dipoleNt(x: number, y: number, z: number, moment: Vector, field: Vector): number {
  const squared = x * x + y * y + z * z;
  const alongMoment = x * moment[0] + y * moment[1] + z * moment[2];
  const alongField = x * field[0] + y * field[1] + z * field[2];
  const both = moment[0] * field[0] + moment[1] * field[1] + moment[2] * field[2];
  return (100 * ((3 * alongMoment * alongField) / squared - both)) / (squared * Math.sqrt(squared));
}

export function withLength([x, y, z]: Vector, length: number): Vector {
  const factor = length / Math.hypot(x, y, z);
  return [x * factor, y * factor, z * factor];
}

/** The dipoles that make up an item, placed from the ground above its middle. */
function piecesOf(
  { depthM, momentAm2, direction, lengthM, heapRadiusM }: BuriedItem,
  field: Vector,
  random: () => number,
): { at: Vector; moment: Vector }[] {
  if (lengthM) {
    const angle = TURN * random();
    const along: Vector = [Math.sin(angle), Math.cos(angle), 0];
    return Array.from({ length: 9 }, (_, piece) => {
      const [x, y] = withLength(along, ((piece - 4) / 9) * lengthM);
      return { at: [x, y, -depthM], moment: withLength(along, momentAm2 / 9) };
    });
  }
  if (heapRadiusM) {
    return Array.from({ length: 16 }, () => {
      const [x, y, z] = withLength(anyDirection(random), heapRadiusM);
      // Sixteen moments that point any way add up to about four of them.
      const moment = withLength(anyDirection(random), momentAm2 / 4);
      return { at: [x, y, -depthM * (1 + z / heapRadiusM / 2)], moment };
    });
  }
  const [x, y, z] = withLength(anyDirection(random), 1.5 * random());
  const moment = withLength(direction ?? [field[0] + x, field[1] + y, field[2] + z], momentAm2);
  return [{ at: [0, 0, -depthM], moment }];
}

/** Gives the sensor's place and heading at times that never go back. */
function follower(path: PathFix[], origin: Position): (timeS: number) => [...Vector, number] {
  const fixes = path.map((fix) => ({ ...fix, ...eastNorthM(origin, fix) }));
  let leg = 0;
  return (timeS) => {
    while (leg < fixes.length - 2 && (fixes[leg + 1]?.timeS ?? 0) <= timeS) leg++;
    const [from, to] = [fixes[leg], fixes[leg + 1]];
    if (!from || !to) throw new Error('A path needs two fixes.');
    const share = (timeS - from.timeS) / (to.timeS - from.timeS);
    const [east, north] = [to.eastM - from.eastM, to.northM - from.northM];
    const height = from.heightM + share * (to.heightM - from.heightM);
    return [
      from.eastM + share * east,
      from.northM + share * north,
      height,
      Math.atan2(east, north),
    ];
  };
}

/** Smooth ground or time: a sum of waves whose lengths lie between the two given. */
function swell(
  random: () => number,
  size: number,
  shortest: number,
  longest: number,
): (x: number, y: number) => number {
  const waves = Array.from({ length: 4 }, () => {
    const [turns, angle] = [TURN / (shortest + random() * (longest - shortest)), TURN * random()];
    return { x: turns * Math.cos(angle), y: turns * Math.sin(angle), phase: TURN * random() };
  });
  return (x, y) =>
    (size / 2) *
    waves.reduce((sum, wave) => sum + Math.sin(wave.x * x + wave.y * y + wave.phase), 0);
}

export function simulateReadings(simulation: Simulation): Simulated {
  const { seed, path, date, rateHz = 20, lagS = 0 } = simulation;
  const troubles = { ...USUAL_TROUBLES, ...simulation.troubles };
  const [origin, last] = [path[0], path.at(-1)];
  if (!origin || !last) throw new Error('A path needs two fixes.');
  const random = seededRandom(seed);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(TURN * random());
  const earth = geomagnetism
    .model(date, { allowOutOfBoundsModel: true })
    .point([origin.lat, origin.lon]);
  const field = fieldDirection(earth.incl, earth.decl);
  const geology = swell(random, troubles.geologyNt, 40, 150);
  const drift = swell(random, troubles.driftNt, 900, 4000);
  const [wanderEast, wanderNorth] = [swell(random, 0.04, 20, 90), swell(random, 0.04, 20, 90)];
  const [worstHeading, swingHz, humHz] = [TURN * random(), 0.5 + 0.3 * random(), 6 + 3 * random()];

  const length = Math.floor((last.timeS - origin.timeS) * rateHz) + 1;
  const list = (): Float64Array => new Float64Array(length);
  const [lat, lon, timeS, nT] = [list(), list(), list(), list()];
  const [east, north, up, heightM] = [list(), list(), list(), new Float32Array(length)];
  const [logged, sensed] = [follower(path, origin), follower(path, origin)];
  for (let row = 0; row < length; row++) {
    const now = (timeS[row] = origin.timeS + row / rateHz);
    const [x, y, z] = logged(now);
    const fix = movedBy(origin, x + wanderEast(now, 0), y + wanderNorth(now, 0));
    [lat[row], lon[row], heightM[row]] = [fix.lat, fix.lon, z + 0.01 * normal()];

    const [sensorX, sensorY, sensorZ, heading] = sensed(now - lagS);
    const swing = Math.sin(TURN * swingHz * now);
    east[row] = sensorX + 0.06 * troubles.swingNt * swing * Math.cos(heading);
    north[row] = sensorY - 0.06 * troubles.swingNt * swing * Math.sin(heading);
    up[row] = sensorZ;
    nT[row] =
      earth.f +
      geology(sensorX, sensorY) +
      drift(now, 0) +
      troubles.headingErrorNt * Math.cos(heading - worstHeading) +
      troubles.swingNt * swing +
      troubles.humNt * Math.sin(TURN * humHz * now) +
      troubles.noiseNt * normal();
  }

  const items = simulation.items.map((item) => {
    const { eastM, northM } = eastNorthM(origin, item);
    const pieces = piecesOf(item, field, random);
    let peakNt = 0;
    for (let row = 0; row < length; row++) {
      const x = (east[row] ?? 0) - eastM;
      const y = (north[row] ?? 0) - northM;
      if (x * x + y * y > FELT_WITHIN_M ** 2) continue;
      let sum = 0;
      for (const { at, moment } of pieces)
        sum += dipoleNt(x - at[0], y - at[1], (up[row] ?? 0) - at[2], moment, field);
      nT[row] = (nT[row] ?? 0) + sum;
      peakNt = Math.max(peakNt, Math.abs(sum));
    }
    return { ...item, peakNt };
  });

  for (let row = 0; row < length; row++) {
    if (random() * 60 * rateHz < troubles.spikesPerMinute)
      nT[row] = (nT[row] ?? 0) + (random() < 0.5 ? -1 : 1) * (60 + 500 * random());
    if (random() * 60 * rateHz < troubles.dropoutsPerMinute)
      nT.fill(NaN, row, row + Math.ceil((0.1 + 0.3 * random()) * rateHz));
  }
  return { readings: { probes: [{ lat, lon, timeS, heightM, nT }], rateHz, date }, items };
}

/** The first probe as a log. A dropout is written as 0, as instruments do. */
export function logCsv({ probes: [probe], date }: Readings): string {
  const rows = Array.from(probe?.timeS ?? [], (timeS, row) =>
    [
      new Date(Number(date) + Math.round(1000 * timeS)).toISOString(),
      probe?.lat[row]?.toFixed(8),
      probe?.lon[row]?.toFixed(8),
      probe?.heightM[row]?.toFixed(2),
      (probe?.nT[row] || 0).toFixed(2),
    ].join(),
  );
  return ['Time,Latitude,Longitude,Altitude AGL,TMI', ...rows, ''].join('\n');
}
