import { beforeAll, expect, test } from '@jest/globals';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { decideFinding } from '@/lib/survey/features/digs/findings/decide';
import { recordFinding } from '@/lib/survey/features/digs/findings/record';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { refusal } from '@/test-support/survey';
import { planTargets } from '@/test-support/targets';
import { reviewTarget, reviewTargets, takeBackVerdict } from './review';

describeOnOneDatabase('what a verdict or a move must state', () => {
  let admin;
  beforeAll(async () => {
    admin = await createPerson('admin');
  });

  test('a verdict without its version is refused, by every way in', async () => {
    const field = await planTargets(admin);
    await field.importRows({ a: [0, 0] });
    const { id } = await field.holding('a');
    const seed = { id: crypto.randomUUID(), outcome: 'seed' };
    await recordFinding(admin, id, seed);
    const before = await field.holding('a');

    const status = 'DISMISSED';
    const calls = [
      () => reviewTarget(admin, id, { status }),
      () => reviewTargets(admin, field.id, { status, items: [{ id }] }),
      () => takeBackVerdict(admin, id, {}),

      () => decideFinding(admin, seed.id, { decision: 'accept', note: 'Ours' }),
    ];
    for (const call of calls)
      expect(await refusal(call())).toMatchObject({
        status: 422,
        message: expect.stringContaining('version: is required'),
      });
    const [detection] = before.detections;
    const onDetection = correctDetection(admin, detection.id, {
      status,
      version: detection.version,
    });
    expect((await refusal(onDetection)).status).toBe(422);
    expect(await field.holding('a')).toEqual(before);
  });

  test('a confirmed hazard is moved only with a note, even by evidence that joined it later', async () => {
    const field = await planTargets(admin);
    await field.fly('camera', 1, { first: [0, 0], unreviewed: [90, 0] });
    const { id, version } = await field.holding('first');
    await reviewTarget(admin, id, { status: 'CONFIRMED', version });
    await field.fly('magnetometer', 1, { joined: [0.2, 0] });
    const { detections } = await field.holding('first');
    expect(detections.map(({ status }) => status)).toEqual(['CONFIRMED', 'UNREVIEWED']);

    for (const { id, lat, lon } of detections) {
      for (const note of [undefined, ' '])
        expect(
          await refusal(correctDetection(admin, id, { ...field.metres(9, 0), note })),
        ).toMatchObject({ status: 422, fields: [{ path: 'note' }] });
      expect((await correctDetection(admin, id, { lat, lon, depthM: 1 })).depthM).toBe(1);
    }
    const moved = { ...field.metres(1, 0), note: 'Measured again' };
    expect((await correctDetection(admin, detections[0].id, moved)).lon).toBe(moved.lon);
    const [loose] = (await field.holding('unreviewed')).detections;
    const place = field.metres(95, 0);
    expect(await correctDetection(admin, loose.id, place)).toMatchObject(place);
  });
});
