/** More values than this do not make a median any surer. */
const ENOUGH = 4001;

/** The upper median, of an even spread of the values if they are very many. NaN of none. */
export function median(values: ArrayLike<number>): number {
  const stride = Math.max(1, values.length / ENOUGH);
  const some = new Float64Array(Math.min(values.length, ENOUGH));
  for (let i = 0; i < some.length; i++) some[i] = values[Math.floor(i * stride)] ?? 0;
  return some.sort()[some.length >> 1] ?? NaN;
}

/** A normal noise's standard deviation, in medians of its size. */
export const SIGMA_PER_MEDIAN = 1.4826;

/** The standard deviation of values about 0, which a minority of large ones does not raise. */
export function spread(values: Float64Array): number {
  const sizes = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) sizes[i] = Math.abs(values[i] ?? 0);
  return SIGMA_PER_MEDIAN * median(sizes);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function dot(a: Float64Array, b: Float64Array, length: number): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += (a[i] ?? 0) * (b[i] ?? 0);
  return total;
}

/** Solves a small positive definite system by Cholesky's method. It reads the lower triangle, by rows. */
export function solve(matrix: number[], right: number[]): number[] {
  const n = right.length;
  const [lower, x] = [matrix.slice(), right.slice()];
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      let rest = lower[i * n + j] ?? 0;
      for (let k = 0; k < j; k++) rest -= (lower[i * n + k] ?? 0) * (lower[j * n + k] ?? 0);
      // An unknown that the data leave open gets a tiny pivot, and so a huge variance.
      const least = 1e-12 * (matrix[i * n + i] ?? 0) + 1e-18;
      lower[i * n + j] = i > j ? rest / (lower[j * n + j] ?? 1) : Math.sqrt(Math.max(rest, least));
    }
    let rest = x[i] ?? 0;
    for (let k = 0; k < i; k++) rest -= (lower[i * n + k] ?? 0) * (x[k] ?? 0);
    x[i] = rest / (lower[i * n + i] ?? 1);
  }
  for (let i = n - 1; i >= 0; i--) {
    let rest = x[i] ?? 0;
    for (let k = i + 1; k < n; k++) rest -= (lower[k * n + i] ?? 0) * (x[k] ?? 0);
    x[i] = rest / (lower[i * n + i] ?? 1);
  }
  return x;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
