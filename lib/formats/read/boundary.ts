import { AppError, isAppError } from '@/lib/errors/app-error';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import { chooseSystems } from '@/lib/formats/choose-system';
import { Contents } from '@/lib/formats/contents';
import { zoneNameColumn } from '@/lib/formats/fields/names';
import { unreadable, type Budget } from '@/lib/formats/limits';
import { placer } from '@/lib/formats/place';
import { excerpt, storableText, type Values } from '@/lib/formats/storable';
import type { Position } from '@/lib/geo/position';
import { centreOf, type Shape } from '@/lib/geo/shape';
import { jsonReader } from './geojson';
import { kmlReader } from './kml';
import { InputFile, type ReadContext } from './reader';
import { isZip, openZip } from './zip';

export interface Outline {
  name: string | null;
  geometry: Shape;
}

/** A point, or a line or damaged point, which has no position here. It may stand for a find. */
export interface Mark {
  label: string;
  position?: Position;
}

type Read = (bytes: Buffer, context: ReadContext) => Promise<void>;

/** A boundary comes before its mission, so it may lie anywhere. */
const ANYWHERE = { lat: 0, lon: 0, radiusKm: 25_000 };

export function badBoundary({ phrase: key, values }: Phrase): AppError {
  return new AppError('unreadable', { key, values });
}

/** For strangers' files: none of these readers starts a thread or unpacks more than the budget. */
export const readKmlOrGeoJson: Read = async (bytes, context) => {
  if (bytes.length === 0) throw unreadable('empty');
  const files = isZip(bytes) ? [] : [bytes];
  if (isZip(bytes)) {
    for (const [path, unpack] of await openZip(bytes, context.contents.budget))
      if (/(?:^|\/)[^./][^/]*\.kml$/i.test(path)) files.push(await unpack());
  }
  const otherFormat = badBoundary(phrase('boundary.format'));
  if (files.length === 0) throw otherFormat;
  for (const each of files) {
    const file = new InputFile(each, new Map(), { name: '', depth: 0 }, undefined);
    const reader = [kmlReader, jsonReader].find(({ recognises }) => recognises(file));
    if (!reader) throw otherFormat;
    try {
      await reader.read(file, context);
    } catch (error) {
      // Its own words list formats that only an import takes.
      throw isAppError(error) && error.particulars.key === 'file.unreadable.format'
        ? otherFormat
        : error;
    }
  }
};

const nameIn = (values: Values): string =>
  excerpt(values[zoneNameColumn(Object.keys(values)) ?? ''] ?? '');

function labelOf(values: Values): string {
  const { description } = values;
  const words = typeof description === 'string' ? storableText(description.slice(0, 300)) : '';
  return [nameIn(values), words].filter(Boolean).join(' – ').replace(/\s+/g, ' ');
}

/**
 * A file's polygons on WGS 84, not yet checked. A damaged one refuses them all. Its points and lines
 * are `marks`, and `labels` is what it says of the polygons.
 */
export async function readBoundary(
  bytes: Buffer,
  read: Read,
  budget: Budget,
): Promise<{ outlines: Outline[]; marks: Mark[]; labels: Mark[] }> {
  const contents = new Contents(ANYWHERE, { skipBad: false }, 'import', budget);
  await read(bytes, { contents, takeTable: async () => {} });

  const outlines: Outline[] = [];
  const marks: Mark[] = [];
  const labels: Mark[] = [];
  const choices = chooseSystems(contents.layers, contents);
  for (const [index, layer] of contents.layers.entries()) {
    const choice = choices[index];
    const place = choice?.system && placer(layer, choice, false, ANYWHERE);
    for (const feature of layer.features) {
      if (feature.problem?.phrase === 'row.noPosition') continue;
      const [placed, label] = [place?.(feature), labelOf(feature.values)];
      if (feature.point) {
        marks.push({ label, ...(placed && 'position' in placed && placed) });
        continue;
      }
      if (!placed) throw badBoundary(phrase('boundary.system'));
      if ('problem' in placed) throw badBoundary(placed.problem);
      if (!('shape' in placed)) continue;
      outlines.push({ name: nameIn(feature.values) || null, geometry: placed.shape });
      if (label) labels.push({ label, position: centreOf(placed.shape) });
    }
  }
  if (outlines.length === 0) throw badBoundary(phrase('boundary.noOutline'));
  for (const kind of ['line', 'track'] as const) {
    const { count = 0, names = [] } = contents.ignored.get(kind) ?? {};
    for (let at = 0; at < count; at++) marks.push({ label: names[at] ?? '' });
  }
  return { outlines, marks, labels };
}
