import { beforeAll, expect, test } from '@jest/globals';
import { getZone } from '@/lib/survey/zones/read';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { fileRequest, linesBut, planField } from '@/test-support/flights';
import { logOf } from '@/test-support/tracks';
import { createFlight } from './create';
import { editFlight } from './edit';
import { putTrack } from './track';

describeOnDatabases("what a flight's log says", () => {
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
    expect([track.readings, (await zone()).coverage]).toEqual(['checked', 1]);

    await editFlight(admin, id, { sensor: 'magnetometer', maxHeightM: null, note: 'As flown' });
    expect((await zone()).coverage).toBeCloseTo(0.51, 2);
    const edited = await editFlight(admin, id, { maxIntervalS: 9 });
    expect(edited.track).toMatchObject({ readings: 'checked', unjoined: { zeroReading: 225 } });
  });

  test('a log with no date gives no last scan', async () => {
    const undated = await flown((line) => line.replace('2026-05-11T', ''));
    expect(await undated.zone()).toMatchObject({ coverage: 1, lastScanAt: null });
    const dated = await flown((line) => line);
    expect((await dated.zone()).lastScanAt).toBe('2026-05-11T08:07:29.000Z');
  });
});
