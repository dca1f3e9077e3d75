import { expect, test } from '@jest/globals';
import { destination } from '@/lib/geo/geodesic';
import { ANOTHER_ITEM, farFrom, fieldsOf, readForm, readLeftForm } from './read-form';

const listed = { unlisted: false, standing: [] };
const reported = { id: 'earlier', lat: 49, lon: 36 };

test.each([
  [{}, 'outcome'],
  [{ outcome: 'scrap', depthCm: 'deep' }, 'depth'],
  [{ outcome: 'scrap', depthCm: '-3' }, 'depth'],
  [{ outcome: 'scrap', position: 'by the tree' }, 'position'],
])('the form %j is not saved, for its %s', (fields, problem) => {
  expect(readForm(fields, listed)).toEqual({ problem });
});

test('what was typed for another outcome is not sent', () => {
  const typed = { model: 'TM-62M', depthCm: '20', position: '49, 36', wholeRadius: 'yes' };
  expect(readForm({ ...typed, outcome: 'inaccessible' }, listed)).toEqual({
    outcome: 'inaccessible',
  });
  expect(readForm({ ...typed, outcome: 'removed' }, listed)).toEqual({
    outcome: 'removed',
    model: 'TM-62M',
    depthM: 0.2,
    lat: 49,
    lon: 36,
    wholeRadius: true,
  });
});

test('removing an item that was on no list takes its reported place, and another item needs its own', () => {
  const setting = { unlisted: true, standing: [reported] };
  expect(readForm({ outcome: 'removed', removes: 'earlier' }, setting)).toEqual({
    outcome: 'removed',
    removes: 'earlier',
    lat: 49,
    lon: 36,
  });
  expect(readForm({ outcome: 'removed', removes: ANOTHER_ITEM }, setting)).toEqual({
    problem: 'noPosition',
  });
});

test('the phone’s own position goes with its error', () => {
  const fields = { outcome: 'ordnance', position: '49, 36', phoneErrorM: '6' };
  expect(readForm(fields, listed).accuracyM).toBe(4);
  expect(readForm({ ...fields, phoneErrorM: '2000' }, listed).accuracyM).toBe(100);
  expect(readForm({ ...fields, phoneErrorM: '' }, listed).accuracyM).toBeUndefined();
});

test('a refused finding opens in the form again with all that it stated', () => {
  const item = { category: 'mine', model: 'TM-62M', condition: 'armed', depthM: 0.125 };
  const place = { lat: 34.500117, lon: -42.499826, accuracyM: 4.7, note: 'By the gate' };
  const finding = { outcome: 'removed', wholeRadius: true, ...item, ...place };
  expect(readForm(fieldsOf(finding), { ...listed, standing: [reported] })).toEqual(finding);
});

test('a form that was left behind keeps what cannot be read in its note, and needs only a place', () => {
  const fields = { outcome: 'ordnance', depthCm: 'deep', position: '49.9', note: 'By the oak' };
  const note = 'By the oak\ndeep cm\n49.9';
  expect(readLeftForm(fields, false)).toEqual({ outcome: 'ordnance', note });
  expect(readLeftForm(fields, true)).toEqual({ problem: 'noPosition' });
  expect(readLeftForm(fields, true, '49.99350, 36.23040')).toEqual({
    outcome: 'ordnance',
    note,
    lat: 49.9935,
    lon: 36.2304,
  });
});

const target = { lat: 34.500117, lon: -42.499826 };
const targets = [destination(target, 180, 5000), target];
const north = (metres) => destination(target, 0, metres);

test.each([
  ['a forgotten minus', { lat: 34.500117, lon: 42.499826 }, 7540],
  ['swapped degrees', { lat: -42.499826, lon: 34.500117 }, 11_570],
])('a position with %s is asked about, with its distance', (_slip, position, km) => {
  expect(farFrom(targets, position) / 1000).toBeCloseTo(km, -1);
});

test('a position near any target passes, as does any once its list has gone', () => {
  expect(farFrom(targets, north(190))).toBeNull();
  expect(farFrom(targets, north(900))).toBeCloseTo(900);
  expect(farFrom([], north(80_000))).toBeNull();
});
