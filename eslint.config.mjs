import { defineConfig, globalIgnores } from 'eslint/config';
import nextVitals from 'eslint-config-next/core-web-vitals';
import nextTypescript from 'eslint-config-next/typescript';

const tests = ['**/*.test.{ts,tsx}', 'e2e/**', 'cypress/**', 'test-support/**'];
const foundations = ['db', 'mail', 'geo', 'access', 'errors', 'http'];
const features = ['enquiries', 'operations', 'survey-files', 'api'];

/** Imports point one way: app, components, features of lib, foundations of lib. */
function forbid(files, folders) {
  const group = folders.flatMap((folder) => [`@/${folder}`, `@/${folder}/**`]);
  const patterns = [
    { group, message: 'Imports point one way: see docs/architecture.md.' },
    { group: ['../**'], message: 'Import from outside this folder with the @/ prefix.' },
  ];
  return { files, ignores: tests, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig([
  globalIgnores(['.next/', '.data/', 'dist/', 'coverage/', 'test-results/', 'next-env.d.ts']),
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
  forbid(['components/**'], ['app']),
  forbid(['lib/**'], ['app', 'components']),
  forbid(
    foundations.map((folder) => `lib/${folder}/**`),
    ['app', 'components', ...features.map((folder) => `lib/${folder}`)],
  ),
]);
