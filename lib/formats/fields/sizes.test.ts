import { expect, test } from '@jest/globals';
import { digColumnOf } from './dig-headings';
import { sizeAmong, sizeColumn, sizeReader } from './sizes';

test.each([
  ['amplitudeNt', 'amplitude_nT', '41,5', 41.5],
  ['amplitudeNt', 'Peak (µT)', '-0.11', 110],
  ['amplitudeNt', 'Амплітуда, нТл', '−4', 4],
  ['amplitudeNt', 'Anomaly [nT]', '0.2 µT', 200],
  ['amplitudeNt', 'amplitude_nT', '12 mV', null],
  ['amplitudeNt', 'Amplitude', '12', null],
  ['amplitudeNt', 'Amplitude (nT/m)', '12', null],
  ['amplitudeNt', 'Mag (nT)', '50100', null],
  ['momentAm2', 'Magnetic moment (A·m²)', 0.5, 0.5],
  ['momentAm2', 'moment_mAm2', '500', 0.5],
  ['momentAm2', 'Moment', '0.5', null],
])('%s under "%s" reads %s as %s', (field, heading, value, expected) => {
  expect(sizeAmong(field, { [heading]: value })).toBe(expected);
});

test('a row of units, or the operator, settles a vague heading', () => {
  expect(sizeColumn('amplitudeNt', ['Amplitude'], { Amplitude: 'nT' })).toBe('Amplitude');
  expect(sizeReader('amplitudeNt', 'Output')('7')).toBe(7);
  expect(sizeReader('amplitudeNt', 'dB (µT)')('7')).toBe(7000);
});

test.each(['expected_depth_m', 'Очікувана глибина (м)', 'Expected depth', 'Fitted depth (m)'])(
  'a dig sheet does not take "%s" for the found depth',
  (heading) => expect(digColumnOf(heading)?.column).not.toBe('depth'),
);
