import { attributeColumn, isPlainText, type Exact } from '@/lib/formats/flat-record';
import type { Values } from '@/lib/formats/storable';
import { formatPosition } from '@/lib/geo/format';
import { fieldNames } from '@/lib/records/file-vocabulary';
import type { Detection } from '@/lib/records/schemas/detection';
import type { Zone } from '@/lib/records/schemas/zone';

/** A detection, or a target in the same shape. */
export type ExportedPoint = Omit<
  Detection,
  'missionId' | 'targetId' | 'mayBeSeveral' | 'version' | 'createdAt' | 'createdBy'
>;

/** What is exported. `detections` can be gone through more than once. */
export interface Export {
  title: string;
  detections: AsyncIterable<ExportedPoint[]>;
  /** What `detections` holds, where a format names it. */
  of?: 'detections' | 'targets';
  zones: Zone[];
  /** For CSV. */
  separator?: ',' | ';';
}

export type Scalar = string | number | boolean;

/** The names `ordnanceModel` and `surveyFlight` leave `model` and `flight` to attributes that are called so. */
export const detectionColumns = [
  'kind',
  'id',
  'status',
  'lat',
  'lon',
  'mgrs',
  ...fieldNames,
  'positionErrorM',
  'surveyFlight',
];
export const zoneColumns = ['kind', 'id', 'name', 'status', 'areaM2', 'scannedShare'];
const NUMERIC = new Set([
  'lat',
  'lon',
  'confidence',
  'depthM',
  'amplitudeNt',
  'momentAm2',
  'positionErrorM',
  'areaM2',
  'scannedShare',
  'notSurveyedM2',
]);
const FIELDS = new Set([...detectionColumns, ...zoneColumns]);
const MAX_ATTRIBUTE_COLUMNS = 500;

function withAttributes(fields: Values, attributes: Values): Values {
  for (const [name, value] of Object.entries(attributes)) fields[attributeColumn(name)] = value;
  return fields;
}

export function flatDetection(detection: ExportedPoint): Values {
  const { id, ref, lat, lon, status, category, confidence, sensor, depthM, detectedAt, notes } =
    detection;
  const mgrs = formatPosition(detection, 'mgrs');
  return withAttributes(
    {
      kind: id.startsWith('T-') ? 'target' : 'detection',
      id,
      ref,
      lat,
      lon,
      mgrs,
      status,
      category,
      ordnanceModel: detection.ordnanceModel,
      confidence,
      sensor,
      depthM,
      amplitudeNt: detection.amplitudeNt,
      momentAm2: detection.momentAm2,
      detectedAt,
      notes,
      positionErrorM: detection.positionErrorM,
      surveyFlight: detection.flightId,
    },
    detection.attributes,
  );
}

/** What a zone's status speaks for. A declared zone with nothing excluded has neither column. */
export const zoneTermColumns = ['requiredSensors', 'notSurveyedM2'];

export function flatZone(zone: Zone): Values {
  const { id, name, status, areaM2, scannedShare, basis, sensors, excludedM2 } = zone;
  const terms = {
    ...(basis === 'measured' && { requiredSensors: sensors.join(' ') }),
    ...((basis === 'measured' || excludedM2 > 0) && { notSurveyedM2: excludedM2 }),
  };
  const fields = { kind: 'zone', id, name, status, areaM2, scannedShare, ...terms };
  return withAttributes(fields, zone.attributes);
}

interface ScalarOptions {
  /** The format keeps numbers and flags apart from text. */
  typed?: boolean;
  columns?: Set<string>;
  /** Whether a text can be written as it stands. */
  fits?(value: unknown): value is string;
}

/**
 * For formats that hold only text, or only text and numbers. A value that would not read back as it
 * is gets written as JSON, and is named in `exact`.
 */
export function asScalars(
  flat: Values,
  { typed = false, columns, fits = isPlainText }: ScalarOptions = {},
): Map<string, Scalar> {
  const scalars = new Map<string, Scalar>();
  const exact: Exact = {};
  // A target is not read back as one, so its numbers need no marking.
  const isPlain = typed || flat.kind === 'target';
  for (const [name, value] of Object.entries(flat)) {
    const isNumberOrFlag = typeof value === 'number' || typeof value === 'boolean';
    if (value === null && FIELDS.has(name)) continue;
    if (columns && !columns.has(name)) {
      (exact.more ??= {})[name] = value;
    } else if (fits(value) || (isNumberOrFlag && (isPlain || NUMERIC.has(name)))) {
      scalars.set(name, value);
    } else {
      scalars.set(name, isNumberOrFlag ? value : printableJson(value));
      (exact.json ??= []).push(name);
    }
  }
  return exact.json || exact.more ? scalars.set('exact', printableJson(exact)) : scalars;
}

function printableJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16)}`,
  );
}

/** A table needs its columns before its first row, which takes a pass over the records. */
export async function attributeColumns(
  batches: AsyncIterable<{ attributes: Values }[]> | { attributes: Values }[][],
): Promise<string[]> {
  const names = new Set<string>();
  for await (const batch of batches) {
    for (const { attributes } of batch) {
      for (const name in attributes) if (names.size < MAX_ATTRIBUTE_COLUMNS) names.add(name);
    }
  }
  return Array.from(names, attributeColumn);
}

/** Gives a seed, an item that only a team found, or a pick that may be several, an attribute that says so. */
export async function* withStanding(
  batches: AsyncIterable<Detection[]> | Iterable<Detection[]>,
): AsyncGenerator<Detection[]> {
  for await (const batch of batches)
    yield batch.map((each) => {
      const { standing, mayBeSeveral, attributes } = each;
      if (!standing && !mayBeSeveral) return each;
      const marks = { ...(standing && { standing }), ...(mayBeSeveral && { mayBeSeveral }) };
      return { ...each, attributes: { ...marks, ...attributes } };
    });
}
