// The files that /example-survey links to or fetches. All are made during the build, and
// those that hold words again after a change to the site.
import { anomalyPicture } from '@/lib/example/anomaly-picture';
import { examplePack, PACK_NAME, RAW_FILES_NAME, rawFiles } from '@/lib/example/downloads';
import { evidencePicture } from '@/lib/example/evidence-picture';
import { exampleFlights, firstRun } from '@/lib/example/flights';
import { wholePicture } from '@/lib/example/mosaic-pictures';
import { mosaics } from '@/lib/example/mosaics';
import { exampleStory } from '@/lib/example/story';
import { defaultLocale, type Locale } from '@/lib/i18n/routing';
import { drawingFile, drawingNames } from './drawing/drawings';
import { explorerData } from './explorer/build-data';

export interface PageFile {
  name: string;
  type: string;
  make(): Promise<string | Uint8Array>;
}

async function pictures(): Promise<PageFile[]> {
  return [
    ...drawingNames.map((name) => ({
      name: `${name}.svg`,
      type: 'image/svg+xml',
      make: async () => drawingFile(name, await exampleStory()),
    })),
    ...Object.entries(mosaics).map(([sensor, mosaic]) => ({
      name: `${sensor}-mosaic.webp`,
      type: 'image/webp',
      make: () => wholePicture(mosaic),
    })),
    {
      name: 'anomaly-map.webp',
      type: 'image/webp',
      make: async () => anomalyPicture(await firstRun()),
    },
    ...(await exampleFlights()).flatMap(({ settings, detections }) =>
      detections.map((detection) => ({
        name: `${detection.ref}.jpg`,
        type: 'image/jpeg',
        make: () => evidencePicture(settings.sensor, detection),
      })),
    ),
  ];
}

export async function pageFiles(locale: Locale): Promise<PageFile[]> {
  return [
    {
      name: 'explorer.json',
      type: 'application/json',
      make: async () => JSON.stringify(await explorerData(await exampleStory(), locale)),
    },
    {
      name: PACK_NAME,
      type: 'application/zip',
      make: async () => (await examplePack(locale)).bytes,
    },
    {
      name: 'report.html',
      type: 'text/html; charset=utf-8',
      make: async () => (await examplePack(locale)).report,
    },
    {
      name: RAW_FILES_NAME,
      type: 'application/zip',
      make: async () => (await rawFiles(locale)).bytes,
    },
    ...(locale === defaultLocale ? await pictures() : []),
  ];
}
