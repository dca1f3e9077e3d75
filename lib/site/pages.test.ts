import { expect, test } from '@jest/globals';
import { unstable_doesMiddlewareMatch } from 'next/experimental/testing/server';
import { localePath, locales } from '@/lib/i18n/routing';
import { config } from '@/proxy';
import { pagePaths } from './pages';

const runsProxy = (url: string) => unstable_doesMiddlewareMatch({ config, url });

test('no public page costs a function call, or is taken for a bad address', () => {
  const paths = [
    ...Object.values(pagePaths),
    '/news',
    '/news/a-post',
    '/news/page/2',
    '/share/home.png',
  ];
  const urls = locales.flatMap((locale) => paths.map((path) => localePath(locale, path)));

  expect(urls.filter(runsProxy)).toEqual([]);
});

test.each([
  '/uk/dashboard',
  '/uk/dashboard/people',
  '/uk/field',
  '/uk/sign-in',
  '/uk/about/us',
  '/uk/news/a/b',
  '/news/%zz',
  '/uk/news/%E0%A4',
  '/api/v1/missions/%',
  '/uk/example-survey/nope',
])('%s goes through the proxy', (url) => expect(runsProxy(url)).toBe(true));
