import { beforeAll, expect, test } from '@jest/globals';
import { defaultZones } from '@/lib/site/risk-zones';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { restoreRevision } from './documents';
import { siteContent } from './index';
import { readRiskMap, saveRiskMap } from './zones';

const [kharkiv, ...others] = defaultZones;
const source = { en: 'A report', uk: 'Звіт', date: '2026-03-01' };
const sourced = { ...kharkiv, level: 'medium', source };

describeOnOneDatabase('the risk map’s zones', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));

  test.each([
    [{ source: null }, 'source'],
    [{ source: { ...source, date: '2999-01-01' } }, 'source.date'],
    [{ source: { ...source, url: 'javascript:alert(1)' } }, 'source.url'],
    [{ lat: kharkiv.lon, lon: kharkiv.lat }, 'lat'],
    [{ level: 'safe' }, 'level'],
    [{ name: { ...kharkiv.name, en: 'Kharkiv (cleared)' } }, 'name.en'],
    [{ name: { ...kharkiv.name, uk: 'Безпечна зона' } }, 'name.uk'],
    [{ name: others[0].name }, 'name.en'],
  ])('a zone with %j is refused', async (change, member) => {
    const zones = [others[0], { ...sourced, ...change }];
    await expect(saveRiskMap(admin, { zones, version: 0 })).rejects.toMatchObject({
      particulars: { fields: [{ path: `zones.1.${member}` }] },
    });
  });

  test('the map is never left with no zones', async () => {
    await expect(saveRiskMap(admin, { zones: [], version: 0 })).rejects.toMatchObject({
      status: 422,
    });
  });

  test('a changed zone joins the default ones on the site, until the default is restored', async () => {
    expect(await readRiskMap(admin)).toEqual({ zones: defaultZones, version: 0 });
    const zones = [{ ...sourced, name: { en: 'Unsafe fields', uk: 'Небезпечні поля' } }, ...others];
    await saveRiskMap(admin, JSON.parse(JSON.stringify({ zones, version: 0 })));
    expect((await siteContent()).zones).toEqual(zones);
    await expect(saveRiskMap(admin, { zones: others, version: 0 })).rejects.toMatchObject({
      status: 409,
    });
    await restoreRevision(admin, { key: 'zones', to: 0, version: 1 });
    expect((await siteContent()).zones).toEqual(defaultZones);
  });
});
