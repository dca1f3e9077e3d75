import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { formatPosition } from '@/lib/geo/format';
import { movedBy } from '@/lib/geo/offset';
import { geoTiff } from '@/test-support/geotiff';
import { acceptedRun } from '@/test-support/magnetic-runs';
import type { MailServer } from '@/test-support/mail-server';
import { plainPicture } from '@/test-support/pictures';
import { signInByMail } from '@/test-support/server';
import { startSite } from '@/test-support/site';
import { logOf, mown, rectangle, spaced } from '@/test-support/tracks';
import { answerTo, everyRequest } from './support/every-answer';

const origin = { lat: 43, lon: 31 };
const at = (eastM: number, northM: number) => movedBy(origin, eastM, northM);

// One is detected, one is missed in the zone that will be signed, and one comes from a file.
const seeds = [at(10.63, 15.41), at(71.37, 33.29), at(23.19, 27.83)].map((place, index) => ({
  ...place,
  ref: `Unseen-${index}`,
  model: 'Inert-dummy',
}));
const secrets = [
  ...['Unseen-', 'Inert-dummy', 'Secret cause'],
  ...seeds.flatMap(({ lat, lon }, index) => {
    // The search circle round the detected one shares its first six decimals.
    const decimals = index === 0 ? 8 : 6;
    return [lat, lon].flatMap((part) => [
      String(part).slice(0, 3 + decimals),
      part.toFixed(decimals),
    ]);
  }),
  ...seeds.slice(1).map((seed) => formatPosition(seed, 'mgrs')),
];
const secretsIn = (text: string) => secrets.filter((secret) => text.includes(secret));

/** Clocks and a page's nonce differ from one request to the next. */
function steady(answer: string) {
  const nonce = /nonce="(.+?)"/.exec(answer)?.[1] ?? '\0';
  return answer
    .replaceAll(nonce, '')
    .replace(/\d{4}-\d\d-\d\d|\d\d? \p{L}+\.? \d{4}/gu, 'DATE')
    .replace(/\d\d:\d\d(:\d\d(\.\d+)?)?/g, 'TIME');
}

let url: string;
let mail: MailServer;
let tearDown: () => Promise<unknown>;
const credentials: Record<string, Record<string, string>> = {};

test.beforeAll(async () => {
  // The embedded database answers queries in turn, so a page streams its parts in a steady order.
  const site = await startSite({ embedded: true });
  ({ url, mail, stop: tearDown } = site);
  credentials.admin = { cookie: site.cookie };
});
test.afterAll(() => tearDown());

async function api(actor: string, method: string, path: string, body?: unknown) {
  const text = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
  const init = { method, headers: credentials[actor], body: text };
  const response = await fetch(`${url}/api/v1${path}`, init);
  expect(response.ok, `${method} ${path}`).toBe(true);
  return response.status === 204 ? undefined : response.json();
}

/** A mission with a record of every kind, by the path segment that comes before its id. */
async function surveyedMission() {
  const people = {};
  for (const role of ['operator', 'team', 'client']) {
    const { id, email } = await api('admin', 'POST', '/people', {
      email: `${role}@example.com`,
      role,
      allMissions: role === 'operator',
    });
    credentials[role] = { cookie: await signInByMail(url, mail, email) };
    people[role] = id;
  }
  const key = await api('admin', 'POST', '/keys', {
    name: 'Reader',
    missions: null,
    canRead: true,
  });
  credentials.key = { authorization: `Bearer ${key.key}` };

  const post = (path: string, body?: unknown) => api('operator', 'POST', path, body);
  const { id } = await post('/missions', { location: 'Field', ...origin });
  const mission = `/missions/${id}`;
  await api('admin', 'PUT', `${mission}/clients/${people.client}`);
  const zone = await post(`${mission}/zones`, { geometry: rectangle(origin, 50, 0, 100, 40) });
  const other = await post(`${mission}/zones`, { geometry: rectangle(origin, 0, 0, 40, 60) });
  const pond = { geometry: rectangle(origin, 0, 50, 10, 60), reason: 'Pond' };
  const flight = await post(`${mission}/flights`, { sensor: 'camera', swathM: 12, accuracyM: 0.3 });
  await api(
    'operator',
    'PUT',
    `/flights/${flight.id}/track`,
    logOf(origin, mown(100, spaced(4, 10))),
  );
  const picks = `lat,lon\n${at(10, 15).lat},${at(10, 15).lon}\n`;
  const imported = await post(`${mission}/imports?flight=${flight.id}`, picks);
  const [detection] = (await api('operator', 'GET', `${mission}/detections`)).items;
  const picture = await plainPicture(8, 8).png().toBuffer();
  const photo = await post(`/detections/${detection.id}/photos`, picture);
  const list = await post(`${mission}/dig-lists`, { targets: [detection.targetId] });
  await api('operator', 'PUT', `/dig-lists/${list.id}/team/${people.team}`);
  const finding = { id: randomUUID(), outcome: 'seed' };
  await api('team', 'POST', `/targets/${detection.targetId}/findings`, finding);
  const layer = await post(`${mission}/layers?filename=a.tif`, geoTiff({ corner: at(6, 18) }));
  await expect
    .poll(async () => (await api('operator', 'GET', `/layers/${layer.id}`)).state)
    .toBe('READY');
  // The magnetometer flies other ground, and must leave no gap in the zone that is to be signed.
  await api('operator', 'PUT', `/zones/${zone.id}/sensors`, { sensors: ['camera'] });
  const run = await acceptedRun(api.bind(null, 'operator'), id, at(200, 200));
  return {
    layers: layer.id,
    'magnetic-runs': run,
    picks: '1',
    pictures: layer.id,
    missions: id,
    zones: zone.id,
    flights: flight.id,
    imports: imported.id,
    detections: detection.id,
    targets: detection.targetId,
    photos: photo.id,
    exclusions: (await post(`/zones/${other.id}/exclusions`, pond)).id,
    'dig-lists': list.id,
    findings: finding.id,
    hash: (await api('team', 'POST', `/findings/${finding.id}/photos`, picture)).photo,
    packs: (await post(`${mission}/packs`, {})).id,
    originals: (await api('operator', 'GET', `${mission}/originals`)).items[0].id,
    failures: '1',
    // No route that takes one of these says anything of a mission.
    ...Object.fromEntries(
      'scans jobs uploads parts keys people clients operators team enquiries seeds posts news preview'
        .split(' ')
        .map((kind) => [kind, 'none']),
    ),
  };
}

const outsiders = ['operator', 'team', 'client', 'key'];

async function readAll(paths: string[]) {
  const answers = new Map<string, string>();
  for (const path of paths)
    for (const actor of outsiders)
      answers.set(
        `${path} as ${actor}`,
        await answerTo(url + path, { headers: credentials[actor] }),
      );
  return answers;
}

test('until the reveal, no operator, team, client or key can tell that there are seeds', async () => {
  test.slow();
  const records = await surveyedMission();
  const mission = `/missions/${records.missions}`;
  const { reads } = await everyRequest(url, records);
  const before = await readAll(reads);
  const ask = (actor: string, method: string, path: string, body = '{}') =>
    answerTo(`${url}${path}`, {
      method,
      headers: credentials[actor],
      body: method === 'GET' ? undefined : body,
    });

  await test.step('an admin enters seeds, and one of them fails a sign-off', async () => {
    const [{ lat, lon, ref, model }] = seeds.slice(2);
    const spare = { ref: 'Unseen-spare', ...at(90, 5) };
    await api('admin', 'POST', `${mission}/seeds`, [spare, ...seeds.slice(0, 2)]);
    const file = `ref,lat,lon,model\n${ref},${lat},${lon},${model}\n`;
    await api('admin', 'POST', `${mission}/seeds/import`, file);
    const [first, second] = (await api('admin', 'GET', `${mission}/seeds`)).items;
    await api('admin', 'DELETE', `${mission}/seeds/${first.id}`);
    await api('admin', 'PATCH', `${mission}/seeds/${second.id}`, { depthM: 0.2 });
    await api('admin', 'PATCH', `${mission}/trial`, { haloM: 1.5 });
    records.seeds = second.id;

    const refusal = await ask('operator', 'POST', `/api/v1/zones/${records.zones}/sign-off`);
    expect(refusal).toMatch(/^409[^]*The quality check has not passed/);
    expect(refusal).not.toMatch(/seed/i);
    await mail.waitFor(({ subject }) => subject.includes('quality check'));
    const resolution = { cause: 'Secret cause', action: 'Flown again' };
    await api('admin', 'PUT', `${mission}/trial/failures/1/resolution`, resolution);
  });

  await test.step('every answer is as it was before', async () => {
    const after = await readAll(reads);
    expect([...after].filter(([, answer]) => secretsIn(answer).length > 0)).toEqual([]);
    for (const [request, answer] of after) {
      const [now, then] = [answer, before.get(request)].map(steady);
      if (now !== then) expect.soft(now, request).toBe(then);
    }
  });

  const packed = async () => {
    const { id } = await api('operator', 'POST', `${mission}/packs`, {});
    return ask('client', 'GET', `/api/v1/packs/${id}/download`);
  };
  await test.step('no change, new pack or mail gives a seed away', async () => {
    await api('operator', 'PATCH', mission, { status: 'ACTIVE' });
    const pack = await packed();
    expect(pack).toContain('report.html');
    expect(secretsIn(pack)).toEqual([]);
    // Those that delete go last, so that the others still find their records.
    const { writes } = await everyRequest(url, records);
    writes.sort((a, b) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'));
    const leaks = [];
    for (const { method, path } of writes.filter(({ path }) => !path.endsWith('/example')))
      for (const actor of outsiders.toReversed())
        for (const secret of secretsIn(await ask(actor, method, path)))
          leaks.push(`${method} ${path} as ${actor}: ${secret}`);
    expect(leaks).toEqual([]);
    expect(secretsIn(JSON.stringify(mail.received))).toEqual([]);
  });

  await test.step('after the reveal, the same search finds them', async () => {
    await api('admin', 'POST', `${mission}/trial/reveal`);
    for (const path of [`/api/v1${mission}/trial`, `/dashboard${mission}/trial`])
      expect(secretsIn(await ask('client', 'GET', path))).toContain('Secret cause');
    expect(secretsIn(await packed())).toContain('Unseen-');
  });
});
