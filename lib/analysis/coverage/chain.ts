/** A line that runs from left to right, as x, y, x, y and so on. Each x is greater than the last. */
export type Chain = number[];

/** Chains that lie this near are the same, but for the error of the arithmetic. */
export const SAME_M = 1e-7;
/** Ground narrower than this is no ground. Swaths that just meet would leave such slivers. */
const THINNEST_M = 1e-4;

export function at(numbers: number[], index: number): number {
  return numbers[index] ?? NaN;
}

/** The index of the first corner to the right of x, or else of the last corner. */
function cornerAfter(chain: Chain, x: number): number {
  let low = 1;
  let high = (chain.length >> 1) - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (at(chain, 2 * middle) > x) high = middle;
    else low = middle + 1;
  }
  return 2 * low;
}

function yBefore(chain: Chain, corner: number, x: number): number {
  const toX = at(chain, corner);
  const toY = at(chain, corner + 1);
  if (x === toX) return toY;
  const fromX = at(chain, corner - 2);
  const fromY = at(chain, corner - 1);
  return fromY + ((toY - fromY) * (x - fromX)) / (toX - fromX);
}

export function yAt(chain: Chain, x: number): number {
  return yBefore(chain, cornerAfter(chain, x), x);
}

export function between(chain: Chain, left: number, right: number): Chain {
  let corner = cornerAfter(chain, left);
  const part = [left, yBefore(chain, corner, left)];
  for (; at(chain, corner) < right; corner += 2)
    part.push(at(chain, corner), at(chain, corner + 1));
  part.push(right, yBefore(chain, corner, right));
  return part;
}

/** The stretches of x over which `top` lies above `bottom`, as from, to, from, to and so on. */
export function stretchesAbove(top: Chain, bottom: Chain, left: number, right: number): number[] {
  const stretches: number[] = [];
  let i = cornerAfter(top, left);
  let j = cornerAfter(bottom, left);
  let height = yBefore(top, i, left) - yBefore(bottom, j, left);
  let isOpen = false;
  for (let x = left; x < right;) {
    const nextX = Math.min(at(top, i), at(bottom, j), right);
    const next = yBefore(top, i, nextX) - yBefore(bottom, j, nextX);
    if (height > THINNEST_M || next > THINNEST_M) {
      const crossing = Math.min(nextX, x + ((nextX - x) * height) / (height - next));
      const from = height < 0 ? crossing : x;
      const to = next < 0 ? crossing : nextX;
      if (isOpen) stretches[stretches.length - 1] = to;
      else if (from < to) stretches.push(from, to);
      isOpen = next > SAME_M && from < to;
    } else isOpen = false;
    if (at(top, i) === nextX) i += 2;
    if (at(bottom, j) === nextX) j += 2;
    x = nextX;
    height = next;
  }
  return stretches;
}

/** Follows whichever chain is higher, or with a `side` of -1 whichever is lower. */
export function envelope(a: Chain, b: Chain, left: number, right: number, side: 1 | -1): Chain {
  let i = cornerAfter(a, left);
  let j = cornerAfter(b, left);
  let y = yBefore(a, i, left);
  let lead = side * (y - yBefore(b, j, left));
  const chain = [left, lead >= 0 ? y : yBefore(b, j, left)];
  for (let x = left; x < right;) {
    const nextX = Math.min(at(a, i), at(b, j), right);
    const aY = yBefore(a, i, nextX);
    const bY = yBefore(b, j, nextX);
    const next = side * (aY - bY);
    if ((lead > SAME_M && next < -SAME_M) || (lead < -SAME_M && next > SAME_M)) {
      const share = lead / (lead - next);
      const crossing = x + (nextX - x) * share;
      if (crossing > x && crossing < nextX) chain.push(crossing, y + (aY - y) * share);
    }
    const aTurns = at(a, i) === nextX;
    const bTurns = at(b, j) === nextX;
    if (
      nextX === right ||
      (aTurns && next >= 0) ||
      (bTurns && next <= 0) ||
      Math.abs(next) <= SAME_M
    )
      chain.push(nextX, next >= 0 ? aY : bY);
    if (aTurns) i += 2;
    if (bTurns) j += 2;
    x = nextX;
    y = aY;
    lead = next;
  }
  return chain;
}

/** Adds to a chain another that starts where it ends. No corner is left where they run straight on. */
export function extend(chain: Chain, next: Chain): void {
  const end = chain.length - 2;
  const fromX = at(chain, end - 2);
  const fromY = at(chain, end - 1);
  const share = (at(chain, end) - fromX) / (at(next, 2) - fromX);
  const isStraight = Math.abs(fromY + share * (at(next, 3) - fromY) - at(chain, end + 1)) < SAME_M;
  let to = isStraight ? end : end + 2;
  for (let index = 2; index < next.length; index++) chain[to++] = at(next, index);
}
