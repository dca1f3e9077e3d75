import type { Samples } from './survey';

const CELL_M = 2;
/** More cells than fit in a row of any survey. */
const ROW = 32_768;

export interface Point {
  x: number;
  y: number;
}

export function apartM(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** Things by their place. Only cells that hold something take memory. */
export class Cells<Thing> {
  private readonly cells = new Map<number, Thing[]>();

  constructor(private readonly cellM: number) {}

  at(x: number, y: number): Thing[] {
    const key = Math.floor(y / this.cellM) * ROW + Math.floor(x / this.cellM);
    let cell = this.cells.get(key);
    if (!cell) this.cells.set(key, (cell = []));
    return cell;
  }

  /** The cells that a circle touches. */
  around({ x, y }: Point, radiusM: number): Thing[][] {
    const found = [];
    const [west, east] = [Math.floor((x - radiusM) / this.cellM), (x + radiusM) / this.cellM];
    const north = (y + radiusM) / this.cellM;
    for (let row = Math.floor((y - radiusM) / this.cellM); row <= north; row++) {
      for (let column = west; column <= east; column++) {
        const cell = this.cells.get(row * ROW + column);
        if (cell) found.push(cell);
      }
    }
    return found;
  }
}

/** The numbers of the samples within a circle, in no order. */
export type SampleSearch = (centre: Point, radiusM: number) => number[];

export function indexSamples({ x, y }: Samples): SampleSearch {
  const cells = new Cells<number>(CELL_M);
  for (let i = 0; i < x.length; i++) cells.at(x[i] ?? 0, y[i] ?? 0).push(i);
  return (centre, radiusM) => {
    const found = [];
    for (const cell of cells.around(centre, radiusM)) {
      for (const i of cell) {
        const dx = (x[i] ?? 0) - centre.x;
        const dy = (y[i] ?? 0) - centre.y;
        if (dx * dx + dy * dy <= radiusM * radiusM) found.push(i);
      }
    }
    return found;
  };
}

export function pointOf({ x, y }: Samples, i: number): Point {
  return { x: x[i] ?? 0, y: y[i] ?? 0 };
}
