import { AppError, isAppError } from '@/lib/errors/app-error';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import { chooseSystems } from '@/lib/formats/choose-system';
import { Contents } from '@/lib/formats/contents';
import { zoneNameColumn } from '@/lib/formats/fields/names';
import { unreadable, type Budget } from '@/lib/formats/limits';
import { placer } from '@/lib/formats/place';
import { excerpt } from '@/lib/formats/storable';
import type { Shape } from '@/lib/geo/shape';
import { jsonReader } from './geojson';
import { kmlReader } from './kml';
import { InputFile, type ReadContext } from './reader';
import { isZip, openZip } from './zip';

export interface Outline {
  name: string | null;
  geometry: Shape;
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

/** A file's polygons on WGS 84, not yet checked. Points and lines are passed over, but nothing damaged is. */
export async function readBoundary(bytes: Buffer, read: Read, budget: Budget): Promise<Outline[]> {
  const contents = new Contents(ANYWHERE, { skipBad: false }, 'import', budget);
  await read(bytes, { contents, takeTable: async () => {} });

  const outlines: Outline[] = [];
  const choices = chooseSystems(contents.layers, contents);
  for (const [index, layer] of contents.layers.entries()) {
    const choice = choices[index];
    const features = layer.features.filter(
      ({ point, problem }) => !point && problem?.phrase !== 'row.noPosition',
    );
    if (features.length === 0) continue;
    if (!choice?.system) throw badBoundary(phrase('boundary.system'));
    const place = placer(layer, choice, false, ANYWHERE);
    for (const feature of features) {
      const placed = place(feature);
      if ('problem' in placed) throw badBoundary(placed.problem);
      const name = feature.values[zoneNameColumn(Object.keys(feature.values)) ?? ''];
      if ('shape' in placed)
        outlines.push({ name: excerpt(name ?? '') || null, geometry: placed.shape });
    }
  }
  if (outlines.length === 0) throw badBoundary(phrase('boundary.noOutline'));
  return outlines;
}
