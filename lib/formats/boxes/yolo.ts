import { phrase } from '@/lib/errors/phrase';
import { rowText, type Row } from '@/lib/formats/table/row';
import { edgesFrom, numberIn, type BoxList, type BoxRow } from './box';

/** A class's number or name, then the centre and size as shares of the image, and perhaps a score. */
function lineOf(row: Row): Pick<BoxRow, 'edges' | 'label' | 'score'> {
  const words = rowText(row).split(/\s+/, 20);
  const first = Math.max(1, words.findLastIndex((word) => Number.isNaN(numberIn(word))) + 1);
  const numbers = words.slice(first).map(numberIn);
  const label = words.slice(0, first).join(' ');
  const fits =
    (numbers.length === 4 || numbers.length === 5) &&
    numbers.slice(0, 4).every((share) => share >= 0 && share <= 1) &&
    // Where a line has lost a value, its class must not take in a coordinate.
    !words.slice(0, first).some((word) => numberIn(word) % 1 > 0);
  const edges = (fits && edgesFrom(numbers, 'centre')) || phrase('boxes.badYolo');
  return { edges, label, score: numbers[4] };
}

const withoutComments = (rows: Row[]): Row[] => rows.filter((row) => !rowText(row).startsWith('#'));

export function isYolo(firstRows: Row[]): boolean {
  const lines = withoutComments(firstRows.slice(0, 50)).map(lineOf);
  const good = lines.filter(({ edges }) => Array.isArray(edges)).length;
  return good > 0 && good * 2 >= lines.length;
}

/** YOLO has one file for each image, and only the file's name tells which. */
export function yoloBoxes(rows: Row[], name: string): BoxList {
  const image = { name };
  return {
    images: [image],
    rows: withoutComments(rows).map((row) => ({ number: row.number, image, ...lineOf(row) })),
    unit: 'row',
    inShares: true,
  };
}
