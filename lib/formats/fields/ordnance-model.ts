import { headingWords } from '@/lib/formats/heading-words';
import type { Feature } from '@/lib/formats/layer';
import type { Values } from '@/lib/formats/storable';
import { textLimits } from '@/lib/records/vocabulary';
import { categoryReader, textUpTo } from './converters';
import { MODEL } from './names';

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
