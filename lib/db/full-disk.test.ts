import fs from 'node:fs';
import { afterEach, expect, jest, test } from '@jest/globals';
import { personFromHeaders } from '@/lib/access/session';
import { checkHealth } from '@/lib/health';
import { listDetections } from '@/lib/survey/features/detections/read';
import { createPerson, describeOnDatabase } from '@/test-support/databases';
import { sessionOf, withCapturedLog } from '@/test-support/in-process';
import { planSurvey } from '@/test-support/survey';
import { database } from './index';
import { isDatabaseDown } from './failure';

withCapturedLog();

/** Until it is restored, every write to a file fails as it does on a full disk. */
function fillDisk() {
  const write = fs.writeSync;
  return jest.spyOn(fs, 'writeSync').mockImplementation((file, ...rest) => {
    if (file > 2) throw Object.assign(new Error('No space left on device'), { code: 'ENOSPC' });
    return write(file, ...rest);
  });
}

describeOnDatabase('embedded', 'a disk that fills up', () => {
  let disk;
  afterEach(() => disk?.mockRestore());

  test('refuses changes as an outage, and all works again once there is room', async () => {
    const operator = await createPerson('operator');
    const session = new Headers(await sessionOf(operator.email));
    const { id, at, add } = await planSurvey(operator);
    await add({ ...at(0, 0), ref: 'before' });

    disk = fillDisk();
    const failure = await add({ ...at(1, 0), ref: 'refused' }).catch((error) => error);
    expect(isDatabaseDown(failure)).toBe(true);
    await expect(database()).rejects.toMatchObject({ code: 'database-down' });

    disk.mockRestore();
    await add({ ...at(2, 0), ref: 'after' });
    const { items } = await listDetections(operator, id);
    expect(items.map(({ ref }) => ref)).toEqual(['before', 'after']);
    expect(await personFromHeaders(session)).toMatchObject({ email: operator.email });
    expect(await checkHealth()).toMatchObject({ database: 'ok' });
  });
});
