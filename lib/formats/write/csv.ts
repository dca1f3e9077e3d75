import { isPlainText } from '@/lib/formats/flat-record';
import { readCoordinate } from '@/lib/formats/table/source';
import { csvHead, csvLine } from './csv-line';
import {
  asScalars,
  attributeColumns,
  detectionColumns,
  flatDetection,
  type Export,
} from './flatten';

const LAT_COLUMN = detectionColumns.indexOf('lat');

/**
 * A note may hold a line that reads like a row, with a latitude in the right column. An import would
 * report it as a row swallowed by stray quotes, so such a note is written as JSON, on one line.
 */
function fits(value: unknown): value is string {
  const readsAsRow = (line: string): boolean =>
    [',', ';'].some((mark) => readCoordinate(line.split(mark)[LAT_COLUMN]?.trim() ?? ''));
  return (
    isPlainText(value) &&
    !(
      /[\r\n]/.test(value) &&
      value
        .split(/[\r\n]/)
        .slice(1)
        .some(readsAsRow)
    )
  );
}

export async function* writeCsv({ detections, separator }: Export): AsyncGenerator<string> {
  const names = [...detectionColumns, ...(await attributeColumns(detections)), 'exact'];
  const columns = new Set(names);

  yield csvHead(names, separator);
  for await (const batch of detections) {
    const rows = batch.map((detection) => asScalars(flatDetection(detection), { columns, fits }));
    yield rows
      .map((row) =>
        csvLine(
          names.map((name) => row.get(name)),
          separator,
        ),
      )
      .join('');
  }
}
