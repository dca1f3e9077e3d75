import { unzipSync } from 'fflate';
import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { buildPack } from '@/lib/report/pack';
import { reportPictures } from './mosaic-pictures';
import { mosaicFile, mosaicOf } from './mosaics';
import { boxesFile, digSheetFile, logFile, seedsFile, zipFile, zonesFile } from './raw-files';
import { exampleSnapshot } from './snapshot';
import { exampleStory } from './story';

export interface Download {
  name: string;
  bytes: Uint8Array;
  /** The names of the files inside. */
  contents: string[];
}

export const PACK_NAME = 'example-pack.zip';
export const RAW_FILES_NAME = 'example-raw-files.zip';

/** Everything that the example is made from, for somebody who wants to follow the tutorial. */
export async function rawFiles(locale: Locale): Promise<Download> {
  const { survey, listed } = await exampleStory();
  const files = [zonesFile(translator(locale)), seedsFile()];
  for (const flight of survey.flights) {
    const mosaic = mosaicOf(flight.settings.sensor);
    // A flight with a mosaic needs no log.
    if (mosaic) files.push(await mosaicFile(mosaic), boxesFile(flight, mosaic));
    else files.push(logFile(flight));
  }
  files.push(digSheetFile(listed));
  return { ...zipFile(RAW_FILES_NAME, files), contents: files.map(({ name }) => name) };
}

/** The pack that an operator would issue at the end of the story, and its report. */
export async function examplePack(locale: Locale): Promise<Download & { report: Uint8Array }> {
  const story = await exampleStory();
  const snapshot = exampleSnapshot(story, translator(locale));
  const pictures = await reportPictures(story.targets);
  const bytes = await buildPack({ ...snapshot, pictures }, { locale, number: 1 });
  const files = unzipSync(bytes);
  const report = files['report.html'];
  if (!report) throw new Error('The example’s pack has no report.');
  return { name: PACK_NAME, bytes, contents: Object.keys(files), report };
}
