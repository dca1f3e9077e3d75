// The example's files, as a planner, a drone and a quality team would hand them in.
import { zipSync, type Zippable } from 'fflate';
import { csvHead, csvLine, type CsvValue } from '@/lib/formats/write/csv';
import type { Translator } from '@/lib/i18n/catalogues';
import { cast } from './cast';
import { writtenFor } from './digs';
import { evidencePicture } from './evidence-picture';
import type { ExampleFlight } from './flights';
import { exampleZones } from './ground';
import { mosaicOf } from './mosaics';
import { exampleSeeds } from './objects';
import type { ExampleTarget } from './survey';

export interface RawFile {
  name: string;
  bytes: Buffer;
}

function csvFile(name: string, headings: string[], rows: CsvValue[][]): RawFile {
  return { name, bytes: Buffer.from(csvHead(headings) + rows.map((row) => csvLine(row)).join('')) };
}

/** With a fixed date inside, so that every build gives the same bytes. */
export function zipFile(name: string, files: RawFile[]): RawFile {
  const entries: Zippable = Object.fromEntries(files.map((file) => [file.name, file.bytes]));
  return { name, bytes: Buffer.from(zipSync(entries, { mtime: '2025-06-12T12:00:00' })) };
}

export function zonesFile(t: Translator): RawFile {
  const features = exampleZones.map(({ key, geometry }) => ({
    type: 'Feature',
    properties: { name: t(`console.invented.${key}`) },
    geometry,
  }));
  const text = JSON.stringify({ type: 'FeatureCollection', features });
  return { name: 'zones.geojson', bytes: Buffer.from(text) };
}

export function logName({ file }: Pick<ExampleFlight, 'file'>): string {
  return `${file}-log.csv`;
}

export function pictureName({ ref }: { ref: string }): string {
  return `drawn-${ref}.jpg`;
}

export function logFile({ file, fixes }: Pick<ExampleFlight, 'file' | 'fixes'>): RawFile {
  return csvFile(
    logName({ file }),
    ['time', 'lat', 'lon', 'height_agl_m'],
    fixes.map(({ time, lat, lon, heightM }) => [time.toISOString(), lat, lon, heightM]),
  );
}

/** A detector's boxes on the flight's mosaic, or else a table of positions with the picture that each row names. */
export async function detectionsFile(flight: ExampleFlight): Promise<RawFile> {
  const mosaic = mosaicOf(flight.settings.sensor);
  if (mosaic)
    return csvFile(
      `${flight.file}-boxes.csv`,
      ['image', 'xmin', 'ymin', 'xmax', 'ymax', 'label', 'score'],
      flight.detections.map(({ box = [], category, confidence }) => [
        mosaic.name,
        ...box,
        category,
        confidence,
      ]),
    );

  const pictures = await Promise.all(
    flight.detections.map(async (detection) => ({
      name: pictureName(detection),
      bytes: await evidencePicture(flight.settings.sensor, detection),
    })),
  );
  const table = csvFile(
    'detections.csv',
    ['ref', 'lat', 'lon', 'confidence', 'category', 'depth_m', 'picture'],
    flight.detections.map(({ ref, lat, lon, confidence, category, depthM }, index) => [
      ...[ref, lat, lon, confidence, category, depthM],
      pictures[index]?.name,
    ]),
  );
  return zipFile(`${flight.file}-detections.zip`, [table, ...pictures]);
}

export function seedsFile(): RawFile {
  return csvFile(
    'seeds.csv',
    ['ref', 'lat', 'lon', 'model', 'depth_m'],
    exampleSeeds.map(({ ref, lat, lon, model, depthM }) => [ref, lat, lon, model, depthM]),
  );
}

/** The dig list as it came back. A line that the team has not reached is blank. */
export function digSheetFile(
  listed: Pick<ExampleTarget, 'id' | 'lat' | 'lon' | 'object'>[],
): RawFile {
  return csvFile(
    'dig-sheet-filled.csv',
    [
      'target',
      'lat',
      'lon',
      'outcome',
      'category',
      'model',
      'depth_m',
      'found_lat',
      'found_lon',
      'by',
    ],
    listed.map((target) => {
      const { outcome, category, model, depthM, lat, lon } = writtenFor(target) ?? {};
      const place = [target.lat, target.lon].map((degrees) => Number(degrees.toFixed(7)));
      return [
        target.id,
        ...place,
        outcome,
        category,
        model,
        depthM,
        lat,
        lon,
        outcome && cast.team,
      ];
    }),
  );
}
