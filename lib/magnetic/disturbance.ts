import type { Patch } from '@/lib/analysis/coverage/line';
import { merged } from '@/lib/analysis/coverage/overlay';
import { movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { closedRing, rewound, shapeFromParts, type Shape } from '@/lib/geo/shape';
import { apartM, pointOf, type Point } from './nearby';
import { DEFAULT_THRESHOLD_NT, LOWEST_THRESHOLD_NT, type Picked } from './pick';
import { MODEL_ERROR } from './sources';

/** An anomaly is found for sure if its peak is this many times the noise. */
const PEAK_OVER_NOISE = 4;
/** Stands for "any threshold". JSON has no infinity. */
const HIDES_ALL_NT = 1e9;
/** An outline of more strips than this is drawn with larger cells. */
const MOST_STRIPS = 1500;

type Cell = [column: number, row: number, hidesNt: number];

/** Where the ground is disturbed, and how noisy the rest is. It is stored as JSON. */
export interface Disturbance {
  /** Too disturbed to search at any threshold. */
  disturbed: Shape | null;
  /** Each square that could hide a listed pick, with the strongest that it could hide. */
  hiding?: { origin: Position; cellM: number; cells: Cell[] };
}

/** Runs of cells along a row, as their first column, their last, and the row. */
function stripsOf(cells: Cell[], size: number): [number, number, number][] {
  const sorted = cells
    .map(([column, row]) => [Math.floor(column / size), Math.floor(row / size)] as const)
    .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  const strips: [number, number, number][] = [];
  for (const [column, row] of sorted) {
    const last = strips.at(-1);
    if (last?.[2] === row && column <= last[1] + 1) last[1] = column;
    else strips.push([column, column, row]);
  }
  return strips;
}

function outlineOf(origin: Position, cellM: number, cells: Cell[]): Shape | null {
  if (cells.length === 0) return null;
  let [size, strips] = [1, stripsOf(cells, 1)];
  while (strips.length > MOST_STRIPS) strips = stripsOf(cells, (size *= 2));
  const sideM = size * cellM;
  const boxes = strips.map(([first, last, row]): Patch => {
    const [west, east, south, north] = [
      first * sideM,
      (last + 1) * sideM,
      row * sideM,
      (row + 1) * sideM,
    ];
    return [
      [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south],
      ],
    ];
  });
  // The margin joins cells that meet only at a corner, whose rings would touch.
  const parts = merged(boxes, 0.05).map((rings) =>
    rings.map((ring) => closedRing(ring.map(([x, y]) => movedBy(origin, x, y)))),
  );
  return rewound(shapeFromParts(parts));
}

/** The ground that cannot be said to have been searched at this threshold. */
export function unsearchedGround(
  { disturbed, hiding }: Disturbance,
  thresholdNt: number,
): Shape | null {
  if (!hiding) return disturbed;
  const cells = hiding.cells.filter(([, , hidesNt]) => hidesNt > thresholdNt);
  return outlineOf(hiding.origin, hiding.cellM, cells);
}

/** At each sample, the envelope of sources that crowd together and are no clean dipoles: a fence or a heap. */
function clutterOf({ sources, doubtful }: Picked): Float64Array {
  const clutter = new Float64Array(sources.envelope.length);
  for (const source of doubtful) {
    if (sources.near(source.dipole, Math.max(4, 3 * source.belowM)).length < 3) continue;
    sources.forEachReached(
      source,
      (i, _, envelopeNt) => (clutter[i] = (clutter[i] ?? 0) + envelopeNt),
    );
  }
  return clutter;
}

export function findDisturbance(
  picked: Picked,
  dropouts: Point[],
): { disturbance: Disturbance; isDisturbed: boolean; isNoisy: boolean } {
  const { left, noise, survey, search } = picked.sources;
  const reachM = survey.swathM / 2;
  const cellM = Math.max(1, reachM / 2);
  const byKey = new Map<number, Cell>();
  const mark = (
    point: Point,
    radiusM: number,
    hidesNt: number,
    counts?: (centre: Point) => boolean,
  ): void => {
    for (
      let row = Math.floor((point.y - radiusM) / cellM);
      row * cellM <= point.y + radiusM;
      row++
    ) {
      for (
        let column = Math.floor((point.x - radiusM) / cellM);
        column * cellM <= point.x + radiusM;
        column++
      ) {
        const key = row * 2 ** 20 + column;
        if ((byKey.get(key)?.[2] ?? 0) >= hidesNt) continue;
        const centre = { x: (column + 0.5) * cellM, y: (row + 0.5) * cellM };
        if (apartM(centre, point) <= radiusM && (counts?.(centre) ?? true))
          byKey.set(key, [column, row, hidesNt]);
      }
    }
  };

  const clutter = clutterOf(picked);
  // With half a cell's diagonal, the cells hold all of a sample's swath.
  const swathRadiusM = reachM + cellM * Math.SQRT1_2;
  let [isDisturbed, isNoisy] = [false, false];
  for (let i = 0; i < noise.length; i++) {
    const hidesNt = Math.ceil(10 * PEAK_OVER_NOISE * (noise[i] ?? 0)) / 10;
    const isCluttered = PEAK_OVER_NOISE * MODEL_ERROR * (clutter[i] ?? 0) > DEFAULT_THRESHOLD_NT;
    isDisturbed ||= isCluttered;
    isNoisy ||= !isCluttered && hidesNt > DEFAULT_THRESHOLD_NT;
    if (isCluttered || hidesNt > LOWEST_THRESHOLD_NT)
      mark(pointOf(left, i), swathRadiusM, isCluttered ? HIDES_ALL_NT : hidesNt);
  }
  // The track runs on through a dropout, so coverage alone would count that ground.
  const isUnread = (centre: Point): boolean => search(centre, reachM).length === 0;
  for (const point of dropouts)
    mark(point, Math.max(reachM, cellM * Math.SQRT1_2), HIDES_ALL_NT, isUnread);

  const hiding = { origin: survey.origin, cellM, cells: [...byKey.values()] };
  const disturbed = unsearchedGround({ disturbed: null, hiding }, HIDES_ALL_NT - 1);
  return { disturbance: { disturbed, hiding }, isDisturbed, isNoisy };
}
