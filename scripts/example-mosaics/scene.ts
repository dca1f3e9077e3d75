// A surface with a colour, a height and a warmth at each pixel, and what two cameras make of it.
import { randomFor } from '@/lib/example/flights';
import type { Spot } from '@/lib/example/ground';
import { mosaics, pixelAt, spotAt } from '@/lib/example/mosaics';

export type Colour = readonly [red: number, green: number, blue: number];

export interface Surface {
  colour: Colour;
  heightM: number;
  celsius: number;
}

const { width, height, pixelM } = mosaics.camera;
const colours = new Float32Array(width * height * 3);
const heights = new Float32Array(width * height);
const warmths = new Float32Array(width * height);
const read = (values: Float32Array, at: number): number => values[at] ?? 0;

export const random = randomFor('the invented field');
export const between = (low: number, high: number): number => low + random() * (high - low);
export const blend = (from: number, to: number, share: number): number =>
  from + (to - from) * share;

export function mix(from: Colour, to: Colour, share: number): Colour {
  return [blend(from[0], to[0], share), blend(from[1], to[1], share), blend(from[2], to[2], share)];
}

/** Goes smoothly from 0 at `from` to 1 at `to`. */
export function ramp(from: number, to: number, value: number): number {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

const lattice = Float32Array.from({ length: 512 * 512 }, random);
const corner = (x: number, y: number): number => read(lattice, ((y & 511) << 9) | (x & 511));

/** Smooth noise from 0 to 1, with features about `sizeM` across. It is turned to hide its lattice. */
export function noise(east: number, north: number, sizeM: number): number {
  const x = (0.8 * east + 0.6 * north) / sizeM + sizeM * 37;
  const y = (0.8 * north - 0.6 * east) / sizeM + sizeM * 91;
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const across = ramp(0, 1, x - left);
  return blend(
    blend(corner(left, top), corner(left + 1, top), across),
    blend(corner(left, top + 1), corner(left + 1, top + 1), across),
    ramp(0, 1, y - top),
  );
}

/** Noise with ragged edges. */
export function patches(east: number, north: number, sizeM: number): number {
  return (
    0.5 * noise(east, north, sizeM) +
    0.3 * noise(north, east, sizeM / 2.7) +
    0.2 * noise(east, north, sizeM / 8.3)
  );
}

export function fill(surfaceAt: (east: number, north: number) => Surface): void {
  for (let at = 0; at < heights.length; at++) {
    const spot = spotAt(mosaics.camera, (at % width) + 0.5, Math.floor(at / width) + 0.5);
    const { colour, heightM, celsius } = surfaceAt(spot[0], spot[1]);
    colours.set(colour, at * 3);
    heights[at] = heightM;
    warmths[at] = celsius;
  }
}

export interface Lump extends Surface {
  lengthM: number;
  widthM?: number;
  angle?: number;
  /** How much of its height is a dome's, where the rest is a wall's. */
  domeM?: number;
  opacity?: number;
  /** Its edge fades over its whole radius. */
  isSoft?: boolean;
}

/** Lays an ellipse on the ground, under anything that is much higher. */
export function lay(spot: Spot, lump: Lump): void {
  const { lengthM, widthM = lengthM, angle = 0, heightM, domeM = heightM, opacity = 1 } = lump;
  const [x, y] = pixelAt(mosaics.camera, spot);
  const [long, short] = [lengthM / pixelM / 2, widthM / pixelM / 2];
  const [cos, sin, reach] = [Math.cos(angle), Math.sin(angle), Math.max(long, short) + 1];
  const [left, right] = [Math.max(0, Math.floor(x - reach)), Math.min(width, x + reach)];
  for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(height, y + reach); row++) {
    for (let column = left; column < right; column++) {
      const [dx, dy, at] = [column + 0.5 - x, row + 0.5 - y, row * width + column];
      const out = Math.hypot((dx * cos + dy * sin) / long, (dy * cos - dx * sin) / short);
      const edge = lump.isSoft ? ramp(1, 0.2, out) : ramp(-0.6, 0.6, (1 - out) * short);
      const top = heightM - domeM * (1 - Math.sqrt(Math.max(0, 1 - out * out)));
      if (edge === 0 || top < read(heights, at) - 0.15) continue;
      const share = edge * opacity;
      lump.colour.forEach((value, band) => {
        colours[at * 3 + band] = blend(read(colours, at * 3 + band), value, share);
      });
      if (!lump.isSoft) heights[at] = blend(read(heights, at), top, share);
      warmths[at] = blend(read(warmths, at), lump.celsius, share);
    }
  }
}

/** Warms the ground over something buried, and changes nothing that the eye sees. */
export function warm(spot: Spot, radiusM: number, degrees: number): void {
  const [x, y] = pixelAt(mosaics.camera, spot);
  const reach = Math.ceil((2.5 * radiusM) / pixelM);
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const at = (Math.floor(y) + dy) * width + Math.floor(x) + dx;
      const out = (Math.hypot(dx, dy) * pixelM) / radiusM;
      warmths[at] = read(warmths, at) + degrees * Math.exp(-out * out);
    }
  }
}

const SUN: Colour = [0.5, 0.47, 0.4];
const SKY: Colour = [0.54, 0.57, 0.62];

/** Red, green and blue, under a sun in the south-east. */
export function photograph(): Uint8ClampedArray {
  const pixels = new Uint8ClampedArray(colours.length);
  const shadowTops = new Float32Array(heights.length);
  for (let at = heights.length - 1; at >= 0; at--) {
    const here = read(heights, at);
    const [near, far] = [read(shadowTops, at + width + 1), read(shadowTops, at + width)];
    const shadowTop = 0.85 * near + 0.15 * far - pixelM * 1.5;
    shadowTops[at] = Math.max(here, shadowTop);
    const facing = (here - read(heights, at + width + 1)) / pixelM;
    const sun = ramp(0.04, 0, shadowTop - here) * (1 + 0.5 * Math.tanh(facing * 0.8));
    for (const band of [0, 1, 2] as const)
      pixels[at * 3 + band] = read(colours, at * 3 + band) * (SKY[band] + SUN[band] * sun);
  }
  return pixels;
}

/** A real imager's noise leaves no patch at one value, so the console takes such a patch for fill. */
function withGrain(values: Float32Array, columns: number): Float32Array {
  const side = 16;
  for (let top = 0; top < values.length; top += side * columns) {
    for (let first = top; first + side <= top + columns; first += side) {
      const patch = Array.from({ length: side * side }, (_, at) =>
        read(values, first + Math.floor(at / side) * columns + (at % side)),
      );
      if (new Set(patch).size === 1) values[first] = read(values, first) + 0.25;
    }
  }
  return values;
}

/** Degrees Celsius at half the resolution, blurred as a thermal lens blurs. Coarse steps keep the file small. */
export function thermogram(): Float32Array {
  const weights = [1, 3, 4, 4, 3, 1];
  const { width: columns, height: rows } = mosaics.thermal;
  const values = Float32Array.from({ length: columns * rows }, (_, at) => {
    const [x, y] = [2 * (at % columns) - 2, 2 * Math.floor(at / columns) - 2];
    let sum = 0;
    weights.forEach((down, dy) => {
      const row = Math.min(height - 1, Math.max(0, y + dy));
      weights.forEach((across, dx) => {
        const column = Math.min(width - 1, Math.max(0, x + dx));
        sum += down * across * read(warmths, row * width + column);
      });
    });
    return Math.round((sum / 256) * 4) / 4;
  });
  return withGrain(values, columns);
}
