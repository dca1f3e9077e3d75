import { bandOf, type Band } from './bands';
import { at, yAt, type Chain } from './chain';
import { eastScaleAt, turned, type Frame } from './frame';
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
 * Draws a leg's part of the ground within `radiusM` of its track: a strip with exact sides, and the
 * wedge outside the turn at its end. An end that is not round comes to a point, to overlap its neighbour.
 */
export class SwathDrawer {
  private readonly step: number;
  private readonly cosOfStep: number;
  /** The directions of the corners of a circle, twice round. */
  private readonly easts: number[] = [];
  private readonly norths: number[] = [];
  /** The outline being drawn, anticlockwise. */
  private readonly xs = [NaN];
  private readonly ys = [NaN];
  private count = 0;

  constructor(
    readonly frame: Frame,
    readonly radiusM: number,
  ) {
    const corners = 4 * Math.ceil(Math.PI / 4 / Math.acos(1 - roundingOf(radiusM) / radiusM));
    this.step = (2 * Math.PI) / corners;
    this.cosOfStep = Math.cos(this.step);
    for (let n = 0; n < 2 * corners + 2; n++) {
      this.easts.push(Math.cos((n % corners) * this.step));
      this.norths.push(Math.sin((n % corners) * this.step));
    }
  }

  draw({ fromX, fromY, toX, toY, hasRoundStart, nextX, nextY }: Leg): Band {
    const right = this.rightOf(fromX, fromY, toX - fromX, toY - fromY);
    const left: Point = [-right[0], -right[1]];
    const next = this.rightOf(toX, toY, nextX - toX, nextY - toY);
    const leftTurn = right[0] * next[1] - right[1] * next[0];
    const isSharp =
      right[0] * next[0] + right[1] * next[1] < 0.1 || (nextX === toX && nextY === toY);
    this.count = 0;
    this.addCorner(toX, toY, right[0], right[1]);
    if (isSharp || Number.isNaN(nextX)) this.addArc(toX, toY, right, left);
    else {
      if (leftTurn > 1e-6) {
        this.addArc(toX, toY, right, next);
        this.addCorner(toX, toY, next[0], next[1]);
      }
      this.addCorner(toX, toY, -right[1], right[0]);
      if (leftTurn < -1e-6) {
        this.addCorner(toX, toY, -next[0], -next[1]);
        this.addArc(toX, toY, [-next[0], -next[1]], left);
      }
    }
    this.addCorner(toX, toY, left[0], left[1]);
    this.addCorner(fromX, fromY, left[0], left[1]);
    if (hasRoundStart) this.addArc(fromX, fromY, left, right);
    else this.addCorner(fromX, fromY, right[1], -right[0]);
    this.addCorner(fromX, fromY, right[0], right[1]);

    let leftmost = 0;
    let rightmost = 0;
    for (let n = 1; n < this.count; n++) {
      if (at(this.xs, n) < at(this.xs, leftmost)) leftmost = n;
      if (at(this.xs, n) > at(this.xs, rightmost)) rightmost = n;
    }
    return bandOf(this.chainOf(leftmost, rightmost, 1), this.chainOf(leftmost, rightmost, -1));
  }

  private addCorner(x: number, y: number, east: number, north: number): void {
    const eastM = (east * this.radiusM) / eastScaleAt(this.frame, x, y);
    const northM = north * this.radiusM;
    this.xs[this.count] = x + eastM * EAST_X + northM * NORTH_X;
    this.ys[this.count++] = y + eastM * EAST_Y + northM * NORTH_Y;
  }

  /** The corners between two directions, anticlockwise. They are at most half a circle apart. */
  private addArc(x: number, y: number, from: Point, to: Point): void {
    const cos = from[0] * to[0] + from[1] * to[1];
    if (cos > this.cosOfStep) return;
    const angle = Math.atan2(from[1], from[0]) + 2 * Math.PI;
    const last = Math.ceil((angle + Math.acos(Math.max(-1, cos))) / this.step - 1e-3) - 1;
    for (let n = Math.floor(angle / this.step + 1e-3) + 1; n <= last; n++)
      this.addCorner(x, y, at(this.easts, n), at(this.norths, n));
  }

  /** The true direction, east and north, of the right-hand side of a move from a place. */
  private rightOf(x: number, y: number, byX: number, byY: number): Point {
    const east = (byX * EAST_X + byY * EAST_Y) * eastScaleAt(this.frame, x, y);
    const north = byX * NORTH_X + byY * NORTH_Y;
    const length = Math.sqrt(east * east + north * north);
    return [length > 0 ? north / length : 1, length > 0 ? -east / length : 0];
  }

  private chainOf(from: number, to: number, way: number): Chain {
    const { xs, ys, count } = this;
    const chain = [at(xs, from), at(ys, from)];
    for (let n = from; n !== to;) {
      n += way;
      if (n === count) n = 0;
      else if (n < 0) n = count - 1;
      if (at(xs, n) > at(chain, chain.length - 2)) chain.push(at(xs, n), at(ys, n));
    }
    return chain;
  }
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
      if (
        (along < length || lastAlong < length) &&
        squaredDistance(lastAlong, lastBeside, along, beside) < squared
      )
        return true;
      if (
        (along > 0 || lastAlong > 0) &&
        squaredDistance(lastAlong - length, lastBeside, along - length, beside) < squared
      )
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
