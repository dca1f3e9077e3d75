import type { Position } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import { textLimits, type ReportedDetection } from '@/lib/records/vocabulary';
import type { Contents } from '@/lib/formats/contents';
import { isOwnRecord, unflatten } from '@/lib/formats/flat-record';
import { isWorkbook, type Feature, type Layer } from '@/lib/formats/layer';
import {
  compacted,
  storableText,
  storableValue,
  valuesFrom,
  type Values,
} from '@/lib/formats/storable';
import { fieldNames } from '@/lib/records/file-vocabulary';
import { converterFor, textUpTo, type Converter } from './converters';
import { depthUnitColumn, type DepthUnits } from './depth';
import { fieldColumns, modelReader, zoneNameColumn, type FieldColumns } from './names';
import { sizeFields, sizeReader } from './sizes';

export interface FileZone {
  name: string | null;
  geometry: Shape;
  attributes: Values;
}

export interface RecordMaker {
  /** Every name that the layer's values have, and the field that some are read as. */
  names: string[];
  columns: FieldColumns;
  /** `errorM` is what placing the feature added to the error of its position. */
  detection(feature: Feature, position: Position, errorM: number): ReportedDetection;
  zone(feature: Feature, geometry: Shape): FileZone;
}

type Plan = Map<string, { field: keyof ReportedDetection | 'name'; convert: Converter }>;

const MAX_NAMES = 1000;
const zoneName = { field: 'name', convert: textUpTo(textLimits.name) } as const;

/** Only our own exports have this column. */
const positionError = {
  field: 'positionErrorM',
  convert: converterFor('depthM', 'm', () => [], {}),
} as const;

function namesIn(features: Feature[]): string[] {
  const names = new Set<string>();
  for (const { values } of features) {
    if (names.size < MAX_NAMES) for (const name in values) names.add(name);
  }
  return [...names];
}

function planOf(columns: FieldColumns, features: Feature[], units: DepthUnits): Plan {
  const plan: Plan = new Map();
  for (const field of fieldNames) {
    const name = columns[field];
    if (name)
      plan.set(name, {
        field,
        convert: converterFor(field, name, () => features.map(({ values }) => values[name]), units),
      });
  }
  return plan;
}

function sizeOf(value: unknown): number {
  return typeof value === 'string'
    ? value.length
    : typeof value === 'object'
      ? JSON.stringify(value).length
      : 4;
}

/** Sorts a layer's values into fields and attributes. What does not fit its field stays an attribute. */
export function recordMaker(layer: Layer, contents: Contents): RecordMaker {
  const { features } = layer;
  const names = namesIn(features);
  const chosen = contents.choiceFor(layer.name).columns ?? {};
  const free = names.filter((name) => !Object.values(chosen).includes(name));
  const columns = { ...fieldColumns(free, layer.table?.units), ...chosen };
  const nameColumn = zoneNameColumn(namesIn(features.filter(({ parts }) => parts)));
  const ownColumns = Object.fromEntries(fieldNames.map((field) => [field, field]));
  const anyOwn = features.some(({ values }) => isOwnRecord(values));
  const stated = layer.table?.units?.[columns.depthM ?? ''];
  const depthUnits = { stated, column: depthUnitColumn(names) };
  const modelOf = modelReader(names, features, columns.category, chosen.ordnanceModel);
  // A size's column also stays an attribute, which keeps its sign and its unit as they were written.
  const sizes = sizeFields.flatMap((field) => {
    const name = columns[field];
    const unit = layer.table?.units?.[name ?? ''];
    return name ? { field, name, read: sizeReader(field, unit ? `${name} ${unit}` : name) } : [];
  });
  const plans = {
    detection: {
      // A model may come from one of several columns, so each of them also stays an attribute.
      foreign: planOf(
        { ...columns, ordnanceModel: undefined, amplitudeNt: undefined, momentAm2: undefined },
        features,
        depthUnits,
      ),
      own: new Map([
        ...planOf(anyOwn ? ownColumns : {}, features, { stated: 'm' }),
        ['positionErrorM', positionError],
      ]),
    },
    zone: {
      foreign: new Map(nameColumn ? [[nameColumn, zoneName]] : []),
      own: new Map([['name', zoneName]]),
    },
  };
  const oneOfMany =
    layer.name && contents.layers.filter((other) => other.features.length > 0).length > 1;
  const origin: [string, string][] = oneOfMany
    ? [[isWorkbook(layer.format) ? 'sheet' : 'layer', layer.name]]
    : [];

  const fill = (record: Values, { values }: Feature, kind: keyof typeof plans): Values => {
    const own = anyOwn && isOwnRecord(values) ? unflatten(values, layer.format) : null;
    const plan: Plan = own ? plans[kind].own : plans[kind].foreign;
    const given = own?.fields ?? values;
    const attributes: Values = {};
    let size = 0;
    for (const name in given) {
      const value = storableValue(given[name]);
      const column = plan.get(name);
      const converted = column ? column.convert(value, values) : null;
      size += name.length + sizeOf(value);
      if (column && converted !== null) record[column.field] = converted;
      else if (!column || (value !== null && value !== '')) attributes[name] = value;
    }
    const further = own ? Object.entries(storableValue(own.attributes) as Values) : origin;
    contents.budget.spend('characters', size + (further.length > 0 ? sizeOf(further) : 0));
    return further.length > 0
      ? valuesFrom([...Object.entries(attributes), ...further])
      : compacted(attributes, names.length);
  };

  return {
    names,
    columns: anyOwn ? ownColumns : columns,
    detection(feature, { lat, lon }, errorM) {
      const detection: ReportedDetection & Values = { lat, lon };
      detection.attributes = fill(detection, feature, 'detection');
      const isOwn = anyOwn && isOwnRecord(feature.values);
      for (const { field, name, read } of sizes) {
        const size = isOwn ? null : read(feature.values[name]);
        if (size !== null) detection[field] = size;
      }
      const model = isOwn ? undefined : modelOf(feature.values);
      if (model) detection.ordnanceModel = storableText(model);
      if (errorM > 0) detection.positionErrorM = errorM;
      return detection;
    },
    zone(feature, geometry) {
      const zone: FileZone & Values = { name: null, geometry, attributes: {} };
      zone.attributes = fill(zone, feature, 'zone');
      return zone;
    },
  };
}
