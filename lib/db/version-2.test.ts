import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { listAudit } from '@/lib/access/audit';
import { listHolders } from '@/lib/access/hand-in';
import { sendDueMail, sendersIdle } from '@/lib/mail';
import { settings } from '@/lib/settings';
import { warnOfUpgrade } from '@/lib/survey/derived/pack-warnings';
import { getDetection } from '@/lib/survey/features/detections/read';
import { listFindings } from '@/lib/survey/features/digs/findings/read';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { withdrawFlight } from '@/lib/survey/features/flights/edit';
import { getFlight } from '@/lib/survey/features/flights/read';
import { putTrack } from '@/lib/survey/features/flights/track';
import { listImports } from '@/lib/survey/features/imports/stored';
import { listHistory } from '@/lib/survey/features/missions/history';
import { listMissions } from '@/lib/survey/features/missions/read';
import { listMissionClients } from '@/lib/survey/features/missions/sharing';
import { bytesOf, receiveFile, wholeFileLimit } from '@/lib/survey/features/uploads/sent-file';
import { getZoneCoverage } from '@/lib/survey/features/zones/coverage';
import { getZone } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { pictureFile } from '@/lib/survey/store/photos';
import { downloadPack, listPacks } from '@/lib/survey/views/packs/read';
import { describeOnDatabase } from '@/test-support/databases';
import { fileRequest } from '@/test-support/flights';
import { withCapturedLog, withMailServer } from '@/test-support/in-process';
import { refusal } from '@/test-support/survey';
import { allTargets } from '@/test-support/targets';
import { logOf, mown } from '@/test-support/tracks';
import { openEmbedded } from './embedded';
import { database } from './index';
import { migrate } from './migrate';
import { openPostgres } from './postgres';

const admin = { kind: 'person', id: 'x', email: 'admin@example.com', role: 'admin' };

/** Each zone of the fixture, in the order of their ids, and why the upgrade voids its sign-off. */
const zones = Object.entries({
  'a wide circle reaches in': 'reach',
  'a circle reaches out of a hole': 'reach',
  'a circle falls short': null,
  'a dismissed circle reaches in': null,
  'the log was replaced after its results': 'results',
  'results followed the replaced log': null,
  'a row was skipped': 'skipped',
  'the mended file followed': null,
  'the mended row followed': null,
  'a magnetometer flew it': null,
  'a finding was set aside': 'findings',
  'two nameless findings disagree': 'findings',
  'one team found scrap and a mine': null,
}).map(([name, cause], index) => [name, cause, String(index + 1).padStart(3, '0')]);

const zip = Buffer.from([80, 75, 0, 255, 92, 10]);
const bytea = (bytes) => `'\\x${Buffer.from(bytes).toString('hex')}'`;
const bytesOf = async (response) => Buffer.from(await (await response).arrayBuffer());

async function restoreVersion2() {
  const { databaseUrl, dataDir } = settings();
  const { db, close } = await (databaseUrl ? openPostgres(databaseUrl, {}) : openEmbedded(dataDir));
  const released = readMigrationFiles({ migrationsFolder: 'lib/db/migrations' }).slice(0, 13);
  const statements = [
    'create table migrations (generated_at bigint primary key, applied_at timestamptz not null default now())',
    ...released.flatMap((one) => [
      ...one.sql,
      `insert into migrations values (${one.folderMillis})`,
    ]),
    ...readFileSync('lib/db/fixtures/version-2.sql', 'utf8').split(';\n'),
    // As version 1 left a detection that the API repeated, which was later given to a flight.
    'update detections set also_reported = true where id = 5',
    `insert into uploads values ('waiting', 1, 'x', 7, now() + interval '1 hour')`,
    `insert into upload_parts values ('waiting', 1, 'lat,lon')`,
    // The fixture leaves bytes out. Two missions show one picture, and a small one is its own thumbnail.
    `update packs set size_bytes = 6, sha256 = '${createHash('sha256').update(zip).digest('hex')}'`,
    `insert into pack_parts values (1, 0, ${bytea(zip.subarray(0, 4))}), (1, 4, ${bytea(zip.subarray(4))})`,
    `insert into pictures values (1, 'a', 9, 9, ${bytea([255, 0, 1])}, ${bytea([255, 2])}),
       (2, 'a', 9, 9, ${bytea([255, 0, 1])}, ${bytea([255, 2])}), (2, 'b', 1, 1, ${bytea([7])}, ${bytea([7])})`,
    'delete from dig_list_teams where list_id > 1',
    `insert into audit_entries (at, actor, action, subject) values
       (now() - interval '2 days', '', 'list-taken-back', 'L-002 · team@example.com'),
       (now() - interval '40 days', '', 'list-taken-back', 'L-003 · team@example.com')`,
  ];
  await db.transaction(async (tx) => {
    await tx.execute(sql`set local session_replication_role = replica`);
    for (const statement of statements) await tx.execute(sql.raw(statement));
  });
  await close();
}

for (const kind of ['embedded', 'postgres'] as const) {
  let listed;
  async function restoreAndRehearse() {
    await restoreVersion2();
    const command = ['--import', 'tsx', 'scripts/migrate.ts', '--dry-run'];
    listed = execFileSync(process.execPath, command, { env: process.env, encoding: 'utf8' });
  }

  function suite() {
    const mail = withMailServer();
    withCapturedLog();

    test('an upload that was waiting can still be used', async () => {
      const file = await receiveFile(admin, fileRequest(), 'waiting', wholeFileLimit);
      expect(String(await bytesOf(file))).toBe('lat,lon');
    });

    test('every kind of record is there with its values', async () => {
      const missions = (await listMissions(admin)).reverse();
      expect(missions.map(({ location }) => location)).toEqual(zones.map(([name]) => name));
      const targets = [];
      for (const { id, counts, targetCounts } of missions) {
        expect(targetCounts).toEqual(counts);
        targets.push(...(await allTargets(admin, id)));
      }
      expect(targets.flatMap(({ detections }) => detections)).toHaveLength(15);
      const place = { lat: 48.000089935884404, lon: 35.999993299864244, status: 'CONFIRMED' };
      expect(targets[0]).toMatchObject({
        ...{ ...place, searchRadiusM: 28.17, priority: 350, canTakeBack: true },
        detections: [place],
      });

      expect((await getZone(admin, 'Z-003')).scans).toMatchObject([
        { share: 1, endedAt: '2026-04-03T09:00:00.000Z', loggedBy: admin.email },
      ]);
      expect(await getZoneCoverage(admin, 'Z-006')).toMatchObject({
        sensors: [{ sensor: 'camera', share: 1 }],
      });
      expect(await getFlight(admin, 'F-006')).toMatchObject({
        ...{ sensor: 'magnetometer', swathM: 12, accuracyM: 0.5 },
        track: { filename: 'log.csv', fixes: 22, durationS: 21 },
      });
      expect(await listImports(admin, 'M-008')).toMatchObject([
        { filename: 'picks.csv', flightId: 'F-004', detections: 1, repeats: 1 },
        { detections: 1, skipped: [expect.anything()] },
      ]);
      expect(await getDigList(admin, 'L-001')).toMatchObject({
        missionId: 'M-011',
        entries: [{ lat: 49.00008992018307, status: 'UNREVIEWED', now: { status: 'DISMISSED' } }],
      });
      const { items } = await listFindings(admin, 'M-011');
      expect(items.map(({ outcome, by, state }) => [outcome, by, state]).sort()).toEqual([
        ['nothing', 'Team 1', 'set-aside'],
        ['scrap', 'team@example.com', 'applied'],
      ]);
      expect(await listPacks(admin, 'M-001')).toMatchObject([
        { filename: 'M-001_pack-1_interim_2026-12-31_en.zip', interim: true },
      ]);
      expect(await listMissionClients(admin, 'M-001')).toMatchObject([
        { email: 'client@example.com', shared: true },
      ]);
      expect((await listAudit(admin, {})).items.at(-1)).toMatchObject({ action: 'mission-shared' });
    });

    test('photos and packs open byte for byte', async () => {
      const [{ id }] = await listPacks(admin, 'M-001');
      expect(await bytesOf(downloadPack(admin, id, new Request('http://localhost')))).toEqual(zip);
      for (const [missionId, hash, size, bytes] of [
        [1, 'a', 'full', [255, 0, 1]],
        [2, 'a', 'thumbnail', [255, 2]],
        [2, 'b', 'thumbnail', [7]],
      ])
        expect([...(await bytesOf(pictureFile({ missionId, hash }, '', { size })))]).toEqual(bytes);
    });

    test.each(zones)('where %s, the sign-off is voided for: %s', async (name, cause, number) => {
      const zone = `Z-${number}`;
      const status = cause ? 'SCANNING' : 'CLEAR';
      expect(await getZone(admin, zone)).toMatchObject({ name, status });
      expect(listed.includes(zone)).toBe(cause !== null);
      const [last] = (await listHistory(admin, `M-${number}`, { zone })).items;
      expect(last).toMatchObject(
        cause ? { action: 'sign-off-voided', details: { cause } } : { action: 'signed-off' },
      );
      // Those targets stay closed, for a person to look over before signing again.
      if (cause === 'findings') return;
      const { message } = await refusal(signOffZone(admin, zone, {}));
      const why = { reach: 'search radius', results: 'have arrived', skipped: 'skipped' };
      expect(message).toContain(why[cause] ?? admin.email);
    });

    test('the holders of a pack are mailed once', async () => {
      expect(await listPacks(admin, 'M-001')).toMatchObject([{ voidedZones: ['Z-001'] }]);
      await warnOfUpgrade();
      await warnOfUpgrade();
      await sendDueMail();
      await sendersIdle();
      const warned = mail.received.map(({ to }) => to).flat();
      expect(warned.sort()).toEqual(['admin@example.com', 'client@example.com']);
      expect(await migrate(await database())).toBe(0);
    });

    test('a team can hand in findings on the list that it has, and on one taken back lately', async () => {
      const lists = ['L-001', 'L-002'];
      expect(await listHolders(admin)).toEqual([{ email: 'team@example.com', lists }]);
    });

    test('a magnetometer flight is unchecked until its log is sent again', async () => {
      const stored = { maxHeightM: null, carried: false, state: 'COMPLETE' };
      expect(await getFlight(admin, 'F-006')).toMatchObject({ ...stored, unchecked: true });
      const log = logOf({ lat: 48.9, lon: 36 }, mown(20, [5, 15]));
      await putTrack(admin, 'F-006', {}, fileRequest(log));
      expect(await getFlight(admin, 'F-006')).toMatchObject({ ...stored, unchecked: false });
      expect((await getZone(admin, 'Z-010')).status).toBe('CLEAR');
    });

    test('a detection that the API reported too outlasts its flight', async () => {
      await withdrawFlight(admin, 'F-002', {});
      expect(await getDetection(admin, 'D-00005')).toMatchObject({ ref: 'a', flightId: null });
    });
  }
  describeOnDatabase(kind, 'the upgrade from version 2', suite, restoreAndRehearse);
}
