import type { ColourScale } from '@/lib/records/schemas/layer';
import { TILE } from './pyramid';
import type { Tiff } from './tiff';
import type { Square } from './tiff-squares';

/** From dark to bright, with none of the reds, oranges and yellows that mean a hazard. */
const COLOURS = ['#0b0a22', '#2b2f77', '#2f6aa8', '#3aa6bd', '#9adfdc', '#ffffff'];

const MOST_SAMPLED = 500_000;
/** A patch of this side with one value throughout may be fill. */
const PATCH = 16;
/** Any but a usual value needs this many patches, so that a small even object is not taken for fill. */
const FILL_PATCHES = 4;
const MOST_FLAT_VALUES = 1000;
/** Data with fewer different values than this is rounded, and real ground in it may be flat. */
const FINE_VALUES = 5000;
const USUAL_FILLS = [0, 255, 32767, 65535];

/** What a first reading finds in a file whose numbers are not ready-made colours. */
export interface ValueRange {
  least: number;
  most: number;
  /** All but the lowest and highest half percent lie between these. */
  low: number;
  high: number;
  /** Values that stand for no data, though the file does not say so. */
  fills: number[];
}

/** False also for the numbers that programs write for no data without declaring them. */
export function isMeasured(value: number, noData: number | null): boolean {
  if (value === noData || !(Math.abs(value) < 1e30)) return false;
  return value > -9999 || ![-9999, -10000, -32767, -32768, -99999, -(2 ** 31)].includes(value);
}

/** The value that fills a patch, or NaN. */
function flatValue({ channels: [band], hidden }: Square, left: number, top: number): number {
  const { values, start, stride, step } = band;
  const first = values[start + top * stride + left * step] ?? NaN;
  if (hidden[top * TILE + left]) return NaN;
  for (let y = top; y < top + PATCH; y++) {
    for (let x = left; x < left + PATCH; x++)
      if (values[start + y * stride + x * step] !== first) return NaN;
  }
  return first;
}

/** `flat` counts the patches of each value. */
function fillsAmong(flat: Map<number, number>, sampled: number[]): number[] {
  const others = Float64Array.from(
    sampled.filter((value) => value !== 0 && !flat.has(value)),
  ).sort();
  const at = (share: number): number => others[Math.floor(others.length * share)] ?? NaN;
  const [low, high] = [at(0.005), at(0.995)];
  const isApart = (value: number): boolean => Math.max(low - value, value - high) > high - low;
  const isFine = new Set(others).size > FINE_VALUES;
  // If nearly all is flat, the few other values are objects, and say nothing of the ground.
  const isMostlyFlat = others.length < sampled.length / 20;
  const fills = [...flat].flatMap(([value, patches]) => {
    const isOdd = patches >= FILL_PATCHES && !isMostlyFlat && (isFine || isApart(value));
    return isOdd || USUAL_FILLS.includes(value) ? [value] : [];
  });
  return !flat.has(0) && isApart(0) ? [0, ...fills] : fills;
}

export async function measureValues(
  squares: AsyncIterable<Square>,
  { image, noData, kind }: Tiff,
): Promise<ValueRange> {
  const channelCount = kind === 'band' ? 1 : 3;
  // Odd, so that the sample does not keep to the same columns.
  const every = Math.ceil((image.width * image.height * channelCount) / MOST_SAMPLED) | 1;
  const [sampled, flat, usual] = [[] as number[], new Map<number, number>(), new Set<number>()];
  let [least, most, untilSample] = [Infinity, -Infinity, 1];

  const measure = (square: Square): void => {
    const { width, height, hidden } = square;
    for (const { values, start, stride, step } of square.channels.slice(0, channelCount)) {
      for (let y = 0; y < height; y++) {
        for (let x = 0, at = start + y * stride; x < width; x++, at += step) {
          const value = values[at] ?? NaN;
          if (hidden[y * TILE + x] || !isMeasured(value, noData)) continue;
          if (--untilSample === 0) {
            sampled.push(value);
            untilSample = every;
          }
          if (value >= least && value <= most) continue;
          if (USUAL_FILLS.includes(value)) usual.add(value);
          else [least, most] = [Math.min(least, value), Math.max(most, value)];
        }
      }
    }
    for (let top = 0; top + PATCH <= height; top += PATCH) {
      for (let left = 0; left + PATCH <= width; left += PATCH) {
        const value = flatValue(square, left, top);
        if (!isMeasured(value, noData)) continue;
        if (flat.size < MOST_FLAT_VALUES || flat.has(value) || USUAL_FILLS.includes(value))
          flat.set(value, (flat.get(value) ?? 0) + 1);
      }
    }
  };
  for await (const square of squares) measure(square);

  const fills = fillsAmong(flat, sampled);
  const sorted = Float64Array.from(sampled.filter((value) => !fills.includes(value))).sort();
  const ends = [least, most, ...[...usual].filter((value) => !fills.includes(value))];
  const found = ends.filter(Number.isFinite);
  [least, most] = found.length > 0 ? [Math.min(...found), Math.max(...found)] : [0, 1];
  const at = (share: number): number | undefined => sorted[Math.floor(sorted.length * share)];
  return { least, most, low: at(0.005) ?? least, high: at(0.995) ?? most, fills };
}

/**
 * A stray value must not flatten the picture, and a small warm spot must not get the same colour as
 * the warmest ordinary ground. So the scale reaches beyond the ordinary values, but not without bound.
 */
export function scaleOf({ least, most, low, high }: ValueRange, unit: string | null): ColourScale {
  const spread = high - low || most - least || 1;
  const [from, to] = [Math.max(least, low - spread / 4), Math.min(most, high + spread)];
  const digits = Math.min(100, Math.max(0, 2 - Math.floor(Math.log10(spread))));
  const rounded = (value: number): number => Number(value.toFixed(digits));
  const top = rounded(to) > rounded(from) ? to : from + spread;
  return { low: rounded(from), high: rounded(top), unit, colours: COLOURS };
}

/** The value to draw as white, in colours of more than 8 bits. A 12-bit camera fills few of 16. */
export function whiteOf({ most, high }: ValueRange): number {
  const brightest = Math.min(most, 2 * high);
  const usual = [1, 255, 65535].find((white) => brightest <= white && brightest > white / 3);
  // The margin keeps bright ground from passing for white fill.
  return usual ?? (brightest * 1.1 || 1);
}
