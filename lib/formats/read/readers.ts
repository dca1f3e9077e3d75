import { posix } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { isAppError } from '@/lib/errors/app-error';
import { MAX_BYTES, pastLimit, unreadable } from '@/lib/formats/limits';
import { PICTURE_NAME } from '@/lib/formats/photo-names';
import { arduPilotReader } from './ardupilot';
import { cotReader } from './cot';
import { delimitedReader } from './delimited';
import { mrkReader, subtitleReader } from './dji-logs';
import { garminReader } from './garmin-text';
import { jsonReader } from './geojson';
import { geoPackageReader } from './geopackage';
import { geosoftReader } from './geosoft';
import { gpxReader } from './gpx';
import { kmlReader } from './kml';
import { nmeaReader } from './nmea';
import { oziReader } from './ozi';
import { waypointListReader } from './plans';
import { InputFile, type ArchivePlace, type ReadContext, type Reader } from './reader';
import { rtklibReader } from './rtklib';
import { shapefileReader } from './shapefile';
import { flatOdsReader, markupXlsReader, odsReader, xlsReader, xlsxReader } from './workbook';
import { isXml } from './xml';
import { isZip, openZip } from './zip';

export const MAX_ARCHIVE_DEPTH = 3;
export const LITTER = /(?:^|\/)(?:__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$)/i;
const SIDECAR = /\.(?:shx|dbf|prj|cpg|qpj|qix|qmd|sbn|sbx|shp\.xml)$/i;
const OTHER_FORMATS = /^(?:%PDF|\{\\rtf|Rar!|GIF8)/;

function isBinary(text: string): boolean {
  const head = text.slice(0, 2000);
  const controls = head.match(/[\0-\x08\x0e-\x19\x1c\x1d\x1f]/g)?.length ?? 0;
  return OTHER_FORMATS.test(head) || controls > Math.max(2, head.length / 50);
}

function refuse(cause: 'empty' | 'format', recognises: Reader['recognises']): Reader {
  return { recognises, read: () => Promise.reject(unreadable(cause)) };
}

/** The first reader that recognises a file reads it. */
const readers: Reader[] = [
  xlsxReader,
  odsReader,
  { recognises: ({ bytes }) => isZip(bytes), read: readArchive },
  xlsReader,
  geoPackageReader,
  shapefileReader,
  refuse('empty', ({ bytes }) => bytes.length === 0),
  // Some receivers mix binary messages in among their sentences.
  nmeaReader,
  refuse('format', ({ text }) => isBinary(text)),
  gpxReader,
  kmlReader,
  cotReader,
  flatOdsReader,
  markupXlsReader,
  refuse('format', ({ text }) => isXml(text)),
  jsonReader,
  garminReader,
  oziReader,
  rtklibReader,
  arduPilotReader,
  mrkReader,
  subtitleReader,
  waypointListReader,
  geosoftReader,
  delimitedReader,
];

export function readerOf(file: InputFile): Reader | undefined {
  return readers.find(({ recognises }) => recognises(file));
}

/** In an archive, a picture or a document is passed over. A survey file that is damaged stops the import. */
export async function readEntry(
  name: string,
  { contents }: ReadContext,
  read: () => Promise<void>,
): Promise<void> {
  try {
    await read();
  } catch (error) {
    const foreign =
      isAppError(error) && /\.(?:format|spreadsheet|empty)$/.test(error.particulars.key ?? '');
    if (!foreign) throw error;
    contents.ignore('file', name);
  }
}

async function readArchive(file: InputFile, context: ReadContext): Promise<void> {
  const { archive, prefix } = file;
  const { contents } = context;
  const paths = [...archive.keys()].filter((path) => !LITTER.test(path));
  const byLowerCase = new Map(paths.map((path) => [path.toLowerCase(), archive.get(path)]));
  const beside = (path: string, extension: string): (() => Promise<Buffer>) | undefined =>
    byLowerCase.get(path.toLowerCase().replace(/(?:\.shp)?\.\w+$/, `.${extension}`));

  for (const path of paths) {
    const name = prefix + path.slice(-200);
    if (SIDECAR.test(path) && beside(path, 'shp')) continue;
    if (/\.shx$/i.test(path)) throw unreadable('shpMissing', { name: posix.basename(name) });
    const bytes = (await archive.get(path)?.()) ?? Buffer.alloc(0);
    if (PICTURE_NAME.test(path) && contents.purpose === 'import') {
      contents.pictures.set(name, bytes);
      continue;
    }
    const place: ArchivePlace = {
      name,
      depth: file.place.depth + 1,
      sibling: (end) => beside(path, end)?.(),
    };
    await readEntry(name, context, () => readFile(bytes, context, place));
  }
}

export function isGzip(bytes: Buffer): boolean {
  return bytes.toString('hex', 0, 2) === '1f8b';
}

async function gunzipped(bytes: Buffer): Promise<Buffer> {
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: MAX_BYTES, chunkSize: 1 << 20 });
  } catch (error) {
    const tooLarge = (error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE';
    throw tooLarge ? pastLimit('megabytes') : unreadable('damaged');
  }
}

/** Hands the bytes to the reader of their format. */
export async function readFile(
  bytes: Buffer,
  context: ReadContext,
  place: ArchivePlace = { name: '', depth: 0 },
): Promise<void> {
  const { budget, options } = context.contents;
  if (bytes.length > MAX_BYTES) throw pastLimit('megabytes');
  if ((isGzip(bytes) || isZip(bytes)) && place.depth > MAX_ARCHIVE_DEPTH)
    throw unreadable('nested');
  if (isGzip(bytes)) {
    const unpacked = await gunzipped(bytes);
    if (place.name) budget.spend('megabytes', unpacked.length / 1024 / 1024);
    return readFile(unpacked, context, { ...place, depth: place.depth + 1 });
  }
  const archive = isZip(bytes) ? await openZip(bytes, budget) : new Map();
  const file = new InputFile(bytes, archive, place, options.encoding);
  return readerOf(file)?.read(file, context);
}
