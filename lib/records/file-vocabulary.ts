import { fieldNames } from './vocabulary';

/** What a GIS can read live, each at an address of its own. */
export const liveLayers = ['targets', 'zones', 'gaps'] as const;
export type LiveLayer = (typeof liveLayers)[number];

export const exportFormats = ['geojson', 'csv', 'xlsx', 'kml', 'gpx'] as const;
export type ExportFormat = (typeof exportFormats)[number];

export const digListFormats = ['xlsx', 'csv', 'gpx', 'kml'] as const;
export type DigListFormat = (typeof digListFormats)[number];

export const layerFormats = [
  'delimited',
  'xlsx',
  'json',
  'geojson',
  'kml',
  'gpx',
  'shapefile',
  'xls',
  'ods',
  'geopackage',
  'esri-json',
  'cot',
  'geosoft',
  'ozi',
  'garmin',
  'nmea',
  'rtklib',
  'ardupilot',
  'dji-mrk',
  'dji-srt',
  'plan',
] as const;
export type LayerFormat = (typeof layerFormats)[number];

/** The encodings that the screen offers. The API takes any that the platform can decode. */
export const encodings = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1251',
  'windows-1252',
  'ibm866',
  'koi8-u',
] as const;

export { fieldNames };
export type FieldName = (typeof fieldNames)[number];

/** What a column can be read as. `lat` is also the northing, and `lon` the easting. */
export const columnRoles = ['lat', 'lon', 'position', ...fieldNames] as const;
export type ColumnRole = (typeof columnRoles)[number];

export const ignoredKinds = [
  'line',
  'track',
  'route',
  'waypoint',
  'overlay',
  'link',
  'model',
  'sheet',
  'file',
  'text',
  'deleted',
  'chosen',
  'attributes',
  'unsent',
  'point',
  'box',
] as const;
export type IgnoredKind = (typeof ignoredKinds)[number];

/** What a dropped file can be taken for. */
export const fileKinds = ['track', 'results', 'zones', 'plan', 'mosaic', 'boxes'] as const;
export type FileKind = (typeof fileKinds)[number];

/** What parts the cells of an exported CSV file, by the name that a query gives it. */
export const separatorSigns = { comma: ',', semicolon: ';' } as const;

/** Excel expects semicolons where the decimal mark is a comma. */
export function separatorFor(locale: string): keyof typeof separatorSigns {
  return (1.5).toLocaleString(locale).includes(',') ? 'semicolon' : 'comma';
}

export const photoLimits = {
  megabytes: 25,
  megapixels: 64,
  perDetection: 20,
  perImport: 2000,
} as const;

export const photoTypes = ['image/jpeg', 'image/png', 'image/webp'];

// What a file's name says that it holds. The rows of a bare log and of a row of mines look alike.

export const FINDS_WORD =
  /^(mines|finds|findings|found|picks|targets|detections|results?|anomalies|hazards|міни|мін|знахідки|знайден[іо]|цілі|виявлення|виявлен[іо]|результати?|аномалії)$/;

const wordsOf = (filename: string): string[] =>
  filename
    .normalize()
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

export function namesTrack(filename: string): boolean {
  return wordsOf(filename).some((word) => word === 'track' || word === 'трек');
}

export function namesFinds(filename: string): boolean {
  return !namesTrack(filename) && wordsOf(filename).some((word) => FINDS_WORD.test(word));
}

/** What a file that is kept as it came was sent as. */
export const originalKinds = ['log', 'import', 'seeds', 'dig-results', 'layer'] as const;
export type OriginalKind = (typeof originalKinds)[number];

/** Of an upload. Well within the 4.5 MB that a serverless host takes in one request. */
export const PART_BYTES = 2 * 1024 * 1024;
