import { AppError, isAppError } from '@/lib/errors/app-error';
import { phrase } from '@/lib/errors/phrase';
import type { MissionArea } from '@/lib/records/mission-area';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import type { Ignored, LayerReport, Skipped } from '@/lib/records/schemas/import';
import { chooseSystems, positionErrorM } from './choose-system';
import { Contents } from './contents';
import { readUnlessDigList, type DigCheck } from '@/lib/formats/read/dig-signs';
import { recordMaker, type FileZone, type RecordMaker } from './fields/records';
import { needsColumns, type Feature } from './layer';
import type { ReadOptions } from './options';
import { takePhotos, type NamedPhoto } from './photo-names';
import { placer, validatedShape, suggestSystems } from './place';
import {
  assertColumnsAndSystemKnown,
  axesQuestion,
  readingOf,
  type LayerReading,
} from './questions';
import { excerpt } from './storable';
import { featureRows } from '@/lib/formats/table/read-body';
import { judgeLayers } from './track/judge-layers';
import { unreadable } from './limits';

export interface SurveyFile {
  detections: ReportedDetection[];
  zones: FileZone[];
  skipped: Skipped[];
  ignored: Ignored[];
  layers: LayerReport[];
  namedPhotos: NamedPhoto[];
  pictures: Map<string, Buffer>;
}

type RecordReading = LayerReading & { records: RecordMaker };

/** More would not fit in a serverless host's answer. */
export const SKIPPED_LISTED = 10_000;

function locate({ layer, records }: RecordReading, { number, values }: Feature): Skipped['at'] {
  const label = excerpt(values[records.columns.ref ?? ''] ?? '');
  const unit = layer.table && layer.format !== 'json' ? 'row' : 'feature';
  const layerName = layer.name.replace(/#\d+$/, '');
  return phrase(`row.at.${unit}`, {
    number,
    prefix: layerName && `${layerName}: `,
    suffix: label && ` (${label})`,
  });
}

function fitSwapped(readings: LayerReading[], mission: MissionArea): boolean {
  for (const { layer, choice, axes } of readings) {
    if (axes === 'normal') return false;
    const place = placer(layer, choice, axes !== 'swapped', mission);
    for (const feature of layer.features) {
      if ('outside' in place(feature)) return false;
    }
  }
  return true;
}

export function ignoredIn({ ignored }: Contents): Ignored[] {
  return Array.from(ignored, ([kind, { count, names }]) => ({
    kind,
    count,
    at: names.join('; '),
    reason: phrase(`ignored.${kind}`, { count }),
  }));
}

function refuseLogs(contents: Contents): void {
  if (contents.options.as === 'detections') return;
  for (const [{ name }, { kind }] of judgeLayers(contents)) {
    if (kind !== 'log' && kind !== 'plan') continue;
    throw new AppError('track-log', {
      key: kind === 'plan' ? 'track.plan' : undefined,
      values: { name: name || 'none' },
      details: { layer: name, ...(kind === 'plan' && { plan: true }) },
    });
  }
}

async function readLayers(bytes: Buffer, contents: Contents, digCheck?: DigCheck): Promise<void> {
  try {
    await readUnlessDigList(bytes, contents, featureRows, digCheck);
  } catch (error) {
    // A log can have more rows than an import may, and "split it" would then be bad advice.
    if (isAppError(error) && error.code === 'too-large') refuseLogs(contents);
    throw error;
  }
  refuseLogs(contents);
}

/** A file's detections and zones, checked against the mission, or a refusal that says what to do next. */
export async function readSurveyFile(
  bytes: Buffer,
  mission: MissionArea,
  options: ReadOptions,
  digCheck?: DigCheck,
): Promise<SurveyFile> {
  const contents = new Contents(mission, options);
  await readLayers(bytes, contents, digCheck);
  const foundSomething = contents.layers.some(
    (layer) => layer.features.length > 0 || needsColumns(layer),
  );
  const onlyClutter = [...contents.ignored.keys()].every((kind) =>
    ['file', 'sheet', 'text', 'attributes'].includes(kind),
  );
  if (!foundSomething && onlyClutter) throw unreadable('nothing');

  const choices = chooseSystems(contents.layers, contents);
  const all: RecordReading[] = [];
  for (const [index, layer] of contents.layers.entries()) {
    const [choice, records] = [choices[index], recordMaker(layer, contents)];
    if (choice) all.push({ ...readingOf(layer, choice, contents, records), records });
  }
  const layers = all.map(({ report }) => report);
  for (const { name } of layers.filter(({ ignored }) => ignored)) contents.ignore('chosen', name);
  const readings = all.filter(({ report }) => !report.ignored);
  assertColumnsAndSystemKnown(readings, layers);

  const file: Omit<SurveyFile, 'ignored' | 'namedPhotos' | 'pictures'> = {
    detections: [],
    zones: [],
    skipped: [],
    layers,
  };
  let anyOutside = false;
  for (const reading of readings) {
    const { layer, choice, axes, records, report } = reading;
    const place = placer(layer, choice, axes === 'swapped', mission);
    let outside = 0;
    for (const feature of layer.features) {
      let placed = place(feature);
      if ('shape' in placed) placed = await validatedShape(placed.shape);
      if ('position' in placed)
        file.detections.push(
          records.detection(feature, placed.position, positionErrorM(feature, choice)),
        );
      else if ('shape' in placed) file.zones.push(records.zone(feature, placed.shape));
      else file.skipped.push({ at: locate(reading, feature), reason: placed.problem });
      if ('outside' in placed) outside++;
    }
    if (outside * 2 > layer.features.length) report.suggestions = suggestSystems(layer, mission);
    anyOutside ||= outside > 0;
  }

  if (anyOutside && fitSwapped(readings, mission)) throw axesQuestion(contents, layers);
  const photos = takePhotos(file.detections, contents);
  const ignored = ignoredIn(contents);
  const { length: count } = file.skipped;
  if (count > 0 && !options.skipBad) {
    const details = {
      skipped: file.skipped.slice(0, SKIPPED_LISTED),
      skippedCount: count,
      ignored,
      layers,
    };
    throw new AppError('bad-rows', { values: { count }, details });
  }
  return { ...file, ignored, ...photos };
}
