import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { because, parseInput } from '@/lib/errors/parse-input';
import { translator } from '@/lib/i18n/catalogues';
import { locales, type Locale } from '@/lib/i18n/routing';
import { fitsInHeader, type Message } from '@/lib/mail/transport';
import { fieldProblem, tidyField } from './field-problem';
import { enquiryLimits, enquirySources, type EnquiryField, type EnquirySource } from './limits';

/** Crockford's base 32: no letter that is mistaken for a digit over the telephone. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

export interface Enquiry {
  reference: string;
  name: string;
  email: string;
  message: string;
  source: EnquirySource;
  locale: Locale;
  /** The honeypot was filled in. */
  suspect: boolean;
}

function field(name: EnquiryField): z.ZodType<string> {
  return z
    .string()
    .superRefine((value, context) => {
      const problem = fieldProblem(name, value);
      if (!problem) return;
      const reason = because(`enquiryField.${problem}`, { limit: enquiryLimits[name] });
      context.addIssue({ code: 'custom', ...reason });
    })
    .transform(tidyField);
}

const schema = z.object({
  name: field('name'),
  email: field('email'),
  message: field('message'),
  source: z.enum(enquirySources).default('contact'),
  locale: z.enum(locales).optional().catch(undefined),
  website: z.unknown().optional(),
});

/** Sixty bits: two different enquiries are not expected to meet before the billionth. */
function referenceFor(identity: unknown[]): string {
  const digest = createHash('sha256').update(JSON.stringify(identity)).digest();
  const letters = [...digest.subarray(0, 12)].map((byte) => ALPHABET[byte % 32]).join('');
  return letters.replace(/(.{4})(?=.)/g, '$1-');
}

/** The same key with the same text gives the same reference, on every instance. */
export function readEnquiry(
  input: unknown,
  idempotencyKey: string | null | undefined,
  fallbackLocale: Locale,
): Enquiry {
  const { website, locale, ...text } = parseInput(schema, input, 'invalid-enquiry');
  const suspect = Boolean(typeof website === 'string' ? website.trim() : website);
  const reference = referenceFor([idempotencyKey?.trim() || randomUUID(), text, suspect]);
  return { ...text, reference, locale: locale ?? fallbackLocale, suspect };
}

/**
 * To the company, in the language of the page that the visitor wrote on. It is plain text, so
 * nothing that a visitor writes can become markup.
 */
export function enquiryMail(enquiry: Omit<Enquiry, 'suspect'>, { suspect = false } = {}): Message {
  const { reference, name, email, message, source } = enquiry;
  const t = translator(enquiry.locale);
  const subject = `[${source}] ${t(`mail.enquiry.subject.${source}`, { name, reference })}`;
  const text = t('mail.enquiry.text', { name, email, source, reference, message });
  return {
    replyTo: { name, address: email },
    subject: suspect ? `[${t('mail.enquiry.suspect')}] ${subject}` : subject,
    text: fitsInHeader(email) ? text : `${t('mail.enquiry.noReplyTo', { email })}\n\n${text}`,
  };
}
