import { expect, test } from '@jest/globals';
import { containsPosition } from '@/lib/geo/shape';
import { catalogues } from '@/lib/i18n/catalogues';
import { mapLabels } from './map-labels';
import { outlines } from './outline';
import { illustrativeZones } from './risk-zones';

const at = (kind, position) =>
  outlines(kind)
    .filter(({ geometry }) => containsPosition(geometry, position))
    .map(({ properties }) => properties.id);

test.each([
  ['Simferopol', 44.9521, 34.1024],
  ['Dzhankoi', 45.7086, 34.3933],
  ['the Kerch peninsula', 45.25, 36.1],
  ['Donetsk', 48.0159, 37.8028],
  ['Luhansk', 48.574, 39.3078],
])('%s is in Ukraine and in no other country', (_name, lat, lon) => {
  expect(at('country', { lat, lon })).toEqual(['Ukraine']);
  expect(at('border', { lat, lon })).toEqual(['ukraine']);
});

test('all 27 regions are drawn and named', () => {
  const ids = outlines('region')
    .map(({ properties }) => properties.id)
    .sort();
  expect(ids).toHaveLength(27);
  expect(Object.keys(catalogues.en.riskMapping.regions).sort()).toEqual(ids);
  const { regions, surroundings } = catalogues.en.riskMapping;
  expect(mapLabels.map(({ id }) => id).sort()).toEqual(
    Object.keys({ ...regions, ...surroundings }).sort(),
  );
});

test('each name is written inside its own place', () => {
  const astray = mapLabels.filter((label) => {
    const found = at(
      label.kind === 'region' || label.kind === 'city' ? 'region' : 'country',
      label,
    );
    return label.kind === 'sea'
      ? found.length > 0
      : !found.some((id) => id.toLowerCase() === label.id);
  });
  expect(astray).toEqual([]);
});

test.each(illustrativeZones)('the $id zone is centred in its region', (zone) => {
  // Kherson stands on the Dnipro, which the outline draws as water, so look 3 km up the bank.
  expect(at('region', { lat: zone.lat + 0.03, lon: zone.lon }).join()).toContain(zone.id);
});
