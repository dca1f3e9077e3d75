import { bandOf, joined, subtract, WIDEST_M, type Band } from './bands';
import { at } from './chain';
import { eastScaleAt, turned, type Frame } from './frame';
import { clipped, extentOf, widened, type Line, type Point } from './line';
import { reaches, roundingOf, SwathDrawer, type Leg } from './swath';

const NARROWEST_COLUMN_M = 4;
/** Longer legs, unless the swath is wider still, seldom spare their neighbours any work. */
const LONG_M = 2.5;
const ROW = 2 ** 32;

/** Counting in this order takes every 1024th leg before every 512th, and so on. It undoes itself. */
function bitsReversed(number: number): number {
  let bits = ((number >>> 1) & 0x55555555) | ((number & 0x55555555) << 1);
  bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >>> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return ((bits >>> 16) | (bits << 16)) >>> 0;
}

/** A track's legs, sorted into upright columns of square cells. */
interface Grid {
  drawer: SwathDrawer;
  /** The track's points. NaN parts one line from the next. A leg is known by the index of its end. */
  xs: number[];
  ys: number[];
  cellM: number;
  minY: number;
  /** No swath reaches further from its leg. */
  marginM: number;
  /** For each column, a number for each leg: its row, and then its order, which is odd for a long leg. */
  columns: Map<number, number[]>;
}

function addLeg({ drawer, xs, ys, cellM, minY, marginM, columns }: Grid, end: number): void {
  const fromX = at(xs, end - 1);
  const fromY = at(ys, end - 1);
  const byX = at(xs, end) - fromX;
  const byY = at(ys, end) - fromY;
  const isLong = byX * byX + byY * byY > Math.max(drawer.radiusM, LONG_M) ** 2;
  const order = isLong ? 2 * end + 1 : bitsReversed(end);
  const left = fromX + Math.min(0, byX);
  const right = fromX + Math.max(0, byX);
  const last = Math.floor((right + marginM) / cellM);
  for (let column = Math.floor((left - marginM) / cellM); column <= last; column++) {
    const lowestX =
      byX * byY > 0
        ? Math.max(left, column * cellM - marginM)
        : Math.min(right, (column + 1) * cellM + marginM);
    const fallM = right - left > 1e-6 ? (byY / byX) * (lowestX - fromX) : Math.min(0, byY);
    const key = Math.max(0, Math.floor((fromY + fallM - marginM - minY) / cellM)) * ROW + order;
    const keys = columns.get(column);
    if (keys) keys.push(key);
    else columns.set(column, [key]);
  }
}

function addLine(grid: Grid, line: Line): void {
  const { xs, ys } = grid;
  const first = xs.length;
  for (const point of line) {
    const place = turned(point);
    xs.push(place[0]);
    ys.push(place[1]);
    if (xs.length > first + 1) addLeg(grid, xs.length - 1);
  }
  xs.push(NaN);
  ys.push(NaN);
}

/** Long legs are taken in turn and need no round ends. A short one is drawn whole, to spare its neighbours. */
function legOf({ xs, ys }: Grid, order: number): Leg {
  const isShort = (order & 1) === 0;
  const end = isShort ? bitsReversed(order) : order >>> 1;
  return {
    fromX: at(xs, end - 1),
    fromY: at(ys, end - 1),
    toX: at(xs, end),
    toY: at(ys, end),
    hasRoundStart: isShort || Number.isNaN(at(xs, end - 2)),
    nextX: isShort ? NaN : at(xs, end + 1),
    nextY: isShort ? NaN : at(ys, end + 1),
  };
}

/** Takes a leg's swath out of the `open` bands, and moves to `done` those below its row. */
function sweepLeg(grid: Grid, key: number, open: Band[], done: Band[]): void {
  const { frame, radiusM } = grid.drawer;
  const row = Math.floor(key / ROW);
  const floorY = grid.minY + row * grid.cellM;
  const leg = legOf(grid, key - row * ROW);
  const { fromX, fromY, toX, toY } = leg;
  const scale = Math.min(1, eastScaleAt(frame, fromX, fromY), eastScaleAt(frame, toX, toY));
  const reachM = radiusM / scale - roundingOf(radiusM);
  const left = Math.min(fromX, toX) - reachM;
  const right = Math.max(fromX, toX) + reachM;
  const bottom = Math.min(fromY, toY) - reachM;
  const top = Math.max(fromY, toY) + reachM;

  let reached: Band[] | undefined;
  let kept = 0;
  for (const band of open) {
    const isNear = band.minY < top && band.maxY > bottom && band.minX < right && band.maxX > left;
    if (band.maxY < floorY) done.push(band);
    else if (!isNear || !reaches(leg, band, reachM)) open[kept++] = band;
    else if (reached) reached.push(band);
    else reached = [band];
  }
  while (open.length > kept) open.pop();
  if (!reached) return;
  const swath = grid.drawer.draw(leg);
  for (const band of reached) subtract(band, swath, open);
}

/**
 * What one track leaves uncovered of a box round the zone. The box is swept in columns, each from the
 * bottom up, so a leg meets only the few bands near it. Short legs far apart in the track go first. Most
 * of a wiggling track's other legs then reach nothing that is left, and are passed over.
 */
export function unswept(
  frame: Frame,
  lines: Line[],
  radiusM: number,
  onProgress: (share: number) => void,
): Band[] {
  const { minX, minY, maxX, maxY } = widened(frame.extent, 1);
  const corners = [minX, maxX].flatMap((x) => [minY, maxY].map((y): Point => turned([x, y])));
  const box = extentOf([corners]);
  const stretch = Math.max(1, ...corners.map(([x, y]) => 1 / eastScaleAt(frame, x, y)));
  const fourRadii = 2 ** Math.ceil(Math.log2(4 * radiusM));
  const cellM = Math.min(WIDEST_M, Math.max(NARROWEST_COLUMN_M, fourRadii));
  const grid: Grid = {
    drawer: new SwathDrawer(frame, radiusM),
    xs: [NaN],
    ys: [NaN],
    cellM,
    minY: box.minY,
    marginM: radiusM * stretch * 1.01,
    columns: new Map(),
  };
  const around = widened(frame.extent, grid.marginM);
  for (const line of lines)
    for (const part of clipped(line.map(frame.plane.toMetres), around)) addLine(grid, part);

  const whole = (left: number, right: number): Band =>
    bandOf([left, box.minY, right, box.minY], [left, box.maxY, right, box.maxY]);
  const done: Band[] = [];
  let doneX = box.minX;
  for (const [index, [column, keys]] of [...grid.columns].sort((a, b) => a[0] - b[0]).entries()) {
    if (doneX < column * cellM) done.push(whole(doneX, column * cellM));
    doneX = (column + 1) * cellM;
    const open = [whole(column * cellM, doneX)];
    new Float64Array(keys).sort().forEach((key) => sweepLeg(grid, key, open, done));
    for (const band of open) done.push(band);
    onProgress((index + 1) / grid.columns.size);
  }
  if (doneX < box.maxX) done.push(whole(doneX, box.maxX));
  return joined(done);
}
