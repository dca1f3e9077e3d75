import { expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { GET } from '@/app/api/v1/[...path]/route';
import { listDetections } from '@/lib/survey/features/detections/read';
import { reportDetections } from '@/lib/survey/features/detections/report';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { describeOnDatabase } from '@/test-support/databases';
import { SITE, spend, withCapturedLog, withSettings } from '@/test-support/in-process';
import { admin, readVersion1, restoreVersion1, version1Settings } from '@/test-support/version-1';
import { database, rows } from './index';

const operator = 'operator@company.example';

function suite(kind) {
  withSettings(version1Settings);
  withCapturedLog();

  // PostgreSQL cannot open a folder that another major version wrote.
  if (kind === 'embedded') {
    test('is opened by the PostgreSQL version that wrote its data folders', async () => {
      const query = sql`select current_setting('server_version_num')::int / 10000 as major`;
      expect(await rows(await database(), query)).toEqual([{ major: 19 }]);
    });
  }

  test('has its missions, zones, detections, imports and history', async () => {
    const stored = await readVersion1();
    const counts = { unreviewed: 5, confirmed: 1, dismissed: 1, removed: 1 };
    expect(stored.missions).toMatchObject([
      { id: 'M-003', location: 'Planned field', status: 'PENDING', progress: null },
      { id: 'M-002', status: 'COMPLETE', completedAt: '2026-12-26T05:19:09.414Z', progress: 1 },
      {
        ...{ id: 'M-001', location: 'Поле біля Ізюма', lat: 49.31, lon: 37.1, radiusKm: 20 },
        ...{ status: 'ACTIVE', counts, targetCounts: counts, progress: 0.75 },
      },
    ]);
    expect(stored.zones).toMatchObject([
      {
        ...{ name: 'Північ', status: 'THREAT', attributes: { crop: 'wheat' } },
        ...{ areaM2: 32348.27476966381, openByMission: [{ missionId: 'M-001', open: 3 }] },
        scans: [{ share: 0.5, endedAt: '2026-04-01T09:30:00.000Z', loggedBy: operator }],
      },
      { status: 'CLEAR', signedOffBy: operator, signedOffAt: '2026-12-26T05:19:09.352Z' },
      { name: 'Whole', missionId: 'M-002', status: 'CLEAR' },
    ]);
    expect(stored.zones[2].geometry.coordinates.join()).toBe(
      '32,47,32.002,47,32.002,47.002,32,47.002,32,47',
    );
    expect(stored.detections).toMatchObject([
      {
        ...{ id: 'D-00001', ref: 'A-1', lat: 49.3105, lon: 37.1005, status: 'CONFIRMED' },
        ...{ category: 'uxo', confidence: 0.9, sensor: 'magnetometer', depthM: 0.4 },
        ...{ detectedAt: '2026-04-01T09:00:00+03:00', notes: 'Біля "дуба",\nдруга лінія\t\\' },
        ...{ attributes: { amplitude: { nT: 41.5 } }, createdBy: 'sensor' },
      },
      { ref: 'A-2', lat: 49.3108, lon: 37.1008, status: 'DISMISSED', detectedAt: '2026-04-01' },
      { ref: 'A-3', lat: 49.3111, lon: 37.1017, status: 'REMOVED', notes: '=1+1' },
      { ref: null, lat: 49.3115, lon: 37.1002, status: 'UNREVIEWED' },
      { ref: 'A-5', lat: 49.3201, lon: 37.12, status: 'UNREVIEWED' },
      { ref: 'F-1', lat: 49.3112, lon: 37.1013, attributes: { Колір: 'сірий' } },
      { ref: 'F-2', lat: 49.35, lon: 37.15, status: 'UNREVIEWED' },
      { id: 'D-00009', lat: 49.34, lon: 37.14, status: 'UNREVIEWED' },
    ]);
    expect(stored.imports).toMatchObject([
      { filename: 'last.csv', detections: 1 },
      { filename: 'mistake.csv', undoneBy: operator },
      { filename: 'again.csv', detections: 0, repeats: 2 },
      { filename: 'first.csv', author: operator, detections: 2, skipped: [expect.anything()] },
    ]);
    expect(stored.history).toHaveLength(18);
    expect(stored.history[0]).toMatchObject({
      action: 'signed-off',
      zoneId: 'Z-002',
      by: operator,
      note: 'Walked',
    });
    expect((await listDetections(admin, 'M-001', { q: 'дуба' })).items).toMatchObject([
      { ref: 'A-1' },
    ]);
  });

  test('has a target for each detection, ranked as a new one would be', async () => {
    const { targets } = await readVersion1();
    expect(targets).toHaveLength(8);
    for (const { priority, reasons, status, lat, lon, detections } of targets) {
      expect(detections).toMatchObject([{ status, lat, lon }]);
      expect(priority).toBe(reasons.reduce((sum, { points }) => sum + points, 0));
    }
  });

  test('has its enquiries, people, keys and audit log', async () => {
    const stored = await readVersion1();
    expect(stored.enquiries).toMatchObject([
      { message: 'Mail refused', state: 'new', delivery: { state: 'failed', attempts: 1 } },
      { message: 'Buy now', state: 'spam' },
      { email: 'asks@example.com', source: 'client-portal', state: 'new' },
      {
        ...{ reference: 'E949-SY55-VWWK', name: 'Відвідувач', email: 'visitor@example.com' },
        ...{ message: 'Потрібне обстеження, 40 га', locale: 'uk', state: 'handled' },
        ...{ receivedAt: '2026-12-26T05:19:09.435Z', delivery: { state: 'sent' } },
      },
    ]);
    expect(stored.people).toMatchObject([
      { email: admin.email, role: 'admin' },
      { email: 'client@company.example', role: 'client' },
      { email: operator, role: 'operator', allMissions: true },
      { email: 'unreached@company.example', role: 'client' },
    ]);
    expect(stored.clients).toMatchObject([
      { email: 'client@company.example', shared: true },
      { shared: false },
    ]);
    expect(stored.keys).toMatchObject([
      { name: 'revoked', state: 'revoked' },
      { name: 'reader', canRead: true, missions: null, expiresAt: '2100-01-01T00:00:00.000Z' },
      { name: 'sensor', canRead: false, missions: ['M-001'] },
    ]);
    expect(stored.audit).toHaveLength(15);
    expect(stored.audit[0]).toMatchObject({ action: 'link-printed', subject: operator });
  });

  test('honours its sessions, keys and sign-in links, with the rights that they had', async () => {
    const statusOf = async (mission, headers) =>
      (await GET(new Request(`${SITE}/api/v1/missions/${mission}`, { headers }))).status;
    const client = {
      cookie:
        'console.session_token=NWpbGWKZANUyXW60TqKcw5XLrEg3smC2.KUjPKKCFIEKfMyEsXjf5y37mTx9gXjVxe8N%2Ff%2BYnFp0%3D',
    };
    const reader = { authorization: 'Bearer tsk_0QHOYGzkGmpNw7qBHhqYf1FFse0QAZHqRPekAktB__Q' };
    const revoked = { authorization: 'Bearer tsk_Vf4FmrbwcwoMqCymI1r2QKZ81PqiRdzIec_wG1jd3k4' };
    expect(await statusOf('M-001', client)).toBe(200);
    expect(await statusOf('M-002', client)).toBe(404);
    expect(await statusOf('M-002', reader)).toBe(200);
    expect(await statusOf('M-002', revoked)).toBe(401);
    expect((await spend(`${SITE}?token=XlVlyYjvCFrvPncNDeUlNyhZoZutiJDN`)).status).toBe(204);
  });

  test('knows a corrected detection when it is sent again, and numbers new ones onwards', async () => {
    const sent = [
      { ref: 'A-5', lat: 49.32, lon: 37.12 },
      { lat: 49.36, lon: 37.16 },
    ];
    expect((await reportDetections(admin, 'M-001', sent)).ids).toEqual(['D-00005', 'D-00010']);
  });

  test('keeps the detections that the API reported too, when their files are undone', async () => {
    expect(await undoImport(admin, 'M-001', 'I-004')).toMatchObject({ detections: 0, kept: 1 });
    // The second file repeated both rows of the first, and the API only D-00007.
    expect(await undoImport(admin, 'M-001', 'I-001')).toMatchObject({ detections: 0, kept: 2 });
    expect(await undoImport(admin, 'M-001', 'I-002')).toMatchObject({ detections: 1, kept: 1 });
    const { detections } = await readVersion1();
    expect(detections.slice(5, 7)).toMatchObject([
      { id: 'D-00007', ref: 'F-2', lat: 49.35, lon: 37.15 },
      { id: 'D-00009', lat: 49.34, lon: 37.14 },
    ]);
  });
}

for (const kind of ['embedded', 'postgres'] as const)
  describeOnDatabase(kind, 'a database of version 1', () => suite(kind), restoreVersion1);
