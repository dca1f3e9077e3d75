import { headingWords } from '@/lib/formats/heading-words';
import type { Feature } from '@/lib/formats/layer';
import type { Values } from '@/lib/formats/storable';
import { fieldNames, type FieldName } from '@/lib/records/file-vocabulary';
import { textLimits } from '@/lib/records/vocabulary';
import { categoryReader, textUpTo } from './converters';
import { isDepthHeading } from './depth';
import { isSizeField, sizeColumn, type SizeField } from './sizes';

export type FieldColumns = Partial<Record<FieldName, string>>;

const THING = '(?:target|anomaly|detection|point|object|hazard|waypoint)';
const NAME = /^(?:name|назва|найменування|nombre|title|label)$/;

export const MODEL =
  /^(?:(?:ordnance|munition|mine|uxo|eo|item|device)(?:model|name|designation)|nomenclature|designation|(?:модель|марка|назва)(?:внп|боєприпасу|міни)|modelodemunicion)$/;

/** Against a heading's words run together. The earlier pattern wins. */
const HEADINGS: Record<Exclude<FieldName, 'depthM' | SizeField>, RegExp[]> = {
  ref: [
    /^(?:ref|reference|referencia)$/,
    new RegExp(`^${THING}(?:id|ref|no|number|name|№)?$`),
    /^(?:id|ід|ідентифікатор|identificador|codigo|код)$/,
    NAME,
    /^(?:№(?:зп|пп)?|no|nº|nr|num|number|numero|номер(?:точки|цілі)?)$/,
  ],
  category: [
    /^(?:category|categoria|категорія)$/,
    /^(?:(?:ordnance|hazard)?type|class|tipo|clase|тип(?:внп)?|вид(?:внп)?)$/,
  ],
  ordnanceModel: [MODEL],
  confidence: [
    /^(?:confidence|conf|confianza|probability|впевненість|достовірність|ймовірність|імовірність)(?:score)?(?:%|pct|percent)?$/,
  ],
  sensor: [/^(?:sensor|датчик|сенсор)(?:type|name)?$/, /^(?:instrument|detector|прилад)$/],
  detectedAt: [
    /^(?:detectedat|detected|detectiondate|датавиявлення|fechadedeteccion)$/,
    /^(?:datetime|timestamp|дата[ій]?час|fechay?hora)(?:utc)?$/,
    /^(?:survey)?(?:date|дата|fecha)(?:utc)?$/,
    /^(?:time|час|hora)(?:utc)?$/,
  ],
  notes: [
    /^(?:notes?|примітк[аи]|нотатки|notas?|observaciones|remarks?)$/,
    /^(?:desc|description|опис|descripcion)$/,
    /^(?:comments?|cmt|коментарі?|comentarios?)$/,
  ],
};

function finder(names: string[]): (patterns: RegExp[]) => string | undefined {
  // A header may be marked as a comment, as in "#Label".
  const plain = names.map((name) => headingWords(name.replace(/^#(?=\p{L})/u, '')).join(''));
  return (patterns) =>
    patterns.map((pattern) => names[plain.findIndex((text) => pattern.test(text))]).find(Boolean);
}

/** The column that each of a detection's fields is read from. */
export function fieldColumns(
  names: string[],
  units?: Record<string, string | undefined>,
): FieldColumns {
  const find = finder(names);
  return Object.fromEntries(
    fieldNames.map((field) => [
      field,
      field === 'depthM'
        ? names.find(isDepthHeading)
        : isSizeField(field)
          ? sizeColumn(field, names, units)
          : find(HEADINGS[field]),
    ]),
  );
}

export function zoneNameColumn(names: string[]): string | undefined {
  return finder(names)([NAME, /^(?:zone|zona|зона|ділянка)(?:name|id)?$/, ...HEADINGS.ref]);
}

const TYPE =
  /^(?:(?:ordnance|hazard|munition|mine|uxo|eo|item|object|target|device)?(?:type|subtype|class|classification|category)|ordnance|munition|item|categoria|категорія|tipo|clase|(?:тип|вид)(?:внп|боєприпасу|боеприпаса|міни)?|боєприпас|внп)$/;
/** A column headed only "Model" is as often about the drone or the software, so its values must look like ordnance. */
const BARE_MODEL = /^(?:model|модель|modelo|марка)$/;
const DESIGNATION =
  /^(?:(?:tm|tma|tmm|pmn|pma|pfm|pom|pomz|ptm|ptab|ozm|mon|prom|vog|rgd|pg|og|blu|тм|пмн|пфм|пом|помз|птм|птаб|озм|мон|вог|ргд|пг|ог)[ -]?\d|9[nmнм]\d\d)/i;
/** What mapping software calls any point. */
const NO_TYPE =
  /^(?:user|wpt|waypoint|user waypoint|point|feature|marker|placemark|n\/?a|none|null|-+)$/i;

/**
 * Reads the ordnance model: from a column of models, or else from a type that is none of our
 * categories, such as "TM-62M" or "Anti-personnel mine". `categoryColumn` is the one in use for categories.
 * A column that the operator has `chosen` is the only one read.
 */
export function modelReader(
  names: string[],
  features: Feature[],
  categoryColumn?: string,
  chosen?: string,
): (values: Values) => string | undefined {
  const headed = (pattern: RegExp): string[] =>
    names.filter((name) => pattern.test(headingWords(name).join('')));
  const holdsOrdnance = (name: string): boolean =>
    features.some(
      ({ values }) => typeof values[name] === 'string' && DESIGNATION.test(values[name]),
    );
  const types = [...(categoryColumn ? [categoryColumn] : []), ...headed(TYPE)];
  const likely = [...headed(MODEL), ...headed(BARE_MODEL).filter(holdsOrdnance), ...types];
  const columns = chosen === undefined ? [...new Set(likely)] : [chosen];
  const [textOf, categoryOf] = [textUpTo(textLimits.ordnanceModel), categoryReader()];
  return (values) => {
    for (const column of columns) {
      const text = textOf(values[column]);
      if (text && !NO_TYPE.test(text) && !categoryOf(text)) return text;
    }
    return undefined;
  };
}
