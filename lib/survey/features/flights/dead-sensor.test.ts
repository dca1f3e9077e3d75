import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { getZoneCoverage } from '@/lib/survey/features/zones/coverage';
import { getZone } from '@/lib/survey/features/zones/read';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest, linesBut, planField } from '@/test-support/flights';
import { logOf } from '@/test-support/tracks';
import { createFlight } from './create';
import { editFlight } from './edit';
import { putTrack } from './track';

describeOnOneDatabase("what a flight's log says", () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));

  async function flown(edit) {
    const field = await planField(admin);
    const settings = { sensor: 'camera', swathM: 12, accuracyM: 0.5 };
    const { id } = await createFlight(admin, field.id, settings);
    const lines = logOf(field.origin, linesBut()).trim().split('\n');
    const track = await putTrack(admin, id, {}, fileRequest(lines.map(edit).join('\n')));
    return { id, track, zone: () => getZone(admin, field.zone) };
  }

  test('a dead magnetometer stays dead through edits, and does not blind a camera', async () => {
    const reading = (row) => (row === 0 ? 'TMI' : row > 225 ? 0 : 50_400 + row);
    const { id, track, zone } = await flown((line, row) => `${line},${reading(row)}`);
    expect([track.readings, (await zone()).scannedShare]).toEqual(['checked', 1]);

    await editFlight(admin, id, { sensor: 'magnetometer', maxHeightM: null, note: 'As flown' });
    const { sensors } = await getZoneCoverage(admin, (await zone()).id);
    expect(sensors.find(({ sensor }) => sensor === 'magnetometer').share).toBeCloseTo(0.51, 2);
    const edited = await editFlight(admin, id, { maxIntervalS: 9 });
    expect(edited.track).toMatchObject({ readings: 'checked', unjoined: { zeroReading: 225 } });
  });

  test('a log with no date gives no last scan, and the upgrade takes back one that it gave', async () => {
    const undated = await flown((line) => line.replace('2026-05-11T', ''));
    expect(await undated.zone()).toMatchObject({ scannedShare: 1, lastScanAt: null });
    const dated = await flown((line) => line);
    const db = await database();
    await db.execute(sql`update zones set last_flown_at = now() where last_flown_at is null`);
    const upgrade = readFileSync('lib/db/migrations/0019_no_last_scan_from_undated_logs.sql');
    await db.execute(sql.raw(String(upgrade)));
    expect((await undated.zone()).lastScanAt).toBeNull();
    expect((await dated.zone()).lastScanAt).toBe('2026-05-11T08:07:29.000Z');
  });
});
