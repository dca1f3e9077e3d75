import path from 'node:path';
import { isWritable } from './disk';
import { checkEnvironment, readEnvironment, SettingsError, type Environment } from './environment';

const OPEN_STREET_MAP = 'https://tile.openstreetmap.org/{z}/{x}/{y}.png';
const DEFAULT_ADMIN = 'admin@example.com';

/** Ways to reach the company besides the forms, until an admin changes them. */
interface PublicContact {
  email?: string;
  phone?: string;
  address?: string;
}

export interface Settings {
  /** The public origin, with no trailing slash. */
  siteUrl: string;
  mapTileUrl: string | null;
  consoleTileUrl: string | null;
  publicContact: PublicContact;
  /** Nothing may be kept on disk, and the process may be paused after any answer. */
  serverless: boolean;
  /** Vercel or Netlify keeps the rendered pages, in place of lib/site/page-cache.js. */
  hostCachesPages: boolean;
  /** This is `next build`. */
  building: boolean;
  /** How long a serverless host lets a function run. */
  timeLimitS: number | null;
  /** False if jobs are left to workers. */
  runsJobs: boolean;
  records: 'postgres' | 'embedded' | 'none';
  /** The embedded database is on a disk that the host may wipe, so it cannot vouch for a record. */
  temporaryDisk: boolean;
  databaseUrl: string | null;
  /** The certificate authority of the database's server, as PEM text. */
  databaseCa: string | null;
  preview: boolean;
  /** False in a preview deployment, unless the database is said to be its own. */
  mayMigrate: boolean;
  dataDir: string;
  /** Where new files go. */
  files: 'folder' | 's3' | 'database';
  s3Url: string | null;
  /** A bucket that `files:move` copies from. */
  oldS3Url: string | null;
  mail: 'smtp' | 'files' | 'none';
  smtpUrl: string | null;
  /** The most connections that this process holds to the mail server at once. */
  smtpConnections: number;
  mailFrom: string;
  contactTo: string;
  adminEmails: string[];
  /** The admin of an installation with nothing set. */
  defaultAdmin: string | null;
  authSecret: string | null;
  cronSecret: string | null;
  clientIpHeader: string | null;
}

function hostOf(env: Environment): 'vercel' | 'netlify' | 'lambda' | null {
  if (env.VERCEL) return 'vercel';
  // Netlify sets NETLIFY for builds; its functions are known by SITE_ID.
  if (env.NETLIFY || (env.AWS_LAMBDA_FUNCTION_NAME && env.SITE_ID)) return 'netlify';
  return env.AWS_LAMBDA_FUNCTION_NAME ? 'lambda' : null;
}

function siteUrlOf(env: Environment): string {
  const host = hostOf(env);
  const vercelDomain = env.VERCEL_PROJECT_PRODUCTION_URL ?? env.VERCEL_URL;
  const given =
    env.SITE_URL ??
    (vercelDomain && `https://${vercelDomain}`) ??
    (host === 'netlify' ? env.URL : undefined);
  if (given) return new URL(given).origin;
  if (host && env.NEXT_PHASE === 'phase-production-build') {
    const problem = 'is needed for a serverless build: set it to the public origin of the site';
    throw new SettingsError([{ name: 'SITE_URL', problem }]);
  }
  return new URL(`http://localhost:${env.PORT ?? 3000}`).origin;
}

/** Netlify tells only its builds what they are for, so next.config.mjs writes that into the code. */
function isPreview(env: Environment): boolean {
  const stage =
    env.VERCEL_ENV ?? (hostOf(env) === 'netlify' ? env.CONTEXT : undefined) ?? env.BUILT_FOR_STAGE;
  return stage !== undefined && stage !== 'production';
}

const hostIpHeaders = { vercel: 'x-real-ip', netlify: 'x-nf-client-connection-ip', lambda: null };

function derive(env: Environment): Settings {
  const host = hostOf(env);
  const dataDir = path.resolve(/* turbopackIgnore: true */ env.DATA_DIR ?? '.data');
  const serverless = !env.RUN_AS_WORKER && (host !== null || !isWritable(dataDir));
  const embedded = !env.DATABASE_URL && !serverless;
  const adminEmails = [...new Set(env.ADMIN_EMAILS)];
  const template = (value: string): string | null => (value === 'off' ? null : value);
  return {
    siteUrl: siteUrlOf(env),
    mapTileUrl: template(env.MAP_TILE_URL ?? OPEN_STREET_MAP),
    consoleTileUrl: template(env.CONSOLE_TILE_URL ?? 'off'),
    publicContact: {
      email: env.PUBLIC_EMAIL,
      phone: env.PUBLIC_PHONE,
      address: env.PUBLIC_ADDRESS,
    },
    serverless,
    hostCachesPages: host === 'vercel' || host === 'netlify',
    building: env.NEXT_PHASE === 'phase-production-build',
    timeLimitS: !serverless ? null : host === 'netlify' || host === 'lambda' ? 60 : 300,
    // No worker can reach the embedded database.
    runsJobs: env.RUN_JOBS !== 'false' || embedded || Boolean(env.RUN_AS_WORKER),
    records: env.DATABASE_URL ? 'postgres' : embedded ? 'embedded' : 'none',
    temporaryDisk: embedded && env.NODE_ENV === 'production' && !!env.SMTP_URL && !env.DATA_DIR,
    databaseUrl: env.DATABASE_URL ?? null,
    databaseCa: env.DATABASE_CA ?? null,
    preview: isPreview(env),
    mayMigrate: embedded || !isPreview(env) || env.PREVIEW_OWNS_DATABASE === 'true',
    dataDir,
    files: env.S3_URL ? 's3' : env.DATABASE_URL ? 'database' : 'folder',
    s3Url: env.S3_URL ?? null,
    oldS3Url: env.OLD_S3_URL ?? null,
    mail: env.SMTP_URL ? 'smtp' : serverless ? 'none' : 'files',
    smtpUrl: env.SMTP_URL ?? null,
    // Microsoft 365 allows three, and another instance may need one of them.
    smtpConnections: Number(env.SMTP_CONNECTIONS ?? 2),
    mailFrom: env.MAIL_FROM ?? 'website@example.com',
    contactTo: env.CONTACT_TO ?? 'enquiries@example.com',
    adminEmails,
    defaultAdmin: embedded && !env.SMTP_URL && adminEmails.length === 0 ? DEFAULT_ADMIN : null,
    authSecret: env.AUTH_SECRET ?? null,
    cronSecret: env.CRON_SECRET ?? null,
    clientIpHeader: env.CLIENT_IP_HEADER?.toLowerCase() ?? (host && hostIpHeaders[host]),
  };
}

let cached: { source: string; value: Settings } | undefined;

/** The validated settings. A wrong or half-given one throws an error that names it. */
export function settings(): Settings {
  const raw = readEnvironment();
  const source = JSON.stringify(raw);
  if (cached?.source !== source) cached = { source, value: derive(checkEnvironment(raw)) };
  return cached.value;
}
