import { AppError } from '@/lib/errors/app-error';
import type { Contents } from '@/lib/formats/contents';
import type { Layer } from '@/lib/formats/layer';
import { readOtherFile, type DigCheck } from '@/lib/formats/read/other-file';
import type { OpenTable, RowReader } from '@/lib/formats/table/read-body';
import { MAX_FIXES } from '@/lib/records/track';
import { featureLog } from './feature-log';
import { judgePoints } from './judge-layers';
import { Log } from './log';
import type { TrackOptions } from './options';
import { shiftMender } from './shifted-rows';

/** Every table and layer of a file that could be a track. */
export async function collectLogs(
  bytes: Buffer,
  contents: Contents,
  options: TrackOptions,
  digCheck?: DigCheck,
): Promise<Log[]> {
  const logs: Log[] = [];
  let fixes = 0;
  const logRows = ({ layer, header, sample }: OpenTable): RowReader => {
    const rows = sample.map(({ cells }) => cells);
    const log = new Log(layer, layer.table?.headings ?? [], rows, options);
    logs.push(log);
    const mend = shiftMender(header, contents.mission);
    return (row, written) => {
      const { cells, geometry } = mend(row, written);
      const before = log.count;
      log.add(cells, geometry.problem ? undefined : geometry.points[0], geometry, row.startsLine);
      fixes += log.count - before;
      if (fixes > MAX_FIXES)
        throw new AppError('too-large', { key: 'track.tooLong', values: { limit: MAX_FIXES } });
    };
  };
  await readOtherFile(bytes, contents, logRows, digCheck);

  const marks: Layer[] = [];
  for (const layer of contents.layers.filter(({ table }) => !table)) {
    // Waypoints and placemarks mark things, such as the home point, unless they are plainly a log.
    const marksThings = ['gpx', 'kml', 'cot', 'plan'].includes(layer.format);
    if (marksThings && (await judgePoints(layer)).kind !== 'log') marks.push(layer);
    else logs.push(await featureLog(layer, layer.features, options));
  }
  if (logs.some(({ count }) => count > 0)) return logs;

  const timed = marks.filter(({ features }) => features.some(({ values }) => values.time));
  if (timed.length > 0 && options.as !== 'track')
    throw new AppError('not-a-track', { details: { layers: [] } });
  for (const layer of timed) logs.push(await featureLog(layer, layer.features, options));
  return logs;
}
