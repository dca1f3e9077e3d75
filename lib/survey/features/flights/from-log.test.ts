import { beforeAll, expect, test } from '@jest/globals';
import { getZone } from '@/lib/survey/features/zones/read';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest, linesBut, planField } from '@/test-support/flights';
import { refusal } from '@/test-support/survey';
import { logOf } from '@/test-support/tracks';
import { createFlightFromLog } from './create';
import { listFlights } from './read';

describeOnOneDatabase('a flight made of its log', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  function send(field, settings, query = {}, idempotency?) {
    const flight = JSON.stringify({ sensor: 'camera', swathM: 12, accuracyM: 0.5, ...settings });
    const request = fileRequest(logOf(field.origin, linesBut()));
    return createFlightFromLog(admin, field.id, { flight, ...query }, request, idempotency);
  }

  test('is stored once with its track, and measures the zone under it', async () => {
    const field = await planField(admin);
    const key = { key: 'first', fingerprint: 'log' };
    const flight = await send(field, { name: 'Morning' }, { filename: 'a.csv' }, key);
    expect(flight).toMatchObject({
      name: 'Morning',
      state: 'AWAITING_RESULTS',
      zoneIds: [field.zone],
      track: { filename: 'a.csv' },
    });
    expect(await getZone(admin, field.zone)).toMatchObject({ basis: 'measured', scannedShare: 1 });
    await send(field, { name: 'Morning' }, { filename: 'a.csv' }, key);
    expect(await listFlights(admin, field.id)).toEqual([flight]);
  });

  test('does not exist while a question about the log is open', async () => {
    const field = await planField(admin);
    await expect(send(field, { maxHeightM: 3 })).rejects.toMatchObject({ code: 'height-needed' });
    expect((await refusal(send(field, { sensor: 'magnetometer' }))).status).toBe(422);
    expect(await listFlights(admin, field.id)).toEqual([]);
    const answered = await send(field, { maxHeightM: 3 }, { height: 'ignore' });
    expect(answered.track).toMatchObject({ height: 'waived' });
  });
});
