import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { flatCatalogue } from '@/test-support/catalogues';

const english = flatCatalogue('en');
const ukrainian = flatCatalogue('uk');

const terms = readFileSync('lib/i18n/glossary.md', 'utf8')
  .split('\n')
  .filter((line) => line.startsWith('|'))
  .slice(2)
  .map((line) => line.split('|').map((cell) => cell.trim()))
  .map(([, en, uk, not]) => ({ en, uk, refused: not ? not.split(', ') : [] }));

const pattern = (words) =>
  new RegExp(`(?<!\\p{L})${words.replaceAll('-', '\\p{L}*')}(?!\\p{L})`, 'iu');

/** Says what to write in place of each word that the glossary refuses. */
function corrections(en, uk) {
  const translated = terms.filter((term) => en.toLowerCase().includes(term.en.toLowerCase()));
  return terms.flatMap((term) =>
    term.refused
      .map(pattern)
      .filter((refused) => refused.test(uk) && !translated.some((other) => refused.test(other.uk)))
      .map((refused) => `${uk.match(refused)[0]} → ${term.uk}`),
  );
}

test('a refused word is found in any form, unless it translates another term', () => {
  expect(corrections('On the map', 'На Мапі')).toEqual(['Мапі → карта']);
  expect(corrections('Open hazards', 'Відкриті загрози')).toEqual(['загрози → небезпека']);
  expect(corrections('Threat Level', 'Рівень загрози')).toEqual([]);
});

test('the Ukrainian text keeps to the glossary', () => {
  const faults = [...ukrainian].flatMap(([key, text]) =>
    corrections(english.get(key) ?? '', text).map((correction) => `${key}: ${correction}`),
  );
  expect(faults).toEqual([]);
});

test('no Ukrainian word has a Latin or Russian letter, or a straight apostrophe', () => {
  const misspelt = /[а-яіїєґ][a-z]|[a-z][а-яіїєґ]|[ыэъё]|[а-яіїєґ]'[яюєї]/i;
  expect([...ukrainian].filter(([, text]) => misspelt.test(text))).toEqual([]);
});

test('no English sentence is left untranslated', () => {
  const wording = (text) => text.replace(/\{[^{}]*\}|<[^>]*>/g, '');
  const copied = [...ukrainian].filter(
    ([key, text]) => text === english.get(key) && /\p{L} [a-z]{2}/u.test(wording(text)),
  );
  expect(copied).toEqual([]);
});

test('the service is called a drone survey, since "drone detection" reads as finding drones', () => {
  expect([...english].filter(([, text]) => /drone detection/i.test(text))).toEqual([]);
});
