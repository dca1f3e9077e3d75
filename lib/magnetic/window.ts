import type { Samples } from './survey';

/** A pass with fewer samples is all background. */
const SHORTEST_PASS = 5;
const STRAIGHT_M = 0.1;

/**
 * The samples round an anomaly, ready for a fit. Each pass over it has a background of its own, a
 * parabola, which takes up drift, heading error and geology. It is removed from data and model alike.
 */
export class Window {
  readonly count: number;
  /** The samples' numbers in the survey. */
  readonly numbers: number[] = [];
  /** Where each pass ends. */
  readonly ends: number[] = [];
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  /** One over each sample's expected error. */
  readonly weight: Float64Array;
  /** Weighted, and without the background. */
  readonly data: Float64Array;
  /** The background's constant, slope, bend and sideways slope: orthonormal within each pass. */
  private readonly shapes: [Float64Array, Float64Array, Float64Array, Float64Array];

  constructor(samples: Samples, members: number[], errorAt: (sample: number) => number) {
    const sorted = new Int32Array(members).sort();
    const { numbers, ends } = this;
    const endPass = (): void => {
      const start = ends.at(-1) ?? 0;
      if (numbers.length - start < SHORTEST_PASS) numbers.length = start;
      else ends.push(numbers.length);
    };
    let last = -1;
    for (const i of sorted) {
      if (i === last) continue;
      if (last >= 0 && (i > last + 1 || samples.stretch[i] !== samples.stretch[last])) endPass();
      numbers.push((last = i));
    }
    endPass();

    const count = (this.count = numbers.length);
    const all = new Float64Array(9 * count);
    const list = (at: number): Float64Array => all.subarray(at * count, (at + 1) * count);
    [this.x, this.y, this.z, this.weight, this.data] = [
      list(0),
      list(1),
      list(2),
      list(3),
      list(4),
    ];
    this.shapes = [list(5), list(6), list(7), list(8)];
    for (let k = 0; k < count; k++) {
      const i = numbers[k] ?? 0;
      this.x[k] = samples.x[i] ?? 0;
      this.y[k] = samples.y[i] ?? 0;
      this.z[k] = samples.z[i] ?? 0;
      this.weight[k] = 1 / errorAt(i);
      this.data[k] = (samples.nT[i] ?? 0) * (this.weight[k] ?? 0);
    }
    ends.forEach((end, pass) => this.shapePass(ends[pass - 1] ?? 0, end));
    this.flatten(this.data);
  }

  private shapePass(start: number, end: number): void {
    const { shapes, weight, x, y } = this;
    const [flat, slope, bend, side] = shapes;
    // The middle of a pass gives its direction, even where its end curls into a turn.
    const middle = (start + end) >> 1;
    const heading = Math.atan2(
      (y[middle + 1] ?? 0) - (y[middle - 1] ?? 0),
      (x[middle + 1] ?? 0) - (x[middle - 1] ?? 0),
    );
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    for (let k = start; k < end; k++) {
      const dx = (x[k] ?? 0) - (x[middle] ?? 0);
      const dy = (y[k] ?? 0) - (y[middle] ?? 0);
      const along = dx * cos + dy * sin;
      flat[k] = weight[k] ?? 0;
      slope[k] = (weight[k] ?? 0) * along;
      bend[k] = (weight[k] ?? 0) * along * along;
      side[k] = (weight[k] ?? 0) * (dy * cos - dx * sin);
    }
    for (const shape of shapes) {
      for (const earlier of shapes) {
        let part = 0;
        for (let k = start; k < end; k++) part += (shape[k] ?? 0) * (earlier[k] ?? 0);
        if (earlier === shape) {
          // A straight pass has no sideways slope to take up.
          const least = (shape === side ? STRAIGHT_M : 1e-6) * (weight[middle] ?? 0);
          const length = part > least * least ? Math.sqrt(part) : Infinity;
          for (let k = start; k < end; k++) shape[k] = (shape[k] ?? 0) / length;
          break;
        }
        for (let k = start; k < end; k++) shape[k] = (shape[k] ?? 0) - part * (earlier[k] ?? 0);
      }
    }
  }

  /** Takes each pass's background out of weighted values. */
  flatten(values: Float64Array): void {
    const flat = this.shapes[0];
    const slope = this.shapes[1];
    const bend = this.shapes[2];
    const side = this.shapes[3];
    let start = 0;
    for (const end of this.ends) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let k = start; k < end; k++) {
        const value = values[k] ?? 0;
        a += value * (flat[k] ?? 0);
        b += value * (slope[k] ?? 0);
        c += value * (bend[k] ?? 0);
        d += value * (side[k] ?? 0);
      }
      for (let k = start; k < end; k++)
        values[k] =
          (values[k] ?? 0) -
          a * (flat[k] ?? 0) -
          b * (slope[k] ?? 0) -
          c * (bend[k] ?? 0) -
          d * (side[k] ?? 0);
      start = end;
    }
  }
}
