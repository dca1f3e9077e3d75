import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { because, parseInput } from '@/lib/errors/parse-input';
import { formatPosition } from '@/lib/geo/format';
import { areaM2, centreOf, rewound, type Shape } from '@/lib/geo/shape';
import { translator } from '@/lib/i18n/catalogues';
import { locales, type Locale } from '@/lib/i18n/routing';
import { fitsInHeader, type Message } from '@/lib/mail/transport';
import { geometry } from '@/lib/records/schemas/zone';
import { soundField } from './field';
import { fieldProblem, tidyField } from './field-problem';
import { enquiryLimits, enquirySources, type EnquiryField, type EnquirySource } from './limits';

/** Crockford's base 32: no letter that is mistaken for a digit over the telephone. */
const ALPHABET = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

export interface Enquiry {
  reference: string;
  name: string;
  email: string;
  message: string;
  phone?: string | null;
  /** A cadastral number, or words that say where the field is. */
  place?: string | null;
  field?: Shape | null;
  source: EnquirySource;
  locale: Locale;
  /** The honeypot was filled in. */
  suspect: boolean;
}

function text(name: EnquiryField, source?: EnquirySource): z.ZodType<string> {
  return z
    .string()
    .superRefine((value, context) => {
      const problem = fieldProblem(name, value, source);
      if (!problem) return;
      const reason = because(`enquiryField.${problem}`, { limit: enquiryLimits[name] });
      context.addIssue({ code: 'custom', ...reason });
    })
    .transform(tidyField);
}

const schema = z.object({
  name: text('name'),
  email: text('email'),
  message: text('message'),
  source: z.enum(enquirySources).default('contact'),
  locale: z.enum(locales).optional().catch(undefined),
  website: z.unknown().optional(),
});

const portalRequest = schema.extend({ email: text('email', 'client-portal') });

const optional = (name: EnquiryField): z.ZodType<string | undefined> =>
  text(name, 'survey-request')
    .nullish()
    .transform((value) => value || undefined);

const surveyRequest = schema
  .extend({
    message: optional('message').transform((value) => value ?? ''),
    marks: optional('message'),
    phone: optional('phone'),
    place: optional('place'),
    field: z
      .preprocess(
        (given) => (Object(given).type === 'Feature' ? Object(given).geometry : given),
        geometry.nullish(),
      )
      .transform((shape) => shape ?? undefined),
  })
  .refine(({ field, place, message }) => field || place || message, {
    path: ['place'],
    ...because('boundary.nowhere'),
  })
  .transform(({ marks, ...sent }) => ({
    ...sent,
    message: [sent.message, marks].filter(Boolean).join('\n\n'),
  }));

function schemaFor(input: unknown): z.ZodType<z.infer<typeof schema> & Pick<Enquiry, 'field'>> {
  const { source } = Object(input);
  if (source === 'survey-request') return surveyRequest;
  return source === 'client-portal' ? portalRequest : schema;
}

/** Sixty bits: two different enquiries are not expected to meet before the billionth. */
function referenceFor(identity: unknown[]): string {
  const digest = createHash('sha256').update(JSON.stringify(identity)).digest();
  const letters = [...digest.subarray(0, 12)].map((byte) => ALPHABET[byte % 32]).join('');
  return letters.replace(/(.{4})(?=.)/g, '$1-');
}

/** The same key with the same text and field gives the same reference, on every instance. */
export async function readEnquiry(
  input: unknown,
  idempotencyKey: string | null | undefined,
  fallbackLocale: Locale,
): Promise<Enquiry> {
  const { website, locale, ...sent } = parseInput(schemaFor(input), input, 'invalid-enquiry');
  if (sent.field) sent.field = await soundField(sent.field);
  const suspect = Boolean(typeof website === 'string' ? website.trim() : website);
  const reference = referenceFor([idempotencyKey?.trim() || randomUUID(), sent, suspect]);
  return { ...sent, reference, locale: locale ?? fallbackLocale, suspect };
}

/**
 * To the company, in the language of the page that the visitor wrote on. It is plain text, so
 * nothing that a visitor writes can become markup.
 */
export function enquiryMail(enquiry: Omit<Enquiry, 'suspect'>, { suspect = false } = {}): Message {
  const { reference, name, email, message, source, phone, place, field } = enquiry;
  const t = translator(enquiry.locale);
  const subject = `[${source}] ${t(`mail.enquiry.subject.${source}`, { name, reference })}`;
  const geoJson = field && JSON.stringify(rewound(field));
  // The outline is in the text too: this mail may be the only copy, and gateways strip attachments.
  const paragraphs = [
    phone && t('mail.enquiry.phone', { phone }),
    place && t('mail.enquiry.place', { place }),
    message,
    field &&
      t('mail.enquiry.field', {
        ha: areaM2(field) / 10_000,
        centre: formatPosition(centreOf(field), 'decimal'),
      }),
    geoJson,
  ];
  const words = paragraphs.filter(Boolean).join('\n\n');
  const body = t('mail.enquiry.text', { name, email, source, reference, message: words });
  return {
    replyTo: { name, address: email },
    subject: suspect ? `[${t('mail.enquiry.suspect')}] ${subject}` : subject,
    text: fitsInHeader(email) ? body : `${t('mail.enquiry.noReplyTo', { email })}\n\n${body}`,
    ...(geoJson && { attachments: [{ filename: `${reference}.geojson`, content: geoJson }] }),
  };
}
