import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { zipSync } from 'fflate';
import { POST as postFile } from '@/app/api/contact/field/route';
import { toEnquiry } from '@/components/contact/form-state';
import { listPeople } from '@/lib/access/people';
import { circleShape } from '@/lib/geo/shape';
import { sendersIdle } from '@/lib/mail';
import { reportDetections } from '@/lib/survey/features/detections/report';
import { getMissionWithContact } from '@/lib/survey/features/missions/contact';
import { listHistory } from '@/lib/survey/features/missions/history';
import { setOperator } from '@/lib/survey/features/missions/operators';
import { readBoundaryFile } from '@/lib/survey/features/missions/plan';
import { getMission } from '@/lib/survey/features/missions/read';
import { createMission } from '@/lib/survey/features/missions/write';
import { getZone, listZones } from '@/lib/survey/features/zones/read';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { enquire, SITE, withCapturedLog, withMailServer } from '@/test-support/in-process';
import { exportEnquiries } from './export';
import { eraseEnquiry } from './handling';
import { getEnquiry, listEnquiries } from './inbox';
import { makeMission } from './make-mission';

withCapturedLog();

/** About 81 ha at 49° N. */
const ring = (lon = 37, side = 0.01) => [
  [lon, 49],
  [lon + side, 49],
  [lon + side, 49 + side],
  [lon, 49 + side],
  [lon, 49],
];
const polygon = (...rings) => ({ type: 'Polygon', coordinates: rings });
const collection = (...geometries) =>
  JSON.stringify({
    type: 'FeatureCollection',
    features: geometries.map((geometry) => ({ type: 'Feature', geometry })),
  });
const bowTie = polygon([
  [37, 49],
  [37.01, 49.01],
  [37.01, 49],
  [37, 49.01],
  [37, 49],
]);
const fixture = (name) => readFileSync(`lib/formats/fixtures/${name}`);
const upload = (body) => new Request(SITE, { method: 'POST', body });
const request = (fields = {}, headers = {}) =>
  enquire({ source: 'survey-request', field: polygon(ring()), ...fields }, headers);

describe('a visitor’s file', () => {
  async function read(body) {
    const response = await postFile(upload(body));
    return { status: response.status, ...(await response.json()) };
  }

  test('keeps its parts and holes, zipped or not', async () => {
    const kml = fixture('zone-two-parts-one-hole.kml');
    const answer = await read(kml);
    expect(answer.field.coordinates.map((rings) => rings.length).sort()).toEqual([1, 2]);
    expect(await read(zipSync({ 'doc.kml': kml }))).toEqual(answer);
  });

  test('neighbouring plots stay apart, and ground that two share counts once', async () => {
    const one = (await read(collection(polygon(ring())))).areaM2;
    const pin = { type: 'Point', coordinates: [37, 49] };
    const beside = await read(collection(polygon(ring()), pin, null, polygon(ring(37.01))));
    const overlapping = await read(collection(polygon(ring()), polygon(ring(37.005))));
    expect(beside.field.coordinates).toHaveLength(2);
    expect(beside.areaM2 / one).toBeCloseTo(2, 3);
    expect(overlapping.areaM2 / one).toBeCloseTo(1.5, 3);
  });

  test('with more pins than a message holds says how many are missing', async () => {
    const pins = Array(500).fill({ type: 'Point', coordinates: [37, 49] });
    const { marks } = await read(collection(polygon(ring()), ...pins));
    const [, missing] = /(\d+) more/.exec(marks);
    expect(marks.match(/49\.0+, 37\.0+/g)).toHaveLength(500 - missing);
    expect(marks.length).toBeLessThan(5000);
  });

  test.each([
    ['is empty', '', /empty/],
    ['is a document', fixture('report.pdf'), /not a KML, KMZ or GeoJSON/],
    ['has only points', fixture('clean.geojson'), /no outline/],
    ['is cut short', collection(polygon(ring())).slice(0, -9), /cut short/],
    ['has one damaged plot', collection(polygon(ring()), polygon([['x', 1]])), /position/],
    ['crosses itself', collection(bowTie), /crosses/],
    ['is in metres', collection(polygon(ring(400_000, 100))), /WGS 84/],
    ['holds a province', collection(polygon(ring(37, 2))), /100 km across/],
    ['has too many corners', collection(circleShape({ lat: 49, lon: 37 }, 900, 5001)), /5,000/],
    [
      'is a scribble',
      collection(
        polygon(Array.from({ length: 4000 }, (_, at) => [37 + at / 1e5, 49 + (at % 2) / 10])),
      ),
      /too intricate/,
    ],
    ['is too large', Buffer.alloc(2 ** 20 + 1), /larger than 1 MB/],
    ['unpacks too large', zipSync({ 'doc.kml': new Uint8Array(5 * 2 ** 20) }), /4 MB unpacked/],
  ])('that %s is refused with the cause', async (_what, body, cause) => {
    const { status, message } = await read(body);
    expect([400, 413, 422]).toContain(status);
    expect(message).toMatch(cause);
  });
});

describeOnDatabases('a survey request', () => {
  const mail = withMailServer();
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const make = async (reference, body = {}) => (await makeMission(admin, reference, body)).mission;

  test('is mailed, found and exported with its field, phone and place', async () => {
    const sent = { phone: '+380 (67) 123-45-67', place: '6322883000:01:002:0345', message: '' };
    const { reference, areaM2 } = await request(sent);
    await sendersIdle();
    expect(areaM2 / 10_000).toBeCloseTo(81.4, 0);
    const { text } = mail.received.find(({ subject }) => subject.includes(reference));
    for (const part of [sent.phone, sent.place, JSON.stringify(polygon(ring())), '81.37 ha'])
      expect(text).toContain(part);
    for (const q of ['0671234567', '002:0345'])
      expect((await listEnquiries(admin, { q })).items).toMatchObject([{ reference }]);
    const csv = await (await exportEnquiries(admin, { q: reference })).text();
    const [row] = parse(csv, { columns: true, bom: true });
    expect(JSON.parse(row.field)).toEqual(polygon(ring()));
    expect(row.phone).toContain(sent.phone);
  });

  test('carries the pins, lines and names of its file, beside the longest message', async () => {
    const file = JSON.stringify({
      type: 'FeatureCollection',
      features: [
        [{ name: 'Mined strip' }, polygon(ring())],
        [
          { name: 'Oak', description: 'A shell' },
          { type: 'Point', coordinates: [37.002, 49.001] },
        ],
        [{ name: 'Tripwire' }, { type: 'LineString', coordinates: ring() }],
      ].map(([properties, geometry]) => ({ type: 'Feature', properties, geometry })),
    });
    const outline = await (await postFile(upload(file))).text();
    const typed = { source: 'survey-request', outline, message: 'x'.repeat(5000) };
    const { reference } = await request(toEnquiry(typed));
    expect((await getEnquiry(admin, reference)).message.split('\n')).toEqual([
      typed.message,
      '',
      'Marked in the boundary file:',
      'Oak – A shell: 49.001000, 37.002000',
      'Tripwire: position not kept, so ask for the file',
      'Mined strip: 49.005000, 37.005000',
    ]);
    expect((await readBoundaryFile(admin, upload(file))).passedOver).toBe(2);
  });

  test('a repeat is one enquiry, and the same words with another field are another', async () => {
    const send = async (field) =>
      (await request({ email: 'twice@example.com', field }, { 'idempotency-key': 'k' })).reference;
    const first = await send(polygon(ring()));
    expect(await send(polygon(ring()))).toBe(first);
    expect(await send(polygon(ring(38)))).not.toBe(first);
  });

  test('the most corners allowed fit in a request, where a message of that size does not', async () => {
    const field = circleShape({ lat: 49, lon: 37 }, 900, 5000);
    expect((await request({ field })).status).toBe(200);
    expect((await enquire({ message: 'x'.repeat(70_000) })).status).toBe(413);
  });

  test.each([
    [{ field: bowTie }, 'field'],
    [{ field: { type: 'Point', coordinates: [37, 49] } }, 'field.type'],
    [{ phone: 'call me' }, 'phone'],
    [{ field: null, message: ' ' }, 'place'],
  ])('%j is refused', async (fields, path) => {
    expect(await request(fields)).toMatchObject({ status: 400, fields: [{ path }] });
  });

  test('two presses make one mission, with a zone for each plot and one invitation', async () => {
    const field = { type: 'MultiPolygon', coordinates: [[ring(30)], [ring(30.02)]] };
    const { reference } = await request({ field, email: 'Owner@example.com' });
    const [first, second] = await Promise.all([1, 2].map(() => make(reference, { invite: true })));
    await sendersIdle();
    expect(second.id).toBe(first.id);
    expect(first).toMatchObject({ lat: 49.005, lon: 30.015, radiusKm: 2.3 });
    expect(await listZones(admin, first.id)).toHaveLength(2);
    expect(await getEnquiry(admin, reference)).toMatchObject({
      missionId: first.id,
      shared: true,
      state: 'handled',
    });
    expect(mail.received.filter(({ to }) => to.includes('owner@example.com'))).toHaveLength(1);
  });

  test('a new zone holds the hazard that another mission knows there', async () => {
    const hazard = { lat: 49.005, lon: 28.005 };
    const other = await createMission(admin, { location: 'Earlier', ...hazard });
    await reportDetections(admin, other.id, [hazard]);
    const { id } = await make((await request({ field: polygon(ring(28)) })).reference);
    const [zone] = await listZones(admin, id);
    expect((await getZone(admin, zone.id)).stoppedBy).toContain('open-detections');
  });

  test('words alone need a position, and a refused invitation makes nothing', async () => {
    const { email } = await createPerson('team');
    const { reference } = await request({ field: null, email });
    await expect(make(reference)).rejects.toMatchObject({
      particulars: { key: 'boundary.needed' },
    });
    const position = { lat: 48, lon: 25 };
    await expect(make(reference, { ...position, invite: true })).rejects.toMatchObject({
      status: 409,
    });
    expect((await getEnquiry(admin, reference)).missionId).toBeNull();
    expect(await make(reference, position)).toMatchObject(position);
  });

  test('only staff see the contact and their words, and erasing the enquiry leaves none of it', async () => {
    const sender = {
      name: 'Forgotten',
      email: 'forgotten@example.com',
      phone: '555 0100',
      place: 'Forgotten’s field',
      message: 'A forgotten shell lies by the oak.',
    };
    const { reference } = await request(sender);
    const { id } = await make(reference, { invite: true });
    const operator = await createPerson('operator');
    await setOperator(admin, id, operator.id, true);
    const client = {
      kind: 'person',
      ...(await listPeople(admin)).find(({ email }) => email === sender.email),
    };
    const contactFor = async (actor) => (await getMissionWithContact(actor, id)).contact;
    expect(await contactFor(admin)).toEqual({ ...sender, enquiry: reference });
    expect(await contactFor(operator)).toEqual({ ...sender, enquiry: null });
    expect(await contactFor(client)).toBeUndefined();

    await eraseEnquiry(admin, reference);
    expect(await contactFor(admin)).toBeNull();
    const left = [
      await getMission(admin, id),
      await listZones(admin, id),
      await listHistory(admin, id, {}),
    ];
    expect(JSON.stringify(left)).not.toMatch(/forgotten|555 0100/i);
  });

  test('an operator starts a mission from a boundary file, with no position', async () => {
    const operator = await createPerson('operator');
    const { zones, areaM2 } = await readBoundaryFile(
      operator,
      upload(fixture('zone-two-parts-one-hole.kml')),
    );
    const { id } = await createMission(operator, { location: 'From a file', zones });
    expect(await listZones(operator, id)).toMatchObject([{ areaM2, name: zones[0].name }]);
    await expect(createMission(operator, { location: 'Nowhere' })).rejects.toMatchObject({
      status: 422,
    });
  });
});
