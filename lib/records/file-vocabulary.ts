import { fieldNames } from './vocabulary';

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
] as const;
export type IgnoredKind = (typeof ignoredKinds)[number];

/** What a dropped file can be taken for. */
export const fileKinds = ['track', 'results', 'zones', 'plan'] as const;
export type FileKind = (typeof fileKinds)[number];
