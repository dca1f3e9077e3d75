import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planDigs } from '@/test-support/digs';
import { fileRequest } from '@/test-support/flights';
import { planSurvey } from '@/test-support/survey';
import { identifySentFile, importFile } from './import-file';

describeOnOneDatabase('a dropped file', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const identify = ({ id }, body) => identifySentFile(admin, id, {}, fileRequest(body));

  test('is told apart as a track or results, and a dig sheet names its list', async () => {
    const field = await planDigs(admin, [], { a: [0, 0] });
    const mixed = (name) => readFileSync(`test-support/fields/mixed/${name}`);
    expect((await identify(field, mixed('camera-1.track.csv'))).kind).toBe('track');
    expect((await identify(field, mixed('camera-1.csv'))).kind).toBe('results');
    const sheet = `target,outcome\n${field.ids.a},scrap\n`;
    await expect(identify(field, sheet)).rejects.toMatchObject({
      code: 'dig-sheet',
      particulars: { details: { listId: field.list.id } },
    });
  });

  test('that is taken for zones gives no hazard, and says which points it left', async () => {
    const { id, origin } = await planSurvey(admin);
    const corner = (east, north) => [origin.lon + east / 1000, origin.lat + north / 1000];
    const ring = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 0)];
    const features = [
      { type: 'Polygon', coordinates: [ring] },
      { type: 'Point', coordinates: corner(0.5, 0.2) },
    ].map((geometry) => ({ type: 'Feature', geometry, properties: {} }));
    const request = fileRequest(JSON.stringify({ type: 'FeatureCollection', features }));
    expect(await importFile(admin, id, { only: 'zones' }, request)).toMatchObject({
      zones: 1,
      detections: 0,
      ignored: [{ kind: 'point', count: 1 }],
    });
  });
});
