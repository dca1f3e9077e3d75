import createNextIntlPlugin from 'next-intl/plugin';

/** @type {import('next').NextConfig} */
const config = {
  agentRules: false,
  poweredByHeader: false,
  experimental: { globalNotFound: true },
  serverExternalPackages: ['@electric-sql/pglite'],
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

export default createNextIntlPlugin('./lib/i18n/request.ts')(config);
