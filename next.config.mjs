import { execFileSync } from 'node:child_process';
import { PHASE_DEVELOPMENT_SERVER, PHASE_PRODUCTION_BUILD } from 'next/constants.js';
import createNextIntlPlugin from 'next-intl/plugin';
import { fieldHeaders, publicPolicy, securityHeaders } from './lib/http/content-policy.js';

/** The pages that proxy.ts gives a policy with a nonce. */
const privatePages = '(?:uk/)?(?:dashboard(?:/.*)?|field|sign-in(?:/confirm)?)';

/** A worker thread loads these (lib/geo/clip.ts), where the bundler cannot see it. */
const clipperFiles = [
  './lib/geo/overlay.js',
  './node_modules/jsts/{package.json,*.js,java/**/*.js,org/**/*.js}',
  './node_modules/fastpriorityqueue/{package.json,FastPriorityQueue.js}',
];

const threadFiles = [
  './.threads/thread.cjs',
  './node_modules/piscina/{package.json,dist/**/*.{js,mjs}}',
];

function headersFor(source, headers) {
  return { source, headers: Object.entries(headers).map(([key, value]) => ({ key, value })) };
}

const siteUrl = process.env.SITE_URL?.trim() || 'http://localhost:3000';

/** Loaded by path at run time, which the bundler cannot see: the workbook reader's thread, and SQLite for GeoPackage. */
const readerFiles = [
  './lib/formats/read/workbook-worker.mjs',
  './node_modules/@e965/xlsx/{package.json,xlsx.js,dist/cpexcel.js}',
  './node_modules/sql.js/dist/sql-wasm.wasm',
];

/** What a report carries inside it, to be read with no network (lib/report/pack.tsx). */
const reportFiles = [
  './lib/report/report.css',
  './node_modules/@fontsource-variable/ibm-plex-sans/files/ibm-plex-sans-{latin,cyrillic}-wght-normal.woff2',
];

/** What a share image is drawn from, again after each change to the site (components/site/share-image.tsx). */
const shareFiles = [
  './public/pictures/{survey,risk,model}.svg',
  './node_modules/@fontsource/ibm-plex-sans/files/ibm-plex-sans-{latin,latin-ext,cyrillic}-500-normal.woff',
];

const hostCachesPages = Boolean(process.env.VERCEL || process.env.NETLIFY);

/** A server that lacks one of these renders its pages with the build's value. */
const pageSettings = ['MAP_TILE_URL', 'PUBLIC_EMAIL', 'PUBLIC_PHONE', 'PUBLIC_ADDRESS'];

/** @type {import('next').NextConfig} */
const config = {
  agentRules: false,
  poweredByHeader: false,
  // Set by .ci/run alone, which checks the types in a step of their own.
  typescript: { ignoreBuildErrors: process.env.SKIP_BUILD_TYPE_CHECK === '1' },
  env: {
    SERVERLESS_BUILD: String(hostCachesPages),
    BUILT_PAGE_SETTINGS: JSON.stringify(process.env, pageSettings),
    BUILT_FOR_STAGE: (process.env.NETLIFY ? process.env.CONTEXT : process.env.VERCEL_ENV) ?? '',
  },
  // `expireTime` keeps a proxy from serving a page past the 30 s of app/[locale]/layout.tsx.
  ...(!hostCachesPages && {
    cacheHandler: `${import.meta.dirname}/lib/site/page-cache.js`,
    expireTime: 30,
  }),
  // Not `inlineCss`: its style tag has no nonce, so the console's policy would block it.
  experimental: {
    agentUpgrade: false,
    globalNotFound: true,
    // The form without JavaScript is a server action, which Next.js refuses when Origin and Host
    // differ, as they do behind a proxy that does not pass Host. lib/settings reports a bad SITE_URL.
    serverActions: {
      allowedOrigins: URL.canParse(siteUrl) ? [new URL(siteUrl).host] : [],
      // Far above a field's file, so that a photo chosen by mistake is refused with the text kept.
      bodySizeLimit: '16mb',
    },
  },
  serverExternalPackages: ['@electric-sql/pglite', 'sql.js', 'piscina', 'geotiff'],
  // `next start` warns under standalone output, so only `npm run package` asks for it.
  ...(process.env.STANDALONE_BUILD && { output: 'standalone' }),
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingIncludes: {
    '/**': [
      './lib/db/migrations/**',
      ...threadFiles,
      ...clipperFiles,
      ...readerFiles,
      ...reportFiles,
      ...shareFiles,
      './lib/example/mosaics/*.tif',
      './.threads/{example.bin,site.json}',
    ],
  },
  // sql.js comes in many builds, 30 MB in all, and only one is loaded.
  outputFileTracingExcludes: {
    '/**': ['./.data/**', './node_modules/sql.js/dist/{*.zip,worker.*,sql-asm*,sql-wasm-*}'],
  },
  // In development Next.js prints each address, and a sign-in link's holds its token.
  logging: { incomingRequests: { ignore: [/sign-in\/confirm/] } },
  headers: async () => [
    headersFor('/:path*', securityHeaders),
    headersFor(`/:path((?!${privatePages}$).*)`, {
      'Content-Security-Policy': publicPolicy(process.env.MAP_TILE_URL?.trim()),
    }),
    headersFor(`/:path(${privatePages})`, { 'X-Robots-Tag': 'noindex, nofollow' }),
    headersFor('/:path((?:uk/)?field)', fieldHeaders),
    // A report carries its own fonts, and a stricter policy of its own.
    headersFor('/:language(uk)?/example-survey/report.html', {
      'Content-Security-Policy': "script-src 'none'; frame-ancestors 'none'",
    }),
    headersFor('/pictures/:path*', { 'Cache-Control': 'public, max-age=86400' }),
    headersFor('/api/:path*', {
      'Content-Security-Policy': "default-src 'none'; frame-ancestors 'none'",
      'X-Robots-Tag': 'noindex, nofollow',
    }),
  ],
  // English lives at unprefixed paths. Rewrites do that without a function call per visit.
  redirects: async () => [
    { source: '/en', destination: '/', permanent: true },
    { source: '/en/:path*', destination: '/:path*', permanent: true },
  ],
  rewrites: async () => ({
    afterFiles: [
      { source: '/', destination: '/en' },
      { source: '/:path((?!(?:en|uk|api|_next)(?:/|$)).*)', destination: '/en/:path' },
    ],
  }),
};

export default async function configure(phase) {
  const watch = phase === PHASE_DEVELOPMENT_SERVER;
  // The processes that Next.js starts read this file too, and inherit the mark.
  if ((watch || phase === PHASE_PRODUCTION_BUILD) && !process.env.THREAD_IS_BUNDLED) {
    process.env.THREAD_IS_BUNDLED = 'true';
    await (await import('./scripts/bundle-thread.mjs')).bundleThread({ watch });
    // `next typegen` has the build's phase too, and renders nothing.
    if (!watch && !process.argv.includes('typegen'))
      execFileSync(process.execPath, ['-e', "require('./.threads/thread.cjs').prepareBuild()"]);
  }
  return createNextIntlPlugin('./lib/site/content/request-config.ts')(config);
}
