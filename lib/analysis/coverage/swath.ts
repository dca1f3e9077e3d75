import { bandOf, type Band } from './bands';
import { at, yAt, type Chain } from './chain';
import { turned, type Frame } from './frame';
import type { Point } from './line';

/** A leg on a frame's turned axes. */
export interface Leg {
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  /** False where the leg before covers the ground round its start. */
  hasRoundStart: boolean;
  /** Where the next leg ends, or NaN to give this one a round end. */
  nextX: number;
  nextY: number;
}

/** A round end is drawn as a polygon, which falls short of the circle by at most this. */
export function roundingOf(radiusM: number): number {
  return Math.min(0.02, radiusM / 200);
}

const [EAST_X, EAST_Y] = turned([1, 0]);
const [NORTH_X, NORTH_Y] = turned([0, 1]);

/**
 * Returns a way to draw a leg's part of the ground within `radiusM` of its track: a strip with exact
 * sides, and the wedge outside the turn at its end. A point at each end makes it overlap its neighbours.
 */
export function swathDrawer({ eastScaleAt }: Frame, radiusM: number): (leg: Leg) => Band {
  const corners = 4 * Math.ceil(Math.PI / 4 / Math.acos(1 - roundingOf(radiusM) / radiusM));
  const step = (2 * Math.PI) / corners;
  const cosOfStep = Math.cos(step);
  const easts: number[] = [];
  const norths: number[] = [];
  for (let n = 0; n < 2 * corners + 2; n++) {
    easts.push(Math.cos((n % corners) * step));
    norths.push(Math.sin((n % corners) * step));
  }
  const xs = [NaN];
  const ys = [NaN];
  let count = 0;

  const addCorner = (x: number, y: number, east: number, north: number): void => {
    const eastM = (east * radiusM) / eastScaleAt(x, y);
    xs[count] = x + eastM * EAST_X + north * radiusM * NORTH_X;
    ys[count++] = y + eastM * EAST_Y + north * radiusM * NORTH_Y;
  };
  /** The corners between two directions, anticlockwise. They are at most half a circle apart. */
  const addArc = (x: number, y: number, from: Point, to: Point): void => {
    const cos = from[0] * to[0] + from[1] * to[1];
    if (cos > cosOfStep) return;
    const angle = Math.atan2(from[1], from[0]) + 2 * Math.PI;
    const last = Math.ceil((angle + Math.acos(Math.max(-1, cos))) / step - 1e-3) - 1;
    for (let n = Math.floor(angle / step + 1e-3) + 1; n <= last; n++)
      addCorner(x, y, at(easts, n), at(norths, n));
  };
  /** The true direction, east and north, of the right-hand side of a move from a place. */
  const rightOf = (x: number, y: number, byX: number, byY: number): Point => {
    const east = (byX * EAST_X + byY * EAST_Y) * eastScaleAt(x, y);
    const north = byX * NORTH_X + byY * NORTH_Y;
    const length = Math.sqrt(east * east + north * north);
    return length > 0 ? [north / length, -east / length] : [1, 0];
  };
  const chainOf = (from: number, to: number, way: number): Chain => {
    const chain = [at(xs, from), at(ys, from)];
    for (let n = from; n !== to; ) {
      n += way;
      if (n === count) n = 0;
      else if (n < 0) n = count - 1;
      if (at(xs, n) > at(chain, chain.length - 2)) chain.push(at(xs, n), at(ys, n));
    }
    return chain;
  };

  return ({ fromX, fromY, toX, toY, hasRoundStart, nextX, nextY }) => {
    const right = rightOf(fromX, fromY, toX - fromX, toY - fromY);
    const left: Point = [-right[0], -right[1]];
    const next = rightOf(toX, toY, nextX - toX, nextY - toY);
    const leftTurn = right[0] * next[1] - right[1] * next[0];
    const isSharp = right[0] * next[0] + right[1] * next[1] < 0.1 || (nextX === toX && nextY === toY);
    count = 0;
    addCorner(toX, toY, right[0], right[1]);
    if (isSharp || Number.isNaN(nextX)) addArc(toX, toY, right, left);
    else {
      if (leftTurn > 1e-6) {
        addArc(toX, toY, right, next);
        addCorner(toX, toY, next[0], next[1]);
      }
      addCorner(toX, toY, -right[1], right[0]);
      if (leftTurn < -1e-6) {
        addCorner(toX, toY, -next[0], -next[1]);
        addArc(toX, toY, [-next[0], -next[1]], left);
      }
    }
    addCorner(toX, toY, left[0], left[1]);
    addCorner(fromX, fromY, left[0], left[1]);
    if (hasRoundStart) addArc(fromX, fromY, left, right);
    else addCorner(fromX, fromY, right[1], -right[0]);
    addCorner(fromX, fromY, right[0], right[1]);

    let leftmost = 0;
    let rightmost = 0;
    for (let n = 1; n < count; n++) {
      if (at(xs, n) < at(xs, leftmost)) leftmost = n;
      if (at(xs, n) > at(xs, rightmost)) rightmost = n;
    }
    return bandOf(chainOf(leftmost, rightmost, 1), chainOf(leftmost, rightmost, -1));
  };
}

/** From the origin to the line between two points. */
function squaredDistance(ax: number, ay: number, bx: number, by: number): number {
  const dx = bx - ax;
  const dy = by - ay;
  const along = Math.min(1, Math.max(0, -(ax * dx + ay * dy) / (dx * dx + dy * dy) || 0));
  return (ax + along * dx) ** 2 + (ay + along * dy) ** 2;
}

/** Whether any of a band lies within `reachM` of a leg. This is far quicker than cutting the band. */
export function reaches({ fromX, fromY, toX, toY }: Leg, band: Band, reachM: number): boolean {
  const { low, high } = band;
  const length = Math.sqrt((toX - fromX) ** 2 + (toY - fromY) ** 2);
  const cos = length > 0 ? (toX - fromX) / length : 1;
  const sin = length > 0 ? (toY - fromY) / length : 0;
  const squared = reachM * reachM;

  // Each corner in turn round the band, as a distance along the leg and one beside it.
  let lastAlong = 0;
  let lastBeside = 0;
  const total = low.length + high.length;
  for (let n = 0; n <= total; n += 2) {
    const chain = n < low.length || n === total ? low : high;
    const index = n < low.length ? n : n === total ? 0 : total - 2 - n;
    const x = at(chain, index) - fromX;
    const y = at(chain, index + 1) - fromY;
    const along = x * cos + y * sin;
    const beside = y * cos - x * sin;
    const isClear =
      n === 0 ||
      (beside > reachM && lastBeside > reachM) ||
      (beside < -reachM && lastBeside < -reachM) ||
      (along < -reachM && lastAlong < -reachM) ||
      (along > length + reachM && lastAlong > length + reachM);
    if (!isClear) {
      if (along >= 0 && along <= length && beside * beside < squared) return true;
      if ((along < length || lastAlong < length) && squaredDistance(lastAlong, lastBeside, along, beside) < squared) return true;
      if ((along > 0 || lastAlong > 0) && squaredDistance(lastAlong - length, lastBeside, along - length, beside) < squared)
        return true;
      if (beside > 0 !== lastBeside > 0) {
        const crossing = along + ((lastAlong - along) * beside) / (beside - lastBeside);
        if (crossing >= 0 && crossing <= length) return true;
      }
    }
    lastAlong = along;
    lastBeside = beside;
  }
  if (fromX < band.minX || fromX > band.maxX) return false;
  return yAt(low, fromX) < fromY && fromY < yAt(high, fromX);
}
