import { expect, test } from '@jest/globals';
import { Series, withPaging } from './series';

const valuesOf = (series) => Array.from({ length: series.length }, (_, at) => series.at(at));

test('series that overflow to disk keep every number', () =>
  withPaging(async () => {
    const wanted = Array.from({ length: 5000 }, (_, at) => (at < 2048 ? NaN : at / 7));
    const series = Series.of(wanted.length, (at) => wanted[at]);
    const zeros = new Series(3000);
    const reversed = series.map((_, at) => series.at(series.length - 1 - at));
    for (const list of [series, wanted]) list.fill(-0, 1000, 4100);
    zeros.set(2999, 1);
    expect(reversed.at(0)).toBe(4999 / 7);
    expect(reversed.count(Number.isNaN)).toBe(2048);
    expect(valuesOf(series)).toEqual(wanted);
    expect(zeros.count((value) => value === 0)).toBe(2999);
    expect([series.at(-1), series.at(5000)]).toEqual([NaN, NaN]);
  }, 16_384));
