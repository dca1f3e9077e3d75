import type { Position } from '@/lib/geo/position';
import { closedRing, rewound, type Shape } from '@/lib/geo/shape';

/** The side of a cell in pixels. A cell is ground as a whole, or not at all. */
export const CELL = 8;
/** What one pixel adds to its cell: it may be fill, it looks like fill, or it is known to be empty. */
export const [DOUBTFUL, BLANK, HOLE] = [1, 2, 255];
const GROWN = 254;
/** Cells with this much blank in them join into a patch, and a patch with this much is fill. */
const [JOINS, FILL] = [32 * BLANK, 200 * BLANK];
/** Fill is followed from there through cells with this much, as along a thin wedge. */
const CONTINUES = 8 * BLANK;

const MOST_CORNERS = 10_000;
/** A straight edge on a map grid is curved in degrees, so it gets a corner after this many cells. */
const LONGEST_EDGE = 256;

/** 1 for ground. It has a border of one empty cell all round. */
interface Grid {
  cells: Uint8Array;
  across: number;
  down: number;
}

/** Gathers the pixels that show no ground, and outlines the rest. */
export class Blanks {
  private readonly cells: Uint8Array;
  private readonly across: number;
  private readonly down: number;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    [this.across, this.down] = [Math.ceil(width / CELL) + 2, Math.ceil(height / CELL) + 2];
    this.cells = new Uint8Array(this.across * this.down);
  }

  /** `weight` is that of one or more pixels of this pixel's cell. */
  note(column: number, row: number, weight: number): void {
    const at = (((row / CELL) | 0) + 1) * this.across + ((column / CELL) | 0) + 1;
    const before = this.cells[at] ?? 0;
    const isHole = weight >= HOLE || before === HOLE;
    const sum = (before + (weight & ~DOUBTFUL)) | (weight & DOUBTFUL);
    this.cells[at] = isHole ? HOLE : Math.min(GROWN - 1, sum);
  }

  /** The ground that the image shows, or a little less. It can be asked for once. */
  footprint(place: (column: number, row: number) => Position): Shape | null {
    let [grid, cellPixels] = [this.ground(), CELL];
    for (; separateAndCount(grid) > MOST_CORNERS; cellPixels *= 2) grid = coarser(grid);
    const positionOf = (corner: number): Position =>
      place(
        Math.min(this.width, ((corner % grid.across) - 1) * cellPixels),
        Math.min(this.height, (Math.floor(corner / grid.across) - 1) * cellPixels),
      );
    const coordinates = outline(grid).map((rings) =>
      rings.map((ring) => closedRing(ring.map(positionOf))),
    );
    return coordinates.length > 0 ? rewound({ type: 'MultiPolygon', coordinates }) : null;
  }

  private ground(): Grid {
    const { cells, across, down } = this;
    const around = [-1, -across, -across - 1, -across + 1, 1, across, across - 1, across + 1];
    const touchesHole = (at: number): boolean => {
      for (const step of around) if (cells[at + step] === HOLE) return true;
      return false;
    };
    for (let at = 0; at < cells.length; at++) {
      let sum = cells[at] ?? 0;
      if (sum < JOINS || sum === HOLE) continue;
      const patch = [at];
      for (const member of patch) {
        for (const step of around) {
          const weight = cells[member + step] ?? 0;
          if (sum >= FILL || weight < JOINS || patch.includes(member + step)) continue;
          patch.push(member + step);
          sum += weight === HOLE ? FILL : weight;
        }
      }
      if (sum >= FILL) for (const member of patch) cells[member] = HOLE;
    }
    for (let at = 0; at < cells.length; at++) {
      const weight = cells[at] ?? 0;
      if (weight < CONTINUES || weight === HOLE) continue;
      const pending = touchesHole(at) ? [at] : [];
      for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
        const its = cells[next] ?? 0;
        if (its < CONTINUES || its === HOLE) continue;
        cells[next] = HOLE;
        for (const step of around) pending.push(next + step);
      }
    }
    // The edge of fill lies in cells that hold little of it, or only its noise.
    for (let pass = 0; pass < 2; pass++) {
      for (let at = 0; at < cells.length; at++) {
        if (cells[at] === 0 || cells[at] === HOLE) continue;
        if (touchesHole(at)) cells[at] = GROWN;
      }
      for (let at = cells.indexOf(GROWN); at >= 0; at = cells.indexOf(GROWN, at)) cells[at] = HOLE;
    }
    for (let y = 1; y < down - 1; y++) {
      for (let at = y * across + 1; at < (y + 1) * across - 1; at++)
        cells[at] = cells[at] === HOLE ? 0 : 1;
    }
    return { cells, across, down };
  }
}

/** Cells of twice the side, which are ground only where all their parts are. */
function coarser(fine: Grid): Grid {
  const [across, down] = [Math.ceil(fine.across / 2) + 1, Math.ceil(fine.down / 2) + 1];
  const cells = new Uint8Array(across * down);
  for (let y = 1; y < down - 1; y++) cells.fill(1, y * across + 1, (y + 1) * across - 1);
  for (let y = 1; y < fine.down - 1; y++) {
    for (let x = 1; x < fine.across - 1; x++)
      if (!fine.cells[y * fine.across + x]) cells[((y + 1) >> 1) * across + ((x + 1) >> 1)] = 0;
  }
  return { cells, across, down };
}

/** Gives up cells that meet only at a corner, so that no rings touch. Counts the outline's corners. */
function separateAndCount({ cells, across }: Grid): number {
  for (;;) {
    let [corners, edges, hasChanged] = [0, 0, false];
    for (let at = across + 1; at < cells.length; at++) {
      const here = cells[at] ?? 0;
      const left = cells[at - 1] ?? 0;
      const diagonal = cells[at - across - 1] ?? 0;
      const sum = here + left + diagonal + (cells[at - across] ?? 0);
      if (sum & 1) corners++;
      else if (sum === 2 && here !== diagonal) edges++;
      else if (sum === 2) {
        cells[here ? at : at - 1] = 0;
        hasChanged = true;
      }
    }
    const count = corners + edges / LONGEST_EDGE;
    if (!hasChanged || count > 2 * MOST_CORNERS) return count;
  }
}

/** Each part's outer ring and holes. A corner is named by the cell whose top left corner it is. */
function outline({ cells, across }: Grid): number[][][] {
  const parts: number[][][] = [];
  const partOfLeftEdge = new Map<number, number[][]>();
  /** Keeps the ground on its right. */
  const trace = (start: number, part: number[][]): void => {
    const ring = [];
    let [at, lastStep, straight] = [start, 0, 0];
    do {
      const [here, left, above] = [cells[at], cells[at - 1], cells[at - across]];
      const diagonal = cells[at - across - 1];
      const step = here && !above ? 1 : left && !here ? across : diagonal && !left ? -1 : -across;
      if (step !== lastStep || ++straight === LONGEST_EDGE) {
        ring.push(at);
        straight = 0;
      }
      if (Math.abs(step) === across) partOfLeftEdge.set(Math.min(at, at + step), part);
      [at, lastStep] = [at + step, step];
    } while (at !== start);
    part.push(ring);
  };

  let current: number[][] = [];
  for (let at = 1; at < cells.length; at++) {
    if (cells[at] === cells[at - 1]) continue;
    const known = partOfLeftEdge.get(at);
    // A new ring is an outer one if it is met from outside, and else a hole in the part being crossed.
    if (cells[at]) current = known ?? [];
    if (known) continue;
    if (cells[at]) parts.push(current);
    trace(at, current);
  }
  return parts;
}
