import { z } from 'zod';
import { AppError } from '@/lib/errors/app-error';

function urlWith(protocols: string[], expected: string): z.ZodString {
  return z
    .string()
    .refine((value) => URL.canParse(value) && protocols.includes(new URL(value).protocol), {
      error: `must be ${expected}`,
      abort: true,
    });
}

function commaList(value: string): string[] {
  return value
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

/** A host's settings form may turn line ends into spaces or `\n`, so they are put back. */
function pemCertificates(text: string): string {
  const found = text
    .replace(/\\[rn]/g, '\n')
    .matchAll(/(-----BEGIN CERTIFICATE-----)([A-Za-z\d+/=\s]+)(-----END CERTIFICATE-----)/g);
  return [...found]
    .flatMap(([, begin, body = '', end]) => [begin, ...body.trim().split(/\s+/), end])
    .join('\n');
}

const mailbox = /^(?:[^<>\r\n]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@,]+@[^\s<>@,]+)$/;

export const publicEmail = /^[^\s<>@,]+@[^\s<>@,]+\.[^\s<>@,]+$/;
export const publicPhone = /^(?!.*\(0\))\+[1-9](?:[ ()-]*\d){6,14}$/;

const tiles = z.union(
  [
    z.literal('off'),
    z.string().regex(/^(?:https?:\/\/[\w.{}:-]+)?\/(?!\/)(?=.*\{z\})(?=.*\{x\})(?=.*\{-?y\})\S+$/, {
      error: 'must be "off" or a template such as https://tiles.example.com/{z}/{x}/{y}.png',
    }),
  ],
  'must be "off" or a tile template',
);

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

const bucket = urlWith(
  ['http:', 'https:'],
  'a URL such as https://KEY:SECRET@host/bucket, with signs in the secret percent-encoded',
)
  .refine((value) => new URL(value).username && new URL(value).password, 'must have KEY:SECRET@')
  .refine((value) => /^\/[^/]/.test(new URL(value).pathname), 'must name a bucket after the host')
  .refine(isDecodable, 'must have each % written as %25')
  .refine(
    (value) => /^(\?region=[\w-]+)?$/.test(new URL(value).search),
    'takes no option but ?region=',
  );

const schema = z.object({
  SITE_URL: urlWith(['http:', 'https:'], 'an origin such as https://example.com')
    .refine((value) => new URL(value).href === `${new URL(value).origin}/`, 'must have no path')
    .optional(),
  SMTP_URL: urlWith(['smtp:', 'smtps:'], 'a URL such as smtps://user:password@smtp.example.com')
    .refine((value) => new URL(value).hostname !== '', 'must name a host')
    .optional(),
  SMTP_CONNECTIONS: z
    .string()
    .regex(/^[1-9]\d?$/, 'must be a whole number from 1 to 99')
    .optional(),
  MAIL_FROM: z.string().regex(mailbox, 'must be an address, or Name <address>').optional(),
  CONTACT_TO: z
    .string()
    .refine(
      (value) => mailbox.test(value) || value.split(',').every((item) => mailbox.test(item.trim())),
      'must be one or more addresses, separated by commas',
    )
    .optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgres://user:password@host/database')
    .optional(),
  DATABASE_CA: z
    .string()
    .transform(pemCertificates)
    .refine(Boolean, 'must be the text of a certificate, from -----BEGIN CERTIFICATE----- on')
    .optional(),
  PREVIEW_OWNS_DATABASE: z.enum(['true', 'false'], 'must be true or false').optional(),
  DATA_DIR: z.string().optional(),
  S3_URL: bucket.optional(),
  OLD_S3_URL: bucket.optional(),
  ADMIN_EMAILS: z
    .string()
    .transform((value) => commaList(value.toLowerCase()))
    .pipe(z.array(z.email('must be email addresses, separated by commas')))
    .optional(),
  AUTH_SECRET: z.string().optional(),
  CRON_SECRET: z.string().optional(),
  CLIENT_IP_HEADER: z
    .string()
    .regex(/^[\w-]+$/, 'must be the name of one header')
    .optional(),
  MAP_TILE_URL: tiles.optional(),
  CONSOLE_TILE_URL: tiles.optional(),
  PUBLIC_EMAIL: z.string().regex(publicEmail, 'must be one address, with no name').optional(),
  PUBLIC_PHONE: z
    .string()
    .regex(
      publicPhone,
      'must be a number as dialled from abroad: +, the country code and the rest, with no "(0)"',
    )
    .optional(),
  PUBLIC_ADDRESS: z.string().optional(),

  RUN_JOBS: z.enum(['true', 'false'], 'must be true or false').optional(),

  // Set by the worker command, the host or Next.js.
  RUN_AS_WORKER: z.string().optional(),
  PORT: z.string().optional(),
  NODE_ENV: z.string().optional(),
  NEXT_PHASE: z.string().optional(),
  VERCEL: z.string().optional(),
  VERCEL_ENV: z.string().optional(),
  VERCEL_PROJECT_PRODUCTION_URL: z.string().optional(),
  VERCEL_URL: z.string().optional(),
  NETLIFY: z.string().optional(),
  CONTEXT: z.string().optional(),
  BUILT_FOR_STAGE: z.string().optional(),
  SITE_ID: z.string().optional(),
  URL: z.string().optional(),
  AWS_LAMBDA_FUNCTION_NAME: z.string().optional(),
});

export type Environment = z.infer<typeof schema>;

/** Names each setting at fault. It never quotes a value, which may hold a password. */
export class SettingsError extends AppError {
  constructor(faults: { name: string; problem: string }[]) {
    super('misconfigured', { values: { names: faults.map(({ name }) => name).join(', ') } });
    const sentences = new Set(faults.map(({ name, problem }) => `${name} ${problem}.`));
    this.message = `${[...sentences].join(' ')} See docs/hosting.md.`;
  }
}

/** The variables that we read, trimmed. An empty one counts as not set, as in `.env.example`. */
export function readEnvironment(): Record<string, string | undefined> {
  const names = Object.keys(schema.shape);
  // These two are constants of next.config.mjs, which the bundler fills in only where they are spelled out.
  const built: Record<string, string> = JSON.parse(process.env.BUILT_PAGE_SETTINGS ?? '{}');
  const read = (name: string): string | undefined =>
    (process.env[name] || built[name])?.trim() || undefined;
  return {
    ...Object.fromEntries(names.map((name) => [name, read(name)])),
    BUILT_FOR_STAGE: process.env.BUILT_FOR_STAGE || undefined,
  };
}

export function checkEnvironment(raw: Record<string, string | undefined>): Environment {
  const result = schema.safeParse(raw);
  const faults = (result.error?.issues ?? []).map(({ path, message }) => ({
    name: String(path[0]),
    problem: message,
  }));
  for (const name of ['MAIL_FROM', 'CONTACT_TO']) {
    if (raw.SMTP_URL && !raw[name]) faults.push({ name, problem: 'is needed with SMTP_URL' });
  }
  if (!result.success || faults.length > 0) throw new SettingsError(faults);
  return result.data;
}
