import type { Geometry } from '@/lib/formats/layer';
import type { Header } from '@/lib/formats/table/find-header';
import { cellText, type Cell, type Row } from '@/lib/formats/table/row';
import { readSources } from '@/lib/formats/table/source';
import type { Position } from '@/lib/geo/position';

interface Fix {
  cells: Cell[];
  geometry: Geometry;
}

/** About a kilometre, as a share of a coordinate in degrees or in metres. */
const NEAR_SHARE = 0.0003;

function isNear({ points: [here], problem }: Geometry, { points: [there] }: Geometry): boolean {
  if (problem || !here || !there) return false;
  const [x = NaN, y = NaN, lastX = NaN, lastY = NaN] = [here[0], here[1], there[0], there[1]];
  return Math.hypot(x - lastX, y - lastY) < Math.hypot(lastX, lastY) * NEAR_SHARE;
}

function shapeOf(cell: Cell): string {
  return cellText(cell).replace(/-?\d+(?:[.,]\d+)?/g, '0');
}

/** Cuts the row where its cells look most like those of a sound row. Cells that may lie on either side are left empty. */
function realigned(cells: Cell[], shift: number, sound: Cell[]): Cell[] {
  let [score, best, first, last] = [0, 0, 0, 0];
  for (let column = 0; column < sound.length; column++) {
    const shape = shapeOf(sound[column]);
    score += Number(shapeOf(cells[column]) === shape);
    score -= Number(shapeOf(cells[column + shift]) === shape);
    if (score > best) [best, first] = [score, column + 1];
    if (score === best) last = column + 1;
  }
  return Array.from(sound, (_, column) =>
    column < first ? cells[column] : column < last ? undefined : cells[column + shift],
  );
}

/**
 * Some ground stations add columns in mid-flight, such as a battery's, and write no new header.
 * Returns a reader that puts such a row's cells back under their headings.
 */
export function shiftMender(
  { sources, row: headerRow }: Header,
  mission: Position,
): (row: Row, geometry: Geometry) => Fix {
  let sound: Fix | undefined;
  return ({ cells, width }, geometry) => {
    const shift = (width ?? NaN) - (headerRow?.width ?? NaN);
    const fix = { cells, geometry };
    if (!shift && !geometry.problem && geometry.points[0]?.[0]) sound = fix;
    if (!shift || !sound || isNear(geometry, sound.geometry)) return fix;
    const mended = realigned(cells, shift, sound.cells);
    const moved = readSources(mended, sources, mission).geometry;
    if (!isNear(moved, sound.geometry)) return fix;
    sound = { cells: sound.cells, geometry: moved };
    return { cells: mended, geometry: moved };
  };
}
