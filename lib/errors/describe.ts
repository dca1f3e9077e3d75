import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import type { AppError } from './app-error';
import type { Phrase } from './phrase';

const FIELDS_IN_MESSAGE = 5;

export function phraser(locale: Locale): (phrase: Phrase) => string {
  const t = translator(locale);
  return ({ phrase, values }) => t(`errors.${phrase}`, values);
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
