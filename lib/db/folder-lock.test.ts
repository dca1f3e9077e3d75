import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { answerQuestions, askHolder, lockFolder } from './folder-lock';

const root = mkdtempSync(path.join(tmpdir(), 'lock-'));
afterAll(() => rmSync(root, { recursive: true }));

test.each(['short', 'long'.repeat(40)])('one of two starters gets a folder (%#)', async (name) => {
  const folder = path.join(root, name);
  mkdirSync(folder);
  const tries = await Promise.allSettled([lockFolder(folder), lockFolder(folder)]);
  expect(tries.map(({ reason }) => reason?.code).sort()).toEqual(['database-in-use', undefined]);

  answerQuestions(async (question) => question.toUpperCase());
  expect(await askHolder(folder, 'hello')).toBe('HELLO');
  await tries.find(({ value }) => value).value();
  expect(await askHolder(folder, 'hello')).toBe('');
});
