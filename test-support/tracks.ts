import { movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { shapeFromCorners } from '@/lib/geo/shape';
import type { Fixes } from '@/lib/records/flight-vocabulary';

/** Metres east and north of an origin, then seconds and the height above ground. */
export type Step = [eastM: number, northM: number, timeS?: number, heightM?: number];

const START_MS = Date.parse('2026-05-11T08:00:00Z');

/** Fixes are a second apart unless their times are given. */
export function fixesOf(origin: Position, steps: Step[], lineStarts: number[] = []): Fixes {
  const positions = steps.map(([east, north]) => movedBy(origin, east, north));
  return {
    lat: Float64Array.from(positions, ({ lat }) => lat),
    lon: Float64Array.from(positions, ({ lon }) => lon),
    timeS: Float64Array.from(steps, ([, , timeS], index) => timeS ?? index),
    heightM: Float64Array.from(steps, ([, , , heightM]) => heightM ?? NaN),
    lineStarts,
  };
}

/** The same as a drone's log. It has a column of heights if its first fix has one. */
export function logOf(origin: Position, steps: Step[]) {
  const hasHeight = steps[0]?.[3] !== undefined;
  const rows = steps.map(([east, north, timeS, heightM], index) => {
    const { lat, lon } = movedBy(origin, east, north);
    const time = new Date(START_MS + (timeS ?? index) * 1000).toISOString();
    return `${time},${lat.toFixed(9)},${lon.toFixed(9)}${hasHeight ? `,${heightM}` : ''}\n`;
  });
  return `time,lat,lon${hasHeight ? ',height_agl_m' : ''}\n${rows.join('')}`;
}

export function rectangle(
  origin: Position,
  west: number,
  south: number,
  east: number,
  north: number,
) {
  return shapeFromCorners([
    movedBy(origin, west, south),
    movedBy(origin, east, south),
    movedBy(origin, east, north),
    movedBy(origin, west, north),
  ]);
}

/** Numbers from 0 to 1 that are the same for the same seed. */
export function seeded(seed: number) {
  let state = seed + 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/**
 * Eastward and westward lines at the given northings, from 5 m before 0 to 5 m past `lengthM`, with
 * a fix every 3 m. The drone strays from its line by up to about `wobbleM`.
 */
export function mown(lengthM: number, northings: number[], wobbleM = 0): Step[] {
  const random = seeded(northings.length);
  const count = Math.ceil((lengthM + 10) / 3);
  let stray = 0;
  return northings.flatMap((north, line) =>
    Array.from({ length: count + 1 }, (_, index): Step => {
      stray = 0.7 * stray + (random() - 0.5) * wobbleM;
      return [-5 + ((line % 2 ? count - index : index) * (lengthM + 10)) / count, north + stray];
    }),
  );
}

/** `count` northings, `spacingM` apart, of which the first lies half a spacing from 0. */
export function spaced(count: number, spacingM: number) {
  return Array.from({ length: count }, (_, index) => (index + 0.5) * spacingM);
}

export const wiggles = ['smooth', 'noisy', 'zigzag', 'hovering'] as const;

/**
 * A walk at 1 m/s with 10 fixes a second, in lines of 100 m. A noisy one scatters by 0.2 m, a zigzag
 * swings 1 m to each side, and a hovering one scatters round a single spot.
 */
export function walked(wiggle: (typeof wiggles)[number], fixes: number, spacingM: number): Step[] {
  const random = seeded(fixes);
  const noise = () => 0.2 * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const [lineFixes, turnFixes] = [1000, Math.ceil(spacingM * 10)];
  return Array.from({ length: fixes }, (_, fix): Step => {
    const [line, step] = [Math.floor(fix / (lineFixes + turnFixes)), fix % (lineFixes + turnFixes)];
    const along = Math.min(step, lineFixes) / 10;
    const east = line % 2 ? 100 - along : along;
    const north = (line + 0.5 + Math.max(0, step - lineFixes) / turnFixes) * spacingM;
    if (wiggle === 'hovering') return [50 + noise(), spacingM + noise(), fix / 10];
    if (wiggle === 'noisy') return [east + noise(), north + noise(), fix / 10];
    return [east, north + (wiggle === 'zigzag' ? (fix % 2 ? 1 : -1) : 0), fix / 10];
  });
}
