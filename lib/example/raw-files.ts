// The example's files, as a planner, a drone and a quality team would hand them in.
import { zipSync, type Zippable } from 'fflate';
import { csvHead, csvLine, type CsvValue } from '@/lib/formats/write/csv';
import type { Translator } from '@/lib/i18n/catalogues';
import { cast } from './cast';
import { writtenFor } from './digs';
import type { LoggedFlight } from './flights';
import { exampleZones } from './ground';
import type { Mosaic } from './mosaics';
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

export function logName({ file }: Pick<LoggedFlight, 'file'>): string {
  return `${file}-log.csv`;
}

export function logFile({
  file,
  fixes,
  log,
}: Pick<LoggedFlight, 'file' | 'fixes' | 'log'>): RawFile {
  if (log) return { name: logName({ file }), bytes: Buffer.from(log) };
  return csvFile(
    logName({ file }),
    ['time', 'lat', 'lon', 'height_agl_m'],
    fixes.map(({ time, lat, lon, heightM }) => [time.toISOString(), lat, lon, heightM]),
  );
}

/** A detector's boxes on the flight's mosaic. */
export function boxesFile(
  { file, boxes }: Pick<LoggedFlight, 'file' | 'boxes'>,
  mosaic: Mosaic,
): RawFile {
  return csvFile(
    `${file}-boxes.csv`,
    ['image', 'xmin', 'ymin', 'xmax', 'ymax', 'label', 'score'],
    boxes.map(({ box = [], category, confidence }) => [mosaic.name, ...box, category, confidence]),
  );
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
