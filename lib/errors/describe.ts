import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import type { AppError } from './app-error';
import { isPhrase, type Phrase, type Worded } from './phrase';

const FIELDS_IN_MESSAGE = 5;

export function phraser(locale: Locale): (phrase: Phrase) => string {
  const t = translator(locale);
  return ({ phrase, values }) => t(`errors.${phrase}`, values);
}

/** JSON text, with each phrase in the language. */
export function wordedJson(value: unknown, locale: Locale): string {
  const say = phraser(locale);
  return JSON.stringify(value, (_key, inner: unknown) => (isPhrase(inner) ? say(inner) : inner));
}

/** A value as the API would answer with it, for a page that is rendered with the same data. */
export function worded<Value>(value: Value, locale: Locale): Worded<Value> {
  return JSON.parse(wordedJson(value, locale));
}

/** The sentence that a person reads for an error. */
export function describeError(error: AppError, locale: Locale): string {
  const say = phraser(locale);
  const { key, values, fields = [] } = error.particulars;
  const reasons = fields
    .slice(0, FIELDS_IN_MESSAGE)
    .map(({ path, reason }) => `${path ? `${path}: ` : ''}${say(reason).replace(/\.$/, '')}.`);
  return [say({ phrase: key ?? error.code, values }), ...reasons].join(' ');
}

/** An error as the API answers with it. */
export function errorBody(error: AppError, locale: Locale): { code: string; message: string } {
  const { fields, details } = error.particulars;
  const message = describeError(error, locale);
  return worded({ code: error.code, message, fields, ...details }, locale);
}
