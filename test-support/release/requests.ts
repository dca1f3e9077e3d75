// What the release was asked. Changing a request here means recording the fixture again.
import { gzipSync } from 'node:zlib';
import { printableLink } from '@/lib/access/sign-in';
import { sendersIdle } from '@/lib/mail';
import type { MailServer } from '@/test-support/mail-server';
import { cookieOf } from '@/test-support/server';
import { ask, send, settings, type Answer, type Callers } from './client';

const tokenFor = async (email: string) =>
  new URL(await printableLink(email)).searchParams.get('token');

// prettier-ignore
const square = (lon: number, lat: number, side = 0.002) => ({
  type: 'Polygon',
  coordinates: [[[lon, lat], [lon + side, lat], [lon + side, lat + side], [lon, lat + side], [lon, lat]]],
});

const scan = (day: number, share: number) => ({
  startedAt: `2026-04-0${day}T08:00:00Z`,
  endedAt: `2026-04-0${day}T12:30:00+03:00`,
  share,
});

const FILE = 'ref,lat,lon,category,Колір\nF-1,49.3112,37.1013,uxo,сірий\nF-2,49.35,37.15,,\n';

/** Fills an empty database with a little of everything. Returns what later requests need. */
// prettier-ignore
export async function makeRecords(mail: MailServer) {
  const callers: Callers = { cron: { authorization: `Bearer ${settings.CRON_SECRET}` } };
  async function call(request: string, body?: unknown) {
    const answer = await ask(callers, request, body);
    if (answer.status >= 300) throw new Error(JSON.stringify(answer));
    await sendersIdle();
    return answer.body;
  }
  async function signIn(name: string) {
    const token = await tokenFor(`${name}@company.example`);
    callers[name] = { cookie: cookieOf(await send({}, 'nobody POST /api/auth/confirm', { token })) };
  }
  const invite = async (name: string, role: string) =>
    (await call('admin POST /people', { email: `${name}@company.example`, role })).id;
  const enquire = async (fields: object) =>
    (await call('nobody POST /api/contact', { name: 'Відвідувач', email: 'visitor@example.com', ...fields })).reference;
  async function makeKey(name: string, terms: object) {
    const { id, key } = await call('admin POST /keys', { name, ...terms });
    callers[name] = { authorization: `Bearer ${key}` };
    return id;
  }

  await signIn('admin');
  const ids = { operator: await invite('operator', 'operator'), client: await invite('client', 'client') };
  await signIn('operator');
  await signIn('client');
  await call(`admin DELETE /people/${await invite('former', 'operator')}`);

  await call('operator POST /missions', { location: 'Поле біля Ізюма', lat: 49.31, lon: 37.1, radiusKm: 20 });
  await call('operator POST /missions', { location: 'Finished field', lat: 47, lon: 32 });
  await call('operator POST /missions', { location: 'Planned field', lat: 50.5, lon: 30.2 });
  for (const id of ['M-001', 'M-002']) await call(`operator PATCH /missions/${id}`, { status: 'ACTIVE' });
  await call(`admin PUT /missions/M-001/clients/${ids.client}`);
  ids.sensor = await makeKey('sensor', { missions: ['M-001'] });
  await makeKey('reader', { canRead: true, expiresAt: '2100-01-01T00:00:00Z' });
  await call(`admin DELETE /keys/${await makeKey('revoked', {})}`);

  await call('operator POST /missions/M-001/zones', { name: 'Північ', geometry: square(37.1, 49.31), attributes: { crop: 'wheat' } });
  await call('operator POST /missions/M-001/zones', { geometry: square(37.11, 49.31) });
  await call('operator POST /missions/M-002/zones', { name: 'Whole', geometry: square(32, 47) });
  await call('sensor POST /missions/M-001/detections', [
    { lat: 49.3105, lon: 37.1005, ref: 'A-1', category: 'uxo', confidence: 0.9, sensor: 'magnetometer', depthM: 0.4, detectedAt: '2026-04-01T09:00:00+03:00', notes: 'Біля "дуба",\nдруга лінія\t\\', amplitude: { nT: 41.5 } },
    { lat: 49.3108, lon: 37.1008, ref: 'A-2', sensor: 'camera', detectedAt: '2026-04-01' },
    { lat: 49.3111, lon: 37.1017, ref: 'A-3', notes: '=1+1' },
    { lat: 49.3115, lon: 37.1002 },
    { lat: 49.32, lon: 37.12, ref: 'A-5' },
  ]);
  await call('operator PATCH /detections/D-00001', { status: 'CONFIRMED', note: 'Seen on the ground' });
  await call('operator PATCH /detections/D-00002', { status: 'DISMISSED', note: 'A can' });
  await call('operator PATCH /detections/D-00003', { status: 'CONFIRMED' });
  await call('operator PATCH /detections/D-00003', { status: 'REMOVED', note: 'Taken away' });
  await call('operator PATCH /detections/D-00005', { lat: 49.3201, note: 'Typed wrongly' });
  await call('operator POST /missions/M-001/imports?filename=first.csv&skipBad=true', `${FILE}F-3,north,37.1,,\n`);
  await call('operator POST /missions/M-001/imports?filename=again.csv', FILE);
  const mistake = await call('operator POST /missions/M-001/imports?filename=mistake.csv', 'lat,lon\n49.33,37.13\n');
  await call(`operator DELETE /missions/M-001/imports/${mistake.id}`);
  ids.import = (await call('operator POST /missions/M-001/imports?filename=last.csv', 'lat,lon\n49.34,37.14\n')).id;
  ids.scan = (await call('operator POST /zones/Z-001/scans', scan(1, 0.5))).id;
  await call('operator POST /zones/Z-002/scans', scan(2, 1));
  await call('operator POST /zones/Z-003/scans', scan(3, 1));
  for (const id of ['Z-002', 'Z-003']) await call(`operator POST /zones/${id}/sign-off`, { note: 'Walked' });
  await call('operator PATCH /missions/M-002', { status: 'COMPLETE' });

  ids.handled = await enquire({ message: 'Потрібне обстеження, 40 га', locale: 'uk' });
  await call(`admin PATCH /enquiries/${ids.handled}`, { state: 'handled' });
  ids.request = await enquire({ message: 'Access, please', source: 'client-portal', email: 'asks@example.com' });
  ids.spam = await enquire({ message: 'Buy now', website: 'filled' });
  mail.behaviour.replyCode = 550;
  ids.unsent = await enquire({ message: 'Mail refused' });
  ids.uninvited = await invite('unreached', 'client');
  await mail.reset();
  return { callers, ids, token: await tokenFor('operator@company.example') };
}

type Known = Awaited<ReturnType<typeof makeRecords>>;

/** Reads all the records, with every option. */
// prettier-ignore
export async function readEverything({ callers, ids }: Known): Promise<Answer[]> {
  const filters = 'status=CONFIRMED&category=uxo&zone=Z-001&q=A-1';
  const asAdmin = [
    '/summary', '/summary?mission=M-002', '/revision', '/missions', '/missions/M-001', '/missions/M-999',
    '/missions/M-001/history', '/missions/M-002/history', '/missions/M-001/history?zone=Z-002',
    '/missions/M-001/history?detection=D-00003&limit=1&cursor=1000', '/missions/M-001/clients',
    '/missions/M-001/zones', '/zones/Z-001', '/zones/Z-002', '/zones/Z-003', '/zones/Z-001/radar',
    '/missions/M-001/detections', `/missions/M-001/detections?${filters}`,
    '/missions/M-001/detections?status=OPEN&limit=2&cursor=1', '/missions/M-001/detections?limit=0',
    '/detections/D-00005', '/missions/M-001/map', '/missions/M-001/bounds', '/missions/M-003/bounds',
    `/missions/M-001/map?south=49.3&west=37.1&north=49.32&east=37.11&${filters}`, '/missions/M-001/imports',
    ...['geojson', 'csv', 'xlsx', 'kml', 'gpx'].map((format) => `/missions/M-001/export?format=${format}`),
    `/missions/M-001/export?format=csv&separator=semicolon&${filters}`,
    '/keys', '/people', '/audit', '/audit?limit=2&cursor=5',
    '/enquiries', '/enquiries?state=all&limit=2&cursor=4', `/enquiries/${ids.handled}`, '/enquiries/export',
    ...['/enquiries', '/enquiries/export'].map((path) => `${path}?q=refused&source=contact&state=new&delivery=failed`),
  ];
  const requests = [
    ...asAdmin.map((path) => `admin GET ${path}`),
    'operator GET /keys', 'client GET /missions', 'client GET /summary', 'client GET /missions/M-002',
    'client GET /detections/D-00001', 'reader GET /missions/M-002', 'sensor GET /missions/M-001',
    'revoked GET /missions', 'nobody GET /missions', 'nobody GET /api/health',
  ];
  const answers = [];
  for (const request of requests) answers.push(await ask(callers, request));
  return answers;
}

/** Carries on working with the records, through every route that changes something. */
// prettier-ignore
export async function changeEverything({ callers, ids, token }: Known): Promise<Answer[]> {
  const answers = [];
  async function call(request: string, body?: unknown) {
    answers.push(await ask(callers, request, body));
    await sendersIdle();
    return answers.at(-1).body;
  }
  const versionOf = async (path: string) => (await ask(callers, `admin GET ${path}`)).body.version;
  const decision = async (zone: string) => ({ note: 'Checked', version: await versionOf(`/zones/${zone}`) });
  const upload = (query: string, file: string | Buffer) => call(`operator POST /missions/M-001/imports?${query}`, file);

  await call('sensor POST /heartbeat');
  await call('sensor POST /missions/M-001/detections', [
    { lat: 49.32, lon: 37.12, ref: 'A-5' },
    { lat: 49.311, lon: 37.111, ref: 7, category: 'UXO', confidence: 0.5, sensor: 'thermal', depthM: 0, detectedAt: '2026-04-05', notes: 'New', attributes: { a: 1 }, b: 2 },
  ]);
  await call('sensor POST /missions/M-001/detections', [{ lat: 10, lon: 10 }]);
  await call('operator GET /zones/Z-002');
  await call('operator PATCH /detections/D-00004', { version: 1, note: 'Measured again', lat: 49.3116, lon: 37.1003, ref: 'A-4', category: 'uxo', confidence: 0.2, sensor: 'camera', depthM: 1, detectedAt: '2026-04-02T10:00', notes: 'Faint', attributes: { pass: 2 } });
  await call('operator PATCH /detections/D-00004', { version: 1, status: 'CONFIRMED' });
  await call('operator POST /missions/M-001/reviews', { items: [{ id: 'D-00004', version: 2 }, { id: 'D-00005', version: await versionOf('/detections/D-00005') }], status: 'DISMISSED', note: 'Scrap' });
  await call('operator PATCH /detections/D-00001', { status: 'REMOVED', version: await versionOf('/detections/D-00001') });

  await call(`operator DELETE /missions/M-001/imports/${ids.import}`);
  await upload('filename=third.csv', gzipSync(FILE));
  await upload('dryRun=true&latColumn=a&lonColumn=b&axes=swapped&encoding=windows-1251', 'a,b\n37.16,49.36\n');
  await upload('positionColumn=where&skipBad=true', 'where,ref\n"49.37, 37.17",P-1\nnowhere,P-2\n');
  await upload('crs=EPSG:32637', 'easting,northing\n362000,5464000\n');
  await upload(`layers=${encodeURIComponent('{"":{"columns":{"lat":"p","lon":"q"},"crs":"EPSG:4326","axes":"normal","ignore":false}}')}`, 'p,q\n49.38,37.18\n');
  await upload('filename=bad.csv', 'lat,lon\n49.39,37.19\nnorth,37.1\n');

  const zone = await call('operator POST /missions/M-003/zones', { name: 'New', geometry: square(30.2, 50.5), attributes: { a: 1 } });
  await call(`operator PATCH /zones/${zone.id}`, { name: 'Wider', geometry: square(30.2, 50.5, 0.003), ...(await decision(zone.id)) });
  await call(`operator DELETE /zones/${zone.id}`, await decision(zone.id));
  await call('operator POST /zones/Z-001/scans', scan(4, 0.5));
  await call('operator POST /zones/Z-001/sign-off');
  await call('operator PATCH /detections/D-00006', { status: 'DISMISSED', version: await versionOf('/detections/D-00006') });
  await call('operator POST /zones/Z-001/sign-off', await decision('Z-001'));
  await call('operator DELETE /zones/Z-001/sign-off', await decision('Z-001'));
  await call(`operator DELETE /zones/Z-001/scans/${ids.scan}`, await decision('Z-001'));

  await call('operator POST /missions', { location: 'Later field', lat: 48, lon: 35, radiusKm: 5 });
  await call('operator PATCH /missions/M-003', { location: 'Moved', lat: 50.51, lon: 30.21, radiusKm: 9, status: 'ACTIVE', note: 'Begun' });
  await call(`admin PUT /missions/M-002/clients/${ids.client}`);
  await call(`admin DELETE /missions/M-001/clients/${ids.client}`);
  await call('client GET /missions');
  await call('admin POST /keys', { name: 'Later', missions: ['M-003'], canRead: true, expiresAt: '2100-01-01T00:00:00Z' });
  await call(`admin DELETE /keys/${ids.sensor}`);

  await call('nobody POST /api/contact', { name: 'Later', email: 'later@example.com', message: 'Hello', source: 'contact', locale: 'uk' });
  await call('nobody POST /api/contact', { name: 'Later', email: 'later', message: 'Hello' });
  await call(`admin POST /enquiries/${ids.unsent}/resend`);
  await call(`admin PATCH /enquiries/${ids.unsent}`, { state: 'handled' });
  await call(`admin POST /enquiries/${ids.request}/decision`, { decision: 'declined' });
  await call(`admin DELETE /enquiries/${ids.spam}`);
  await call(`admin POST /people/${ids.uninvited}/resend`);
  await call('admin POST /people', { email: 'later@company.example', role: 'operator', locale: 'uk' });
  await call(`admin PATCH /people/${ids.client}`, { role: 'operator' });
  await call(`admin DELETE /people/${ids.client}`);
  await call('admin POST /example');
  await call('admin DELETE /example');
  await call('cron GET /api/cron/mail');
  await call('nobody POST /api/auth/confirm', { token });
  await call('nobody POST /api/auth/link', { email: 'operator@company.example' });
  await call('operator POST /api/auth/sign-out', {});
  await call('operator GET /missions');
  return answers;
}
