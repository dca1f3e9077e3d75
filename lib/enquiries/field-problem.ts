import punycode from 'punycode.js';
import { enquiryLimits, type EnquiryField, type EnquirySource } from './limits';

// The form loads this file in the browser, so keep its imports few and small.

type AddressProblem = 'not-an-address' | 'dots' | 'apostrophe' | 'domain' | 'alphabets' | 'ending';

const ADDRESS = /^([\p{L}\p{M}\p{N}!#$%&'’*+/=?^_`{|}~.-]+)@([^\s@<>;]*)$/u;
/** One part of a domain. The middle dots and joiners are for Catalan, Japanese and Persian names. */
const LABEL = /^(?!-)(?:[\p{L}\p{M}\p{N}·・-]|\p{Join_Control}){1,63}(?<!-)$/u;
/** Alphabets with letters that look like each other's. Japanese or Korean beside Latin is usual. */
const LOOK_ALIKES = [/\p{sc=Latin}/u, /\p{sc=Cyrillic}/u, /\p{sc=Greek}/u];
/** Every top-level domain in Cyrillic letters, from the Public Suffix List. */
const CYRILLIC_ENDINGS =
  /^(?:бг|бел|дети|ею|католик|ком|қаз|мкд|мон|москва|онлайн|орг|рус|рф|сайт|срб|укр)$/u;

const mixesAlphabets = (word: string): boolean =>
  LOOK_ALIKES.filter((alphabet) => alphabet.test(word)).length > 1;

/**
 * The parts of a domain as a person reads them, or null if it is not a domain.
 * Chromium hands a form `xn--om-nmc` where the visitor typed `сom` with a Cyrillic `с`.
 */
function readLabels(domain: string): string[] | null {
  const labels = domain.split('.');
  if (labels.length < 2 || !labels.every((label) => LABEL.test(label))) return null;
  if (/\.(?:\d+|.)$/u.test(domain)) return null;
  try {
    return punycode.toUnicode(domain.toLowerCase()).split('.');
  } catch {
    return null;
  }
}

/** Why no reply could reach an email address, if that can be told from its spelling. */
export function addressProblem(address: string): AddressProblem | null {
  const [, mailbox, domain = ''] = ADDRESS.exec(address) ?? [];
  if (!mailbox) return 'not-an-address';
  if (/^\.|\.\.|\.@|@\.|\.$/.test(address)) return 'dots';
  // A phone curls the apostrophe in o'neill. In a Ukrainian name the curly one may be meant.
  if (mailbox.includes('’') && /^[!-~’]+$/.test(mailbox)) return 'apostrophe';
  const labels = readLabels(domain);
  if (!labels) return 'domain';
  if (`${mailbox}.${labels.join('.')}`.split(/[^\p{L}\p{M}]/u).some(mixesAlphabets))
    return 'alphabets';
  const ending = labels.at(-1) ?? '';
  return /\p{sc=Cyrillic}/u.test(ending) && !CYRILLIC_ENDINGS.test(ending) ? 'ending' : null;
}

/** What `addressSchema` takes of the addresses that pass `addressProblem`, without loading zod. */
const SIGNS_IN = /^[\w'+.-]*[\w+-]@[a-z\d.-]+\.[a-z]{2,}$/i;

export type FieldProblem =
  | 'required'
  | 'too-long'
  | 'line-break'
  | 'control'
  | 'no-sign-in'
  | 'not-a-phone'
  | AddressProblem;

/** A field as it is kept: without outer spaces, and with one kind of line end. */
export function tidyField(value: string): string {
  return value.replace(/\r\n?/g, '\n').trim();
}

/** What is wrong with a field, if anything. The browser and the server both ask here. */
export function fieldProblem(
  field: EnquiryField,
  typed: string,
  source?: EnquirySource,
): FieldProblem | null {
  const value = tidyField(typed);
  const isOptional = source === 'survey-request' && field !== 'name' && field !== 'email';
  if (!value) return isOptional ? null : 'required';
  if ([...value].length > enquiryLimits[field]) return 'too-long';
  if (field === 'email') {
    const signsIn = source !== 'client-portal' || SIGNS_IN.test(value);
    return addressProblem(value) ?? (signsIn ? null : 'no-sign-in');
  }
  // People add words, such as "after 18:00", so it need only hold a number.
  if (field === 'phone' && (!/(?:\d\D*){5}/.test(value) || value.includes('\n')))
    return 'not-a-phone';
  if (field === 'name' && /[\n\v\f\x85\u2028\u2029]/.test(value)) return 'line-break';
  // PostgreSQL can store neither NUL nor half of a surrogate pair.
  const unfit = field === 'name' ? /(?!\t)[\p{Cc}\p{Cs}]/u : /[\0\p{Cs}]/u;
  return unfit.test(value) ? 'control' : null;
}
