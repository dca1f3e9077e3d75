import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { privatePolicy, publicPolicy } from '@/lib/http/content-policy';
import { settings } from '.';
import { readEnvironment } from './environment';
import { settingsWarnings } from './warnings';

const mail = {
  SMTP_URL: 'smtps://user:hunter2@mail.example.com',
  MAIL_FROM: 'Survey, Ltd <site@example.com>',
  CONTACT_TO: 'a@example.com, b@example.com',
};
const postgres = { DATABASE_URL: 'postgres://db.example.com/site' };

function given(env) {
  const before = process.env;
  process.env = env;
  try {
    return settings();
  } finally {
    process.env = before;
  }
}

test('a serverless build that knows no public address stops, and names SITE_URL', () => {
  expect(() => given({ VERCEL: '1', NEXT_PHASE: 'phase-production-build' })).toThrow(
    'SITE_URL is needed for a serverless build',
  );
});

const netlifyFunction = { AWS_LAMBDA_FUNCTION_NAME: 'handler', SITE_ID: '1' };

test.each([
  [{ VERCEL: '1', VERCEL_ENV: 'production' }, true],
  [{ VERCEL: '1', VERCEL_ENV: 'preview' }, false],
  [{ VERCEL: '1', VERCEL_ENV: 'preview', PREVIEW_OWNS_DATABASE: 'true' }, true],
  [{ NETLIFY: 'true', CONTEXT: 'branch-deploy' }, false],
  [{ ...netlifyFunction, BUILT_FOR_STAGE: 'deploy-preview' }, false],
  [{ ...netlifyFunction, BUILT_FOR_STAGE: 'production' }, true],
  [{ CONTEXT: 'something else', BUILT_FOR_STAGE: '' }, true],
])('with %j, migrating is allowed: %s', (env, mayMigrate) => {
  expect(given({ ...postgres, ...env }).mayMigrate).toBe(mayMigrate);
});

test('a DATABASE_CA that is no certificate, such as the name of a file, is named', () => {
  expect(() => given({ ...postgres, DATABASE_CA: 'ca.crt' })).toThrow(
    'DATABASE_CA must be the text',
  );
});

test.each([
  [{}, { records: 'embedded', mail: 'files', defaultAdmin: 'admin@example.com' }],
  [
    { SMTP_URL: ' ', PORT: '8080' },
    { mail: 'files', siteUrl: 'http://localhost:8080' },
  ],
  [mail, { records: 'embedded', mail: 'smtp', defaultAdmin: null, temporaryDisk: false }],
  [{ ...mail, NODE_ENV: 'production' }, { temporaryDisk: true }],
  [{ ...mail, NODE_ENV: 'production', DATA_DIR: '.data' }, { temporaryDisk: false }],
  [postgres, { records: 'postgres', defaultAdmin: null, authSecret: null, cronSecret: null }],
  [{ DATA_DIR: 'package.json/data' }, { serverless: true, records: 'none', mail: 'none' }],
  [{ AWS_LAMBDA_FUNCTION_NAME: 'f' }, { serverless: true, clientIpHeader: null }],
  [
    { VERCEL: '1', VERCEL_URL: 'x.vercel.app', VERCEL_PROJECT_PRODUCTION_URL: 'example.com' },
    { records: 'none', siteUrl: 'https://example.com', clientIpHeader: 'x-real-ip' },
  ],
  [
    { AWS_LAMBDA_FUNCTION_NAME: 'f', SITE_ID: '1', URL: 'https://x.netlify.app' },
    { siteUrl: 'https://x.netlify.app', clientIpHeader: 'x-nf-client-connection-ip' },
  ],
  [
    { SITE_URL: 'https://Example.com/', MAP_TILE_URL: 'off' },
    { siteUrl: 'https://example.com', mapTileUrl: null, consoleTileUrl: null },
  ],
])('%j gives %j', (env, expected) => {
  expect(given(env)).toMatchObject(expected);
});

test.each([
  [{ SITE_URL: 'example.com' }, 'SITE_URL'],
  [{ SITE_URL: 'https://example.com/site' }, 'SITE_URL'],
  [{ VERCEL: '1', NEXT_PHASE: 'phase-production-build' }, 'SITE_URL'],
  [{ SMTP_URL: mail.SMTP_URL }, /MAIL_FROM.*CONTACT_TO/],
  [{ ...mail, SMTP_URL: 'https://user:hunter2@mail.example.com' }, 'SMTP_URL'],
  [{ ...mail, CONTACT_TO: 'office' }, 'CONTACT_TO'],
  [{ ...mail, CONTACT_TO: ',' }, 'CONTACT_TO'],
  [{ DATABASE_URL: 'mysql://user:hunter2@db' }, 'DATABASE_URL'],
  [{ ADMIN_EMAILS: 'a@example.com; b@example.com' }, 'ADMIN_EMAILS'],
  [{ CLIENT_IP_HEADER: 'x-real-ip, x-forwarded-for' }, 'CLIENT_IP_HEADER'],
  [{ MAP_TILE_URL: 'https://tiles.example.com' }, /MAP_TILE_URL.*\{z\}/],
])('%j is refused by the name %s, and no password is quoted', (env, name) => {
  expect(() => given(env)).toThrow(name);
  expect(() => given(env)).not.toThrow('hunter2');
});

test.each([
  [mail, 'DATA_DIR'],
  [postgres, 'AUTH_SECRET'],
  [{ VERCEL: '1' }, 'SMTP_URL'],
  [{ ...mail, ...postgres, VERCEL: '1' }, 'CRON_SECRET'],
])('%j starts with a warning about %s', (env, name) => {
  const warnings = settingsWarnings(given({ ...env, NODE_ENV: 'production' }), true);
  expect(warnings.join()).toContain(name);
});

test('every setting in .env.example is read, and is in the manual', () => {
  const names = readFileSync('.env.example', 'utf8').match(/^[A-Z_]+(?==)/gm);
  const manual = readFileSync('docs/hosting.md', 'utf8');
  expect(Object.keys(readEnvironment())).toEqual(expect.arrayContaining(names));
  expect(names.filter((name) => !manual.includes(`| \`${name}\``))).toEqual([]);
});

test('a content policy lets in the tile server that is set, and no other', () => {
  const images = (policy) => policy.match(/img-src 'self' data:([^;]*)/)[1].trim();
  expect(images(publicPolicy(undefined))).toBe('https://tile.openstreetmap.org');
  expect(images(publicPolicy('off'))).toBe('');
  expect(images(privatePolicy('n', 'https://{s}.tiles.example:8443/{z}/{x}/{y}?key=k'))).toBe(
    'https://*.tiles.example:8443',
  );
});
