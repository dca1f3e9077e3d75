import { posix } from 'node:path';
import { AppError } from '@/lib/errors/app-error';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import { Contents } from '@/lib/formats/contents';
import { categoryReader, converterFor, textUpTo } from '@/lib/formats/fields/converters';
import type { ReadOptions } from '@/lib/formats/options';
import { ignoredIn, SKIPPED_LISTED, type SurveyFile } from '@/lib/formats/read-survey-file';
import { readFile } from '@/lib/formats/read/readers';
import { excerpt, storableValue, type Values } from '@/lib/formats/storable';
import { rowText, type Row, type Table } from '@/lib/formats/table/row';
import type { Position } from '@/lib/geo/position';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';
import { textLimits, type ReportedDetection } from '@/lib/records/vocabulary';
import type { BoxList, BoxRow, Edges } from './box';
import { chooseImage, otherName, sizeOf, sizeText, type Mosaic } from './choose-image';
import { cocoBoxes } from './coco';
import type { BoxOptions } from './options';
import { boxHeader, tableBoxes } from './table';
import { isYolo, yoloBoxes } from './yolo';

const CLASS_LIST = /(?:^|\/)(?:classes\.txt|[^/]*\.names)$/i;

export interface PlacedMosaic extends Mosaic {
  place(column: number, row: number): Position;
  positionErrorM: number | null;
}

export interface BoxFile extends SurveyFile {
  /** The corners of each detection's box. */
  outlines: Position[][];
  otherImage?: string;
}

type Options = ReadOptions & BoxOptions & { filename: string };

/** The lists of boxes in a file, and the names of classes that a zip may hold beside them. */
async function listsIn(
  bytes: Buffer,
  contents: Contents,
  { anchor, filename }: Options,
): Promise<{ lists: BoxList[]; classes: string[] }> {
  const found = { lists: [] as BoxList[], classes: [] as string[] };
  const nothing: BoxList = { images: [], rows: [], unit: 'row', inShares: false };
  // YOLO writes an empty file for an image on which it found nothing. Any other is a failed export.
  if (bytes.length === 0 && !/\.(?:json|csv|tsv|xlsx|zip|gz)$/i.test(filename)) return found;

  async function takeTable({ name, format, rows: source }: Table): Promise<void> {
    const rows: Row[] = [];
    for (const row of source) {
      if (row.cells.length === 0) continue;
      contents.budget.spend('features');
      contents.budget.spend('values', row.cells.length);
      rows.push(row);
    }
    const header = boxHeader(rows, contents.mission);
    if (header) {
      for (const title of rows.slice(0, header.index)) contents.ignore('text', rowText(title));
      found.lists.push(tableBoxes(rows, header, anchor));
    } else if (isYolo(rows))
      found.lists.push(yoloBoxes(rows, format === 'delimited' ? posix.basename(name) : ''));
    else if (CLASS_LIST.test(name)) found.classes = rows.map(rowText);
    else if (rows.length === 0 && !name) found.lists.push(nothing);
    else contents.ignore(format === 'delimited' ? 'file' : 'sheet', name);
  }
  async function takeJson(json: unknown): Promise<boolean> {
    const list = Array.isArray(json) && json.length === 0 ? nothing : cocoBoxes(json);
    contents.budget.spend('features', list?.rows.length ?? 0);
    if (list) found.lists.push(list);
    return list !== undefined;
  }

  await readFile(bytes, { contents, takeTable, takeJson });
  if (found.lists.length === 0 || contents.layers.length > 0)
    throw new AppError('unreadable', { key: 'boxes.notBoxes' });
  return found;
}

/** Reads a box's label and score as a table's type and confidence are read. */
function describer(rows: BoxRow[], classes: string[]): (row: BoxRow) => Partial<ReportedDetection> {
  const [categoryOf, textOf] = [categoryReader(), textUpTo(textLimits.ordnanceModel)];
  const confidenceOf = converterFor('confidence', '', () => rows.map(({ score }) => score), {});
  return (row) => {
    const written = textOf(row.label);
    const isNumber = /^\d+(?:\.0+)?$/.test(written ?? '');
    // Each detector numbers its classes afresh, so a bare number is no type to be remembered.
    const label = isNumber ? textOf(classes[Number(written)]) : written;
    const category = categoryOf(label);
    const confidence = confidenceOf(row.score, {});
    const attributes: Values = { ...row.attributes };
    if ((isNumber || !label) && row.label != null) attributes.class = written ?? excerpt(row.label);
    if (confidence === null && row.score != null) attributes.score = row.score;
    return storableValue({
      ...(category ? { category } : label && { ordnanceModel: label }),
      ...(confidence !== null && { confidence }),
      attributes,
    }) as Partial<ReportedDetection>;
  };
}

/** A detector's boxes as detections on a mosaic, or a refusal that says what to do next. */
export async function readBoxes(
  bytes: Buffer,
  mission: MissionArea,
  mosaic: PlacedMosaic,
  options: Options,
): Promise<BoxFile> {
  const contents = new Contents(mission, options);
  const { lists, classes } = await listsIn(bytes, contents, options);
  const keyOf = (named: BoxRow['image']): string => `${named.name} ${sizeText(named)}`;
  const images = new Map(lists.flatMap((list) => list.images).map((one) => [keyOf(one), one]));
  const image = chooseImage([...images.values()], mosaic, options);
  const size = sizeOf(image, mosaic, options.imageSize);
  const describe = describer(
    lists.flatMap(({ rows }) => rows),
    options.classes?.split(',') ?? classes,
  );
  const outside = outsideMission(mission);
  const file: BoxFile = {
    ...{ detections: [], outlines: [], zones: [], skipped: [], ignored: [], layers: [] },
    ...{
      namedPhotos: [],
      pictures: new Map(),
      otherImage: otherName(image, mosaic, options.filename),
    },
  };
  let beyond = 0;

  function add(row: BoxRow, [left, top, right, bottom]: Edges, inShares: boolean): Phrase | null {
    const { width, height } = inShares ? { width: 1, height: 1 } : size;
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    if (Math.min(x, y, width - x, height - y) < 0) {
      beyond++;
      return phrase('boxes.beyondImage', { size: sizeText(size) });
    }
    const within = (share: number): number => Math.min(1, Math.max(0, share));
    const place = (across: number, down: number): Position =>
      mosaic.place(within(across / width) * mosaic.width, within(down / height) * mosaic.height);
    const { lat, lon } = place(x, y);
    const problem = outside({ lat, lon });
    if (problem) return problem;
    const positionErrorM = mosaic.positionErrorM || undefined;
    const detection = { lat, lon, ...describe(row), ...(positionErrorM && { positionErrorM }) };
    contents.budget.spend('characters', JSON.stringify(detection.attributes).length);
    file.detections.push(detection);
    file.outlines.push([
      place(left, top),
      place(right, top),
      place(right, bottom),
      place(left, bottom),
    ]);
    return null;
  }

  let onOthers = 0;
  for (const { rows, unit, inShares } of lists) {
    for (const row of rows) {
      const { edges, number } = row;
      if (Array.isArray(edges) && keyOf(row.image) !== keyOf(image)) {
        onOthers++;
        continue;
      }
      const reason = Array.isArray(edges) ? add(row, edges, inShares) : edges;
      const at = { number, prefix: '', suffix: '' };
      if (reason) file.skipped.push({ at: phrase(`row.at.${unit}`, at), reason });
    }
  }
  // One stray box is a bad row. More show that the rest, too, were counted on a larger image.
  if (
    !image.width &&
    beyond > Math.max(file.detections.length > 0 ? 1 : 0, file.detections.length / 50)
  )
    throw new AppError('size-differs', {
      key: 'boxes.beyondLayer',
      values: { count: beyond, size: sizeText(size) },
      details: { isSizeAsked: true },
    });

  if (onOthers > 0) contents.ignore('box', undefined, onOthers);
  const [{ skipped }, ignored] = [file, ignoredIn(contents)];
  if (skipped.length > 0 && !options.skipBad) {
    const listed = { skipped: skipped.slice(0, SKIPPED_LISTED), skippedCount: skipped.length };
    const details = { ...listed, ignored, layers: [] };
    throw new AppError('bad-rows', { values: { count: skipped.length }, details });
  }
  return { ...file, ignored };
}
