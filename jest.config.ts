/** @jest-config-loader-options {"transpileOnly": true} */
import { availableParallelism } from 'node:os';
import type { Config } from 'jest';
import nextJest from 'next/jest.js';

// Tests run in Node. A component test asks for a DOM with a `@jest-environment jsdom` comment.
const config: Config = {
  testMatch: ['<rootDir>/{app,components,lib,scripts}/**/*.test.{ts,tsx}'],
  testEnvironment: '<rootDir>/test-support/jest-environment.mjs',
  testSequencer: '<rootDir>/test-support/jest-sequencer.mjs',
  // Jest would leave one core idle, which is half of a small machine.
  maxWorkers: Math.min(availableParallelism(), 4),
  extensionsToTreatAsEsm: ['.ts', '.tsx'],
  moduleNameMapper: {
    // Next's transformer has already turned `@/` into a relative path.
    '(^\\.|/jobs)/threads$': '<rootDir>/test-support/same-thread.ts',
    '^@/(.*)$': '<rootDir>/$1',
  },
  modulePathIgnorePatterns: ['<rootDir>/.next', '<rootDir>/dist'],
  // The embedded database takes several seconds to create on a small machine.
  testTimeout: 120_000,
  workerIdleMemoryLimit: '1500MB',
  // On a busy machine, a worker may need more than the usual half second to end.
  workerGracefulExitTimeout: 5000,
};

export default async function jestConfig(): Promise<Config> {
  const resolved = await nextJest({ dir: './' })(config)();
  for (const entry of Object.values(resolved.transform ?? {})) {
    if (Array.isArray(entry)) entry[0] = '<rootDir>/test-support/jest-transformer.mjs';
  }
  return resolved;
}
