import { simplifyLine, type Point } from '@/scripts/simplify-line';

export type { Point };
export type Attributes = Record<string, string | number>;

export interface Drawing {
  width: number;
  height: number;
  parts: string[];
  /** Where the page puts numbered notes. Words stay in the page, so that they are translated. */
  marks?: Point[];
}

const tenths = (value: number): number => Math.round(value * 10);

export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes)
    .map(([key, value]) => ` ${key}="${typeof value === 'number' ? +value.toFixed(2) : value}"`)
    .join('');
  return children.length
    ? `<${name}${written}>${children.join('')}</${name}>`
    : `<${name}${written}/>`;
}

/** Path data through points, in relative steps because those compress best. */
export function line(points: Point[]): string {
  let [lastX, lastY] = [0, 0];
  return simplifyLine(points, 0.15)
    .map(([x, y], index) => {
      const step = `${(tenths(x) - lastX) / 10} ${(tenths(y) - lastY) / 10}`;
      [lastX, lastY] = [tenths(x), tenths(y)];
      return `${['M', 'l'][index] ?? ' '}${step}`;
    })
    .join('');
}

export const ring = (points: Point[]): string => `${line(points)}z`;

/** Path data that a round line cap turns into dots. */
export const dots = (points: Point[]): string[] =>
  points.map(([x, y]) => `M${Math.round(x)} ${Math.round(y)}h0`);

export function stroke(d: string | string[], colour: string, width = 1, more?: Attributes): string {
  return element('path', {
    d: [d].flat().join(''),
    stroke: colour,
    'stroke-width': width,
    ...more,
  });
}

export function fill(d: string | string[], colour: string, more?: Attributes): string {
  return element('path', { d: [d].flat().join(''), fill: colour, ...more });
}

export function circle([cx, cy]: Point, r: number, more: Attributes): string {
  return element('circle', { cx, cy, r, ...more });
}

export function place([x, y]: Point, transform: string, ...children: string[]): string {
  const translate = `translate(${Math.round(x)} ${Math.round(y)})`;
  return element('g', { transform: `${translate}${transform}` }, ...children);
}

/** A vertical fade of one colour, to be used as `url(#id)`. */
export function fade(id: string, colour: string, top: number, bottom: number): string {
  const stops = [top, bottom].map((opacity, offset) =>
    element('stop', { offset, 'stop-color': colour, 'stop-opacity': opacity }),
  );
  return element('linearGradient', { id, x2: 0, y2: 1 }, ...stops);
}

export function range(from: number, to: number, step = 1): number[] {
  return Array.from(
    { length: Math.floor((to - from) / step + 1e-9) + 1 },
    (_, i) => from + i * step,
  );
}

/** A repeatable source of numbers between two bounds, so that redrawing changes no file. */
export function seeded(seed: number): (from: number, to: number) => number {
  let state = seed * 7919;
  return (from, to) => {
    state = (state * 48271) % 2147483647;
    return from + (state / 2147483647) * (to - from);
  };
}

export function bell(distance: number, spread: number): number {
  return Math.exp(-((distance / spread) ** 2));
}

/** Points round a centre, at a radius that may vary with the angle. */
export function around([x, y]: Point, radius: (angle: number) => number): Point[] {
  return range(0, 2 * Math.PI, Math.PI / 60).map((angle) => [
    x + radius(angle) * Math.cos(angle),
    y + radius(angle) * Math.sin(angle),
  ]);
}
