import { AppError, isAppError } from '@/lib/errors/app-error';
import type { Contents } from '@/lib/formats/contents';
import type { Geometry, Layer } from '@/lib/formats/layer';
import { logLimits, pastLogLimit } from '@/lib/formats/limits';
import { readUnlessDigList, type DigCheck } from '@/lib/formats/read/dig-signs';
import type { ByteSource } from '@/lib/formats/read/stream';
import type { Header } from '@/lib/formats/table/find-header';
import type { OpenTable, RowReader } from '@/lib/formats/table/read-body';
import { cellText, type Cell, type Row } from '@/lib/formats/table/row';
import { readSources } from '@/lib/formats/table/source';
import type { Position } from '@/lib/geo/position';
import { judgePoints } from './judge-layers';
import { featureLog, Log, type LogOptions } from './log';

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
function shiftedRowRepairer(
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

/** Every table and layer of a file that could be a track. */
export async function collectLogs(
  file: ByteSource,
  contents: Contents,
  options: LogOptions,
  digCheck?: DigCheck,
): Promise<Log[]> {
  const logs: Log[] = [];
  let rowsRead = 0;
  const logRows = ({ layer, header, sample }: OpenTable): RowReader => {
    const rows = sample.map(({ cells }) => cells);
    const log = new Log(layer, layer.table?.headings ?? [], rows, options);
    logs.push(log);
    const repair = shiftedRowRepairer(header, contents.mission);
    return (row, written) => {
      const { cells, geometry } = repair(row, written);
      log.add(cells, geometry.problem ? undefined : geometry.points[0], geometry, row.startsLine);
      if (++rowsRead > logLimits.rows) throw pastLogLimit('rows');
    };
  };
  await readUnlessDigList(file, contents, logRows, digCheck).catch((error: unknown) => {
    // An import's advice is to leave out its pictures.
    const isTooLarge = isAppError(error) && error.particulars.key === 'file.limit.megabytes';
    throw isTooLarge ? pastLogLimit('whole') : error;
  });

  const marks: Layer[] = [];
  for (const layer of contents.layers.filter(({ table }) => !table)) {
    // Waypoints and placemarks mark things, such as the home point, unless they are plainly a log.
    const marksThings = ['gpx', 'kml', 'cot', 'plan'].includes(layer.format);
    if (marksThings && judgePoints(layer).kind !== 'log') marks.push(layer);
    else logs.push(featureLog(layer, layer.features, options));
  }
  if (logs.some(({ count }) => count > 0)) return logs;

  const timed = marks.filter(({ features }) => features.some(({ values }) => values.time));
  if (timed.length > 0 && options.as !== 'track')
    throw new AppError('not-a-track', { details: { layers: [] } });
  for (const layer of timed) logs.push(featureLog(layer, layer.features, options));
  return logs;
}
