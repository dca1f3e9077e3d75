import { headingWords } from '@/lib/formats/heading-words';
import { fieldNames, type FieldName } from '@/lib/records/file-vocabulary';
import { isDepthHeading } from './depth';

export type FieldColumns = Partial<Record<FieldName, string>>;

const THING = '(?:target|anomaly|detection|point|object|hazard|waypoint)';
const NAME = /^(?:name|назва|найменування|nombre|title|label)$/;

export const MODEL =
  /^(?:(?:ordnance|munition|mine|uxo|eo|item|device)(?:model|name|designation)|nomenclature|designation|(?:модель|марка|назва)(?:внп|боєприпасу|міни)|modelodemunicion)$/;

/** Against a heading's words run together. The earlier pattern wins. */
const HEADINGS: Record<Exclude<FieldName, 'depthM'>, RegExp[]> = {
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
export function fieldColumns(names: string[]): FieldColumns {
  const find = finder(names);
  return Object.fromEntries(
    fieldNames.map((field) => [
      field,
      field === 'depthM' ? names.find(isDepthHeading) : find(HEADINGS[field]),
    ]),
  );
}

export function zoneNameColumn(names: string[]): string | undefined {
  return finder(names)([NAME, /^(?:zone|zona|зона|ділянка)(?:name|id)?$/, ...HEADINGS.ref]);
}
