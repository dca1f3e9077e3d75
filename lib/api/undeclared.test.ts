import { randomUUID } from 'node:crypto';
import { beforeAll, expect, test } from '@jest/globals';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { sessionOf, SITE, withCapturedLog, withMailServer } from '@/test-support/in-process';
import { planSurvey } from '@/test-support/survey';
import { endpoints } from './registry';
import { serve } from './router';

const strict = endpoints.filter(({ ignoresUnknown }) => !ignoresUnknown);

describeOnOneDatabase('input that a route does not declare', () => {
  withCapturedLog();
  withMailServer();
  let admin, client, survey, ids, csv;

  async function call(request: string, body?, headers = admin) {
    const [method, path] = request.split(' ');
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await serve(
      new Request(`${SITE}/api/v1${path}`, { method, headers, body: text }),
    );
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return { status: response.status, ...(isJson && { json: await response.json() }) };
  }
  const named = ({ status, json }) => [status, ...(json?.fields ?? []).map(({ path }) => path)];
  const addressOf = ({ method, path }) =>
    `${method} ${path.replace(/\{\w+\}/g, (name) => (name === '{id}' && ids[path.split('/')[1]]) || '1')}`;

  beforeAll(async () => {
    const [person, reader] = [await createPerson('admin'), await createPerson('client')];
    [admin, client] = [await sessionOf(person.email), await sessionOf(reader.email)];
    survey = await planSurvey(person);
    const at = `/missions/${survey.id}`;
    await call(`PUT ${at}/clients/${reader.id}`);
    const made = async (path, body) => (await call(`POST ${at}/${path}`, body)).json.id;
    const [detection] = await survey.add(survey.at(0, 0));
    const { targetId } = (await call(`GET /detections/${detection}`)).json;
    csv = `lat,lon\n${survey.at(5, 5).lat},${survey.at(5, 5).lon}\n`;
    ids = {
      missions: survey.id,
      zones: await survey.addZone(),
      detections: detection,
      targets: targetId,
      flights: await made('flights', { sensor: 'camera', swathM: 4, accuracyM: 1 }),
      'dig-lists': await made('dig-lists', { targets: [targetId] }),
      findings: await made('findings', { id: randomUUID(), outcome: 'ordnance', ...survey.origin }),
      uploads: await made('uploads', { sizeBytes: 10 }),
    };
    expect(Object.values(ids)).not.toContain(undefined);
  });

  test('every route refuses an unknown option or member by name, and changes nothing', async () => {
    const before = [await call('GET /revision'), await call('GET /audit')];
    for (const endpoint of strict) {
      const address = addressOf(endpoint);
      const answers = [await call(`${address}?dryrun=true`)];
      const takesItems = endpoint.body?.type === 'array';
      if (endpoint.method !== 'GET' && endpoint.body !== 'file' && !takesItems)
        answers.push(await call(address, { dryrun: true }));
      for (const answer of answers) {
        // The admin is no key, and some of the ids are no record's.
        const isRefusedFirst =
          [403, 404].includes(answer.status) && (await call(address)).status === answer.status;
        if (!isRefusedFirst) expect([address, ...named(answer)]).toEqual([address, 422, 'dryrun']);
      }
    }
    expect([await call('GET /revision'), await call('GET /audit')]).toEqual(before);
    expect(named(await call('GET /openapi.json?v=2'))).toEqual([422, 'v']);
  });

  test('every route checks the actor first', async () => {
    for (const endpoint of strict) {
      const address = addressOf(endpoint);
      const { status } = await call(address, undefined, client);
      const expected = [403, 404].includes(status) ? status : 422;
      const answer = await call(`${address}?dryrun=true`, undefined, client);
      expect([address, answer.status]).toEqual([address, expected]);
      expect((await call(`${address}?dryrun=true`, undefined, {})).status).toBe(401);
    }
  });

  test.each([
    ['dryrun=true', 'dryrun'],
    ['dryRun', 'dryRun'],
    ['dryRun=true&dryRun=false', 'dryRun'],
    ['constructor=1', 'constructor'],
    ['layers={"":{"ignored":true}}', 'layers..ignored: is unknown'],
    ['layers={"Sheet2":{"axes":"swapped"}}', 'layers.Sheet2: is unknown'],
    ['layers={"":{"columns":{"latitude":"lat"}}}', 'latitude'],
  ])('an import with ?%s stores nothing, and names %s', async (query, name) => {
    const { status, json } = await call(`POST /missions/${survey.id}/imports?${query}`, csv);
    expect([status, json.message]).toEqual([422, expect.stringContaining(name)]);
    expect((await call(`GET /missions/${survey.id}/imports`)).json.items).toEqual([]);
  });

  test('a nested member is named by its path, with the names that are taken there', async () => {
    const at = `POST /missions/${survey.id}`;
    const items = [{ id: ids.targets, verison: 1 }];
    const { json } = await call(`${at}/target-reviews`, { items, status: 'DISMISSED' });
    expect(json.fields).toEqual([
      { path: 'items.0.verison', reason: 'is unknown. The names taken here are id, version' },
    ]);
    const geometry = survey.box(2, 2, 3, 3);
    const elsewhere = { geometry: { ...geometry, crs: 'EPSG:5565' } };
    expect(named(await call(`${at}/zones`, elsewhere))).toEqual([422, 'geometry.crs']);
    const seeds = [{ ref: 'S', ...survey.origin, depth: 1 }];
    expect(named(await call(`${at}/seeds`, seeds))).toEqual([422, '0.depth']);

    const zone = { geometry: { ...geometry, bbox: [0, 0, 1, 1] }, attributes: { any: { a: 1 } } };
    expect((await call(`${at}/zones`, zone)).status).toBe(201);
  });

  test("a detection's extra members are its attributes, and a finding's are passed over", async () => {
    const at = `POST /missions/${survey.id}`;
    const { json } = await call(`${at}/detections`, [{ ...survey.at(9, 9), peak: { nT: 4 } }]);
    const stored = await call(`GET /detections/${json.ids[0]}`);
    expect(stored.json.attributes).toEqual({ peak: { nT: 4 } });

    const routes = endpoints.filter(({ ignoresUnknown }) => ignoresUnknown).map(addressOf);
    expect(routes).toHaveLength(3);
    for (const address of routes) {
      const finding = { id: randomUUID(), outcome: 'ordnance', ...survey.origin, battery: 0.4 };
      expect((await call(`${address}?app=2&app=3`, finding)).status).toBe(201);
    }
  });

  test('a finding with an unknown option closes nothing, even when sent again without it', async () => {
    const { json } = await call(`POST /missions/${survey.id}/detections`, [survey.at(60, 60)]);
    const { targetId } = (await call(`GET /detections/${json.ids[0]}`)).json;
    const address = `POST /targets/${targetId}/findings`;
    const scrap = { id: randomUUID(), outcome: 'scrap' };
    const first = await call(`${address}?dryRun=true`, scrap);
    const held = { state: 'queued', holds: ['unread-values'], targetStatus: 'UNREVIEWED' };
    expect(first).toMatchObject({ status: 201, json: held });
    expect(first.json.unread).toContain('?dryRun');
    expect(await call(address, scrap)).toMatchObject({ status: 200, json: held });
    const live = await call(`${address}?dryRun`, { id: randomUUID(), outcome: 'ordnance' });
    expect(live.json).toMatchObject({ stands: true, holds: ['unread-values'] });
  });

  test('a lost phone of an address that is nobody’s is refused', async () => {
    const answer = await call('POST /lost-phones', { email: 'nobody@example.org' });
    expect(answer.status).toBe(422);
    expect(JSON.stringify(answer.json)).toContain('nobody@example.org is nobody’s address');
  });

  test('the OpenAPI document closes requests, but for those two, and leaves answers open', async () => {
    const { paths } = (await call('GET /openapi.json')).json;
    const schemaOf = ({ content }) => content['application/json'].schema;
    const bodyOf = (path) => schemaOf(paths[path].post.requestBody);
    expect(bodyOf('/missions').additionalProperties).toBe(false);
    expect(bodyOf('/missions/{id}/detections').items.additionalProperties).toEqual({});
    expect(bodyOf('/missions/{id}/findings').additionalProperties).toBeUndefined();
    expect(schemaOf(paths['/missions'].post.responses[201]).additionalProperties).toBeUndefined();
  });
});
