import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { sessionOf, SITE, withCapturedLog } from '@/test-support/in-process';
import { planSurvey } from '@/test-support/survey';
import { serve } from './router';

describeOnOneDatabase('a request sent again', () => {
  withCapturedLog();
  let admin, session;

  async function call(method, path, body?, headers = {}) {
    const response = await serve(
      new Request(`${SITE}/api/v1${path}`, {
        method,
        headers: { ...session, ...headers },
        body: JSON.stringify(body),
      }),
    );
    return { status: response.status, json: await response.json() };
  }
  const newKey = () => ({ 'idempotency-key': randomUUID() });
  const countOf = async (path) => (await call('GET', path)).json.items.length;
  const flown = { startedAt: '2026-04-03T08:00:00Z', endedAt: '2026-04-03T09:00:00Z' };

  beforeAll(async () => {
    admin = await createPerson('admin');
  });

  test('with its key creates one record, and both get the same answer', async () => {
    session = await sessionOf(admin.email);
    const survey = await planSurvey(admin);
    for (const [path, body] of [
      ['/missions', { location: 'Field', ...survey.origin }],
      [`/missions/${survey.id}/zones`, { geometry: survey.box(0, 0, 1, 1) }],
      [`/missions/${survey.id}/detections`, [survey.at(0, 0)]],
    ]) {
      const before = await countOf(path);
      const key = newKey();
      const [first, second] = await Promise.all([1, 2].map(() => call('POST', path, body, key)));
      expect(first.status).toBe(201);
      expect(second).toEqual(first);
      expect(await countOf(path)).toBe(before + 1);
    }
  });

  test('with another body or address is refused, but another person may use the same key', async () => {
    const [survey, other] = [
      await planSurvey(admin),
      await planSurvey(admin, { lat: 41, lon: 30 }),
    ];
    const path = `/missions/${survey.id}/detections`;
    const key = newKey();
    await call('POST', path, [survey.at(0, 0)], key);
    const reused = { status: 422, json: { code: 'key-reused' } };
    expect(await call('POST', path, [survey.at(1, 0)], key)).toMatchObject(reused);
    await call('PATCH', `/missions/${other.id}`, { radiusKm: 500 });
    expect(
      await call('POST', `/missions/${other.id}/detections`, [survey.at(0, 0)], key),
    ).toMatchObject(reused);

    const colleague = await sessionOf((await createPerson('operator')).email);
    await call('POST', path, [survey.at(0, 0)], { ...key, ...colleague });
    expect(await countOf(path)).toBe(2);
  });

  test('after a refusal may keep its key', async () => {
    const path = `/zones/${await (await planSurvey(admin)).addZone()}/scans`;
    await call('POST', path, { ...flown, share: 0.7 });
    const key = newKey();
    expect((await call('POST', path, { ...flown, share: 0.6 }, key)).status).toBe(422);
    expect((await call('POST', path, { ...flown, share: 0.3 }, key)).status).toBe(201);
  });

  test('is new again once its key is a month old', async () => {
    const survey = await planSurvey(admin);
    const add = (key) => call('POST', `/missions/${survey.id}/detections`, [survey.at(0, 0)], key);
    const key = newKey();
    const first = await add(key);
    await (
      await database()
    ).execute(sql`update idempotency_keys set created_at = now() - interval '31 days'`);
    await add(newKey());
    expect((await add(key)).json.ids).not.toEqual(first.json.ids);
  });

  test('does not finish a zone with half a scan, even without a key', async () => {
    const zone = await (await planSurvey(admin)).addZone();
    const first = await call('POST', `/zones/${zone}/scans`, { ...flown, share: 0.5 });
    const inLocalTime = { ...flown, startedAt: '2026-04-03T11:00:00+03:00', share: 0.5 };
    expect(await call('POST', `/zones/${zone}/scans`, inLocalTime)).toEqual(first);
    expect((await call('GET', `/zones/${zone}`)).json.scannedShare).toBe(0.5);
  });

  test("from an outdated screen overwrites neither a colleague's edit nor a newer sign-off", async () => {
    const survey = await planSurvey(admin);
    const mission = `/missions/${survey.id}`;
    const { version } = (await call('GET', mission)).json;
    await survey.add(survey.at(5, 5));
    expect((await call('PATCH', mission, { location: 'North', version })).status).toBe(200);
    expect((await call('PATCH', mission, { location: 'South', version })).status).toBe(409);
    expect((await call('GET', mission)).json.location).toBe('North');

    const zone = `/zones/${await survey.addZone()}`;
    await call('POST', `${zone}/scans`, { ...flown, share: 1 });
    const seen = { version: (await call('POST', `${zone}/sign-off`)).json.version };
    expect((await call('DELETE', `${zone}/sign-off`, seen)).status).toBe(200);
    await call('POST', `${zone}/sign-off`);
    expect((await call('DELETE', `${zone}/sign-off`, seen)).status).toBe(409);
    expect((await call('GET', zone)).json.status).toBe('CLEAR');
  });
});
