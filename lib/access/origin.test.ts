import { expect, test } from '@jest/globals';
import { withSettings } from '@/test-support/in-process';
import { clientAddress } from './origin';

withSettings({ CLIENT_IP_HEADER: 'x-forwarded-for' });

test.each([
  ['192.0.2.1', '192.0.2.1'],
  ['198.51.100.9, 192.0.2.1', '192.0.2.1'],
  ['192.0.2.1:4711', '192.0.2.1'],
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:DB8::1', '2001:db8:0:0'],
  ['[2001:db8:0:0:ffff::2]:443', '2001:db8:0:0'],
  ['2001:db8::5:6:7:8:9', '2001:db8:0:5'],
  ['unknown', null],
  ['', null],
])('a visitor from %j is counted as %j', (value, expected) => {
  expect(clientAddress(new Headers({ 'x-forwarded-for': value }))).toBe(expected);
});
