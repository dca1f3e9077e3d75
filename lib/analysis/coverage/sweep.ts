import { bandOf, joined, subtract, WIDEST_M, type Band } from './bands';
import { at } from './chain';
import { turned, type Frame } from './frame';
import { clipped, extentOf, widened, type Line, type Point } from './line';
import { reaches, roundingOf, swathDrawer, type Leg } from './swath';

const NARROWEST_COLUMN_M = 4;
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

/**
 * What one track leaves uncovered of a box round the zone. The box is swept in columns, each from the
 * bottom up, so a leg meets only the few bands near it. Legs far apart in the track go first. Most of
 * a wiggling track's other legs then reach nothing that is left, and are passed over.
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
  const stretch = Math.max(1, ...corners.map(([x, y]) => 1 / frame.eastScaleAt(x, y)));
  const marginM = radiusM * stretch * 1.01;
  const longM = Math.max(radiusM, LONG_M);
  const fourRadii = 2 ** Math.ceil(Math.log2(4 * radiusM));
  const widthM = Math.min(WIDEST_M, Math.max(NARROWEST_COLUMN_M, fourRadii));

  // NaN parts one line from the next.
  const xs = [NaN];
  const ys = [NaN];
  const isLong = (end: number): boolean =>
    (at(xs, end) - at(xs, end - 1)) ** 2 + (at(ys, end) - at(ys, end - 1)) ** 2 > longM * longM;
  // Long legs are taken in turn and need no round ends. A short one is drawn whole, to spare its neighbours.
  const legTo = (end: number, isWhole: boolean): Leg => ({
    fromX: at(xs, end - 1),
    fromY: at(ys, end - 1),
    toX: at(xs, end),
    toY: at(ys, end),
    hasRoundStart: isWhole || Number.isNaN(at(xs, end - 2)),
    nextX: isWhole ? NaN : at(xs, end + 1),
    nextY: isWhole ? NaN : at(ys, end + 1),
  });
  /** For each column, its legs as numbers that sort by row and then in the order of taking. */
  const columns = new Map<number, number[]>();
  const addToColumns = (end: number): void => {
    const fromX = at(xs, end - 1);
const fromY = at(ys, end - 1);
const toX = at(xs, end);
const toY = at(ys, end);
    const left = Math.min(fromX, toX);
    const right = Math.max(fromX, toX);
    const order = isLong(end) ? 2 * end + 1 : bitsReversed(end);
    const slope = (toY - fromY) / (toX - fromX);
    const last = Math.floor((right + marginM) / widthM);
    for (let column = Math.floor((left - marginM) / widthM); column <= last; column++) {
      const lowestX =
        slope > 0
          ? Math.max(left, column * widthM - marginM)
          : Math.min(right, (column + 1) * widthM + marginM);
      const lowestY = right - left > 1e-6 ? fromY + slope * (lowestX - fromX) : Math.min(fromY, toY);
      const row = Math.max(0, Math.floor((lowestY - marginM - box.minY) / widthM));
      const key = row * ROW + order;
      const keys = columns.get(column);
      if (keys) keys.push(key);
      else columns.set(column, [key]);
    }
  };
  for (const line of lines) {
    for (const part of clipped(line.map(frame.plane.toMetres), widened(frame.extent, marginM))) {
      part.forEach((point, index) => {
        const place = turned(point);
        xs.push(place[0]);
        ys.push(place[1]);
        if (index > 0) addToColumns(xs.length - 1);
      });
      xs.push(NaN);
      ys.push(NaN);
    }
  }

  const whole = (left: number, right: number): Band =>
    bandOf([left, box.minY, right, box.minY], [left, box.maxY, right, box.maxY]);
  const swathOf = swathDrawer(frame, radiusM);
  const done: Band[] = [];
  let doneX = box.minX;
  for (const [index, [column, keys]] of [...columns].sort((a, b) => a[0] - b[0]).entries()) {
    if (doneX < column * widthM) done.push(whole(doneX, column * widthM));
    doneX = (column + 1) * widthM;
    const open = [whole(column * widthM, doneX)];
    for (const key of Float64Array.from(keys).sort()) {
      const row = Math.floor(key / ROW);
      const order = key - row * ROW;
      const leg = order & 1 ? legTo(order >>> 1, false) : legTo(bitsReversed(order), true);
      const floorY = box.minY + row * widthM;
      const scale = Math.min(frame.eastScaleAt(leg.fromX, leg.fromY), frame.eastScaleAt(leg.toX, leg.toY));
      const reachM = radiusM / Math.min(1, scale) - roundingOf(radiusM);
      const left = Math.min(leg.fromX, leg.toX) - reachM;
      const right = Math.max(leg.fromX, leg.toX) + reachM;
      const bottom = Math.min(leg.fromY, leg.toY) - reachM;
      const top = Math.max(leg.fromY, leg.toY) + reachM;

      const reached: Band[] = [];
      let kept = 0;
      for (const band of open) {
        const isNear = band.minY < top && band.maxY > bottom && band.minX < right && band.maxX > left;
        if (band.maxY < floorY) done.push(band);
        else if (isNear && reaches(leg, band, reachM)) reached.push(band);
        else open[kept++] = band;
      }
      while (open.length > kept) open.pop();
      if (reached.length === 0) continue;
      const swath = swathOf(leg);
      for (const band of reached) subtract(band, swath, open);
    }
    for (const band of open) done.push(band);
    onProgress((index + 1) / columns.size);
  }
  if (doneX < box.maxX) done.push(whole(doneX, box.maxX));
  return joined(done);
}
