import { beforeAll, expect, test } from '@jest/globals';
import { database, rows } from '@/lib/db';
import { loadOurWork, ourWorkMark } from '@/lib/site/content/our-work';
import { addExclusion } from '@/lib/survey/features/zones/requirements';
import { addUpRegions } from './region-totals';
import { insertMission } from '@/lib/survey/store/missions';
import { changeNoMission } from '@/lib/survey/change';
import { formatId } from '@/lib/records/ids';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { linesBut, planField } from '@/test-support/flights';
import { planSurvey, refusal } from '@/test-support/survey';
import { setPublished } from './publishing';
import { getMission } from '@/lib/survey/features/missions/read';
import { updateMission } from '@/lib/survey/features/missions/write';

describeOnOneDatabase('publishing missions', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));

  async function complete({ id }, region) {
    await updateMission(admin, id, { region, status: 'ACTIVE' });
    await updateMission(admin, id, { status: 'COMPLETE' });
  }

  /** A hectare, flown whole. */
  async function published(region) {
    const field = await planField(admin);
    await field.fly(linesBut());
    await complete(field, region);
    await setPublished(admin, field.id, true);
    return field;
  }

  const shown = async (name) =>
    (await loadOurWork(await database())).filter(({ region }) => region === name);
  const mark = async () => rows(await database(), ourWorkMark);

  test('a region shows from its third mission, with totals alone, which follow later changes', async () => {
    const first = await published('Сумська');
    await published('СУМСЬКА ');
    await published('Elsewhere');
    expect(await loadOurWork(await database())).toEqual([]);
    await published('сумська');
    expect(await loadOurWork(await database())).toEqual([
      { region: 'Сумська', missions: 3, surveyedHa: 3, finds: 0 },
    ]);

    const before = await mark();
    await addExclusion(admin, first.zone, { geometry: first.metres(0, 0, 50, 50), reason: 'Pond' });
    await addUpRegions();
    expect(await shown('Сумська')).toMatchObject([{ surveyedHa: 2.7 }]);
    expect(await mark()).not.toEqual(before);
  });

  test('a mission drops out when reopened in either way or moved to another region, and stays out', async () => {
    const fields = [];
    for (let count = 0; count < 4; count++) fields.push(await published('Kherson'));
    const [reopened, detected, moved] = fields;

    await updateMission(admin, reopened.id, { status: 'ACTIVE' });
    expect(await shown('Kherson')).toEqual([]);
    await updateMission(admin, reopened.id, { status: 'COMPLETE' });
    await addUpRegions();
    expect(await shown('Kherson')).toMatchObject([{ missions: 3, surveyedHa: 3 }]);

    await detected.add(detected.at(0.5, 0.5));
    await updateMission(admin, moved.id, { region: 'The farm of a client' });
    await addUpRegions();
    expect(await shown('Kherson')).toEqual([]);
    for (const { id } of [reopened, detected, moved])
      expect((await getMission(admin, id)).publishedAt).toBeNull();
  });

  test('only an admin publishes, and only a real, completed mission that has a region', async () => {
    const field = await planSurvey(admin);
    const whyNot = async (actor, id = field.id) => refusal(setPublished(actor, id, true));
    expect((await whyNot(admin)).message).toMatch(/completed mission/);
    await complete(field);
    expect((await whyNot(admin)).message).toMatch(/region/);
    await updateMission(admin, field.id, { region: 'Odesa' });
    expect((await whyNot(await createPerson('operator'))).status).toBe(403);

    const invented = { location: 'Example', lat: 1, lon: 1, radiusKm: 1, example: true };
    const { id } = await changeNoMission(admin, (change) =>
      insertMission(change, { ...invented, region: 'Odesa', status: 'COMPLETE' }),
    );
    expect((await whyNot(admin, formatId('mission', id))).message).toMatch(/invented/);
  });
});
