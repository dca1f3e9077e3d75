import { readdirSync } from 'node:fs';
import { defineConfig, globalIgnores } from 'eslint/config';
import nextVitals from 'eslint-config-next/core-web-vitals';
import nextTypescript from 'eslint-config-next/typescript';

const tests = ['**/*.test.{ts,tsx}', 'e2e/**', 'cypress/**', 'test-support/**'];

/** The folders of `lib`, from the top down. Each may import only from those after it. */
const layers = [
  ...['api', 'enquiries', 'survey', 'jobs', 'access', 'mail', 'files', 'db', 'http'],
  // From here down the code knows no database, actor or request.
  ...[
    'example',
    'report',
    'formats',
    'magnetic',
    'imagery',
    'analysis',
    'records',
    'site',
    'geo',
    'settings',
    'errors',
    'i18n',
  ],
];

/** The folders of `lib/formats`, in the same way. The files beside them are shared, and import from none. */
const formatLayers = ['dig', 'write', 'track', 'read', 'table', 'fields'];

/** The folders of `lib/survey`, in the same way. A feature uses only those features that follow it. */
const surveyFeatures = [
  'missions',
  'zones',
  'flights',
  'layers',
  'imports',
  'trials',
  'photos',
  'digs',
  'targets',
  'detections',
  'uploads',
  'jobs',
];
const surveyLayers = [
  'views',
  ...surveyFeatures.map((name) => `features/${name}`),
  'change',
  'derived',
  'store',
];
const pureLayers = ['imagery', 'formats', 'magnetic', 'analysis', 'records', 'geo'];
const impurePackages = [
  'next',
  'next/**',
  'react',
  'drizzle-orm',
  'drizzle-orm/**',
  'pg',
  'better-auth',
];

/**
 * What TypeScript's types offer, and a browser that Next.js supports lacks: Safari 16.4, or Chrome and
 * Firefox 111. `lib` in tsconfig.json holds back the language's own later additions.
 */
const tooNew = [
  { object: 'AbortSignal', property: 'any' },
  { object: 'URL', property: 'parse' },
  { object: 'window', property: 'requestIdleCallback' },
  { object: 'Intl', property: 'Segmenter' },
  ...['toSpliced', 'checkVisibility', 'startViewTransition'].map((property) => ({ property })),
  ...['showPopover', 'hidePopover', 'togglePopover'].map((property) => ({ property })),
].map((api) => ({ ...api, message: 'A browser that Next.js supports lacks this.' }));

function above(folder) {
  const higher = layers.slice(0, layers.indexOf(folder));
  const entryPoints = folder === 'api' ? [] : ['lib/health', 'lib/start-up'];
  return ['app', 'components', ...entryPoints, ...higher.map((name) => `lib/${name}`)];
}

/** Forbids `files` to import from `folders`, or what matches one of the `others`. */
function forbid(files, folders, others = []) {
  const group = folders.flatMap((folder) => [`@/${folder}`, `@/${folder}/**`]);
  const patterns = [
    { group: [...group, ...others], message: 'Imports point one way: see docs/contributing.md.' },
    { group: ['../**'], message: 'Import from outside this folder with the @/ prefix.' },
  ];
  const paths = [
    { name: 'next/dynamic', message: 'Use lazyPart, whose failure leaves the page standing.' },
    {
      name: 'react',
      importNames: ['lazy'],
      message: 'Use lazyPart, whose failure leaves the page standing.',
    },
  ];
  const rules = { 'no-restricted-imports': ['error', { patterns, paths }] };
  return { files, ignores: tests, rules };
}

/**
 * The console's folders point down: shell, features, workspace, kit. No feature imports another, and
 * the other components use the kit alone.
 */
function consoleOrder() {
  const [shell, features, workspace, kit] = ['shell', 'features', 'workspace', 'kit'].map(
    (name) => `components/console/${name}`,
  );
  const each = readdirSync(new URL(features, import.meta.url)).map((name) => `${features}/${name}`);
  return [
    ...each.map((own) =>
      forbid([`${own}/**`], ['app', shell, ...each.filter((other) => other !== own)]),
    ),
    forbid([`${workspace}/**`], ['app', shell, features]),
    forbid([`${kit}/**`, 'components/!(console)/**'], ['app', shell, features, workspace]),
  ];
}

export default defineConfig([
  globalIgnores([
    '.next/',
    '.data/',
    '.threads/',
    'dist/',
    'coverage/',
    'test-results/',
    'next-env.d.ts',
  ]),
  ...nextVitals,
  ...nextTypescript,
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  {
    files: ['{app,components,lib}/**'],
    ignores: [...tests, 'lib/settings/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "MemberExpression[object.object.name='process'][object.property.name='env'][property.name!='NODE_ENV']",
          message: 'The environment is read in lib/settings alone.',
        },
      ],
    },
  },
  {
    files: ['{app,components,lib}/**'],
    ignores: tests,
    rules: { 'no-restricted-properties': ['error', ...tooNew] },
  },
  forbid(['components/**'], ['app']),
  ...consoleOrder(),
  forbid(['lib/**'], ['app', 'components']),
  ...layers.map((folder) =>
    forbid([`lib/${folder}/**`], above(folder), pureLayers.includes(folder) ? impurePackages : []),
  ),
  // The stored content draws on every layer, and hands the rest of `lib/site` what it has read.
  forbid(['lib/site/content/**'], above('enquiries')),
  ...formatLayers.map((folder, depth) => {
    const higher = ['read-survey-file', 'identify', ...formatLayers.slice(0, depth)];
    const folders = [...above('formats'), ...higher.map((name) => `lib/formats/${name}`)];
    return forbid([`lib/formats/${folder}/**`], folders, impurePackages);
  }),
  forbid(
    ['lib/formats/!(read-survey-file|identify).ts'],
    [...above('formats'), ...formatLayers.map((name) => `lib/formats/${name}`)],
    [
      ...impurePackages,
      './read-survey-file',
      './identify',
      ...formatLayers.map((name) => `./${name}/*`),
    ],
  ),
  ...surveyLayers.map((part, depth) =>
    forbid(
      [`lib/survey/${part}/**`, `lib/survey/${part}.ts`],
      [...above('survey'), ...surveyLayers.slice(0, depth).map((name) => `lib/survey/${name}`)],
      part === 'change' ? ['./views/**', './features/**'] : [],
    ),
  ),
  // Every layer may use the files beside the folders, so those that are not entry points use none.
  forbid(['lib/!(health|start-up).ts'], above('settings')),
]);
