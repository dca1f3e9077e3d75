import { domainToASCII } from 'node:url';
import { expect, test } from '@jest/globals';
import { addressSchema } from '@/lib/access/sign-in';
import { addressProblem, fieldProblem } from './field-problem';

/** An address as typed, and as Chromium's email field hands it over. */
const spellings = (address) => [
  address,
  address.replace(/(?<=@).*[^ -~].*/, (domain) => domainToASCII(domain)),
];

test.each([
  'ivan.p@example.org',
  "o'neill+survey@mail.example.co.uk",
  'IVAN@EXAMPLE.COM',
  'a@1.example.ua',
  'олена@приклад.укр',
  'ОЛЕНА@ПРИКЛАД.УКР',
  'мар’яна@приклад.укр',
  'olena@приклад.com.ua',
  'олена+survey@example.com',
  'info@it-школа.укр',
  'jürgen@bücher.example',
  'anna@col·legi.cat',
  'δοκιμή@παράδειγμα.ελ',
  '用户@例子.中国',
  'taro@日本語jp.example',
  'संपर्क@उदाहरण.भारत',
  'info@نامه\u200cای.ایران',
])('%s is taken', (address) => {
  expect(spellings(address).map(addressProblem)).toEqual([null, null]);
});

test.each([
  ['ivan..p@example.org', 'dots'],
  ['.ivan@example.org', 'dots'],
  ['ivan.@example.org', 'dots'],
  ['ivan@.example.org', 'dots'],
  ['ivan@example..org', 'dots'],
  ['ivan@example.org.', 'dots'],
  ['ivan@example.\u0441om', 'alphabets'],
  ['ivan@ex\u0430mple.com', 'alphabets'],
  ['ivan@example.c\u03bfm', 'alphabets'],
  ['\u0456van@example.com', 'alphabets'],
  ['ivan@example.сом', 'ending'],
  ['ivan@example.юа', 'ending'],
  ['o’neill@example.com', 'apostrophe'],
  ['ivan@', 'domain'],
  ['ivan@example', 'domain'],
  ['ivan@example,com', 'domain'],
  ['ivan@example.c', 'domain'],
  ['ivan@-example.com', 'domain'],
  ['ivan@example-.com', 'domain'],
  ['ivan@192.0.2.10', 'domain'],
  ['ivan@xn--99999999999.com', 'domain'],
  [`ivan@${'a'.repeat(64)}.com`, 'domain'],
  ['ivan', 'not-an-address'],
  ['@example.com', 'not-an-address'],
  ['ivan p@example.com', 'not-an-address'],
  ['a@example.com,b@example.com', 'not-an-address'],
])('%s is refused for its %s', (address, problem) => {
  expect(spellings(address).map(addressProblem)).toEqual([problem, problem]);
});

test.each([
  "O'Neill+x@Example.co.uk",
  'a_b-c@xn--80aikifvh.com',
  'a@example.xn--j1amh',
  'олена@example.com',
  'a@приклад.укр',
  'a=b@example.com',
  "a'@example.com",
  'josé@example.com',
])('the portal takes %s only if sign-in does', (address) => {
  const signsIn = addressSchema.safeParse(address).success;
  expect(fieldProblem('email', address, 'client-portal')).toBe(signsIn ? null : 'no-sign-in');
});
