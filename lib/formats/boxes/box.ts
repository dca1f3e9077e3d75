import type { Phrase } from '@/lib/errors/phrase';
import type { Values } from '@/lib/formats/storable';
import { parseDecimal } from '@/lib/geo/angle';

/** The image that a file says that boxes were made on, as far as it says. */
export interface NamedImage {
  /** Empty if the file gives none. */
  name: string;
  width?: number;
  height?: number;
}

/** Left, top, right and bottom, from the image's top left corner. */
export type Edges = [number, number, number, number];

/** One row of a file of boxes. */
export interface BoxRow {
  number: number;
  image: NamedImage;
  /** Or why they cannot be read. */
  edges: Edges | Phrase;
  label?: unknown;
  score?: unknown;
  attributes?: Values;
}

/** A file of boxes, or one sheet or entry of it. */
export interface BoxList {
  /** Also those on which nothing was found. */
  images: NamedImage[];
  rows: BoxRow[];
  unit: 'row' | 'feature';
  /** The edges are shares of the image's width and height, and not pixels. */
  inShares: boolean;
}

/** NaN for anything that is no number. */
export function numberIn(value: unknown): number {
  if (typeof value === 'number') return value;
  return (typeof value === 'string' ? parseDecimal(value) : null) ?? NaN;
}

export function edgesFrom(
  numbers: number[],
  kind: 'edges' | 'corner' | 'centre',
): Edges | undefined {
  const [x = NaN, y = NaN, third = NaN, fourth = NaN] = numbers;
  const edges: Edges =
    kind === 'edges'
      ? [x, y, third, fourth]
      : kind === 'corner'
        ? [x, y, x + third, y + fourth]
        : [x - third / 2, y - fourth / 2, x + third / 2, y + fourth / 2];
  const isBox = edges.every(Number.isFinite) && edges[2] >= edges[0] && edges[3] >= edges[1];
  return isBox ? edges : undefined;
}

/** No detector draws all its boxes within the first pixel. A box may jut out of the image a little. */
export function areShares(rows: BoxRow[]): boolean {
  const boxes = rows.flatMap(({ edges }) => (Array.isArray(edges) ? [edges] : []));
  return boxes.filter((edges) => Math.max(...edges) <= 1.5).length * 2 > boxes.length;
}
