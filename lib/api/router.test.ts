import { beforeAll, expect, test } from '@jest/globals';
import { z } from 'zod';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { sessionOf, SITE, withCapturedLog } from '@/test-support/in-process';
import { endpoints } from './registry';
import { serve } from './router';

const square = {
  type: 'Polygon',
  coordinates: [
    [
      [37.1, 49.3],
      [37.101, 49.3],
      [37.101, 49.301],
      [37.1, 49.301],
    ],
  ],
};

describeOnDatabases('/api/v1', () => {
  withCapturedLog();
  let admin, session, document;

  async function call(method, path, body?, headers = session) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await serve(
      new Request(`${SITE}/api/v1${path}`, { method, headers, body: text }),
    );
    return {
      status: response.status,
      headers: response.headers,
      json: response.status === 204 ? null : await response.json(),
    };
  }

  /** Calls an operation, and holds its status and answer to what the OpenAPI document says. */
  async function documented(method, template, ids = [], body?, headers?) {
    const rest = [...ids];
    const { status, json } = await call(
      method,
      template.replace(/\{\w+\}/g, () => rest.shift()),
      body,
      headers,
    );
    const described = document.paths[template][method.toLowerCase()].responses[status];
    expect([json, described]).toEqual([json, expect.anything()]);
    if (json) z.fromJSONSchema(described.content['application/json'].schema).parse(json);
    return json;
  }

  beforeAll(async () => {
    admin = await createPerson('admin');
    document = (await call('GET', '/openapi.json', undefined, {})).json;
  });

  test('a survey made through the API gets the answers that the document promises', async () => {
    session = await sessionOf(admin.email);
    const mission = await documented('POST', '/missions', [], {
      location: 'Field',
      lat: 49.3,
      lon: 37.1,
    });
    expect(mission).toMatchObject({ id: 'M-001', radiusKm: 50, status: 'PENDING' });
    const zone = await documented('POST', '/missions/{id}/zones', [mission.id], {
      geometry: square,
    });
    expect(zone).toMatchObject({
      id: 'Z-001',
      status: 'SCANNING',
      areaM2: expect.closeTo(8089, -1),
    });

    const { key } = await documented('POST', '/keys', [], { name: 'Drone', missions: null });
    const asKey = { authorization: `Bearer ${key}` };
    await documented('POST', '/heartbeat', [], undefined, asKey);
    const { ids } = await documented(
      'POST',
      '/missions/{id}/detections',
      [mission.id],
      [{ lat: 49.3005, lon: 37.1005 }],
      asKey,
    );
    await documented('GET', '/zones/{id}/radar', [zone.id]);
    const { targetId } = await documented('PATCH', '/detections/{id}', ids, { depthM: 0.2 });
    await documented('PATCH', '/targets/{id}', [targetId], { status: 'DISMISSED', version: 1 });
    await documented('POST', '/zones/{id}/scans', [zone.id], {
      startedAt: '2026-04-03T08:00:00+03:00',
      endedAt: '2026-04-03T06:00:00Z',
      share: 1,
    });
    expect((await documented('POST', '/zones/{id}/sign-off', [zone.id])).status).toBe('CLEAR');
    for (const part of [
      '',
      '/zones',
      '/detections',
      '/target-map',
      '/bounds',
      '/history',
      '/clients',
    ])
      await documented('GET', `/missions/{id}${part}`, [mission.id]);

    expect(await documented('GET', '/summary')).toMatchObject({
      activeDetections: 0,
      threatLevel: 'LOW',
      systemStatus: { value: 1 },
      coverageRateKm2PerHour: zone.areaM2 / 1e6,
      detectionAccuracy: { value: 0, low: 0, reviewed: 1 },
    });
  });

  test('the document has every operation, each with an id of its own', () => {
    const ids = Object.values(document.paths).flatMap((operations) =>
      Object.values(operations).map(({ operationId }) => operationId),
    );
    expect(new Set(ids).size).toBe(endpoints.length + 1);
    expect(document.paths['/receipts'].post.servers).toEqual([{ url: '/api' }]);
  });

  test.each([
    ['GET', '/nowhere', undefined, 404, 'not-found'],
    ['GET', '/missions/M-99999999999', undefined, 404, 'not-found'],
    ['GET', '/detections/%00', undefined, 404, 'not-found'],
    ['DELETE', '/missions', undefined, 405, 'method-not-allowed'],
    ['POST', '/missions', '{"location":', 400, 'bad-request'],
    ['POST', '/missions', undefined, 422, 'invalid'],
    ['POST', '/missions', { location: 'x'.repeat(2 ** 20) }, 413, 'too-large'],
    ['POST', '/missions/M-001/detections', { lat: 49.3, lon: 37.1 }, 422, 'invalid'],
    ['GET', '/missions/M-001/detections?cursor=x', undefined, 422, 'invalid'],
    ['GET', '/missions/M-001/detections?q=%00', undefined, 422, 'invalid'],
  ])('%s %s is refused as JSON', async (method, path, body, status, code) => {
    expect(await call(method, path, body)).toMatchObject({
      status,
      json: { code, message: expect.any(String) },
    });
  });

  test('a wrong key is refused even beside a good cookie', async () => {
    expect(
      (await call('GET', '/missions', undefined, { ...session, authorization: 'Bearer tsk_wrong' }))
        .status,
    ).toBe(401);
  });

  test('a refusal names its fields, in the language asked for', async () => {
    const { json } = await call(
      'POST',
      '/missions',
      { location: 'Поле', lat: 91 },
      { ...session, 'accept-language': 'uk' },
    );
    expect(json.fields).toEqual([
      { path: 'lat', reason: 'має бути не більше за 90' },
      { path: 'lon', reason: 'потрібно вказати' },
    ]);
  });
});
