import { beforeAll, expect, test } from '@jest/globals';
import { translator } from '@/lib/i18n/catalogues';
import { sendAllWaitingMail } from '@/lib/mail';
import { trialCaveats } from '@/lib/report/trial-words';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { listHistory } from '@/lib/survey/features/missions/history';
import { getZone } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { deleteZone, updateZone } from '@/lib/survey/features/zones/write';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { withCapturedLog, withMailServer } from '@/test-support/in-process';
import { refusal } from '@/test-support/survey';
import { planTrial } from '@/test-support/trials';
import { resolveFailure } from './quality-check';
import { revealTrial } from './reveal';
import { listSeeds, removeSeed } from './seeds';

describeOnOneDatabase('the quality check', () => {
  const mail = withMailServer();
  withCapturedLog();
  let admin, operator;
  beforeAll(async () => {
    [admin, operator] = [await createPerson('admin'), await createPerson('operator')];
  });
  const plan = () => planTrial(admin, operator);
  const signOff = (zone) => signOffZone(operator, zone, {});
  const resolve = ({ id }, number = '1', actor = admin, cause = 'Tall grass') =>
    resolveFailure(actor, id, number, { cause, action: 'Flown again' });
  const notPassed = {
    status: 409,
    key: 'trial.notPassed',
    message:
      'The quality check has not passed. No zone of this mission can be signed off until an admin has looked into it.',
  };

  test('a zone is signed off when its seeds were found, whatever was missed outside it', async () => {
    const field = await plan();
    await field.plant({ found: [10, 15], outside: [110, 15] });
    const [moved] = await field.survey({ a: [10, 15] });
    await correctDetection(operator, moved, field.spot(80, 80));
    await field.review('a', 'CONFIRMED', 'REMOVED');
    expect((await signOff(field.zone)).status).toBe('CLEAR');
  });

  test('seeds are not checked while the sign-off would fail anyway', async () => {
    const field = await plan();
    await field.plant({ unseen: [30, 15] });
    await field.survey({ a: [10, 15] });
    expect((await refusal(signOff(field.zone))).key).toBe('records.zoneOpen');
    await field.review('a', 'DISMISSED');
    const outdated = await refusal(signOffZone(operator, field.zone, { version: 99 }));
    expect(outdated.key).toBe('records.zoneChanged');
    expect((await field.trial()).failures).toEqual([]);
  });

  test('a miss stops every sign-off, and only the admin’s record lifts that', async () => {
    const field = await plan();
    await field.plant({ hidden: [30, 15] });
    const elsewhere = await field.addZone(field.metres(60, 60, 90, 90));
    await field.survey({});
    const history = await listHistory(operator, field.id);
    expect(await refusal(signOff(field.zone))).toEqual(notPassed);
    expect(await refusal(signOff(elsewhere))).toEqual(notPassed);
    expect((await getZone(operator, field.zone)).signedOffBy).toBeNull();
    expect(await listHistory(operator, field.id)).toEqual(history);

    await updateZone(operator, field.zone, { geometry: field.metres(50, 0, 100, 50) });
    expect(await refusal(signOff(field.zone))).toEqual(notPassed);
    await deleteZone(operator, field.zone, {});
    await removeSeed(admin, field.id, (await listSeeds(admin, field.id))[0].id);
    expect(await refusal(signOff(elsewhere))).toEqual(notPassed);
    expect(await refusal(resolve(field, '1', operator))).toMatchObject({ status: 403 });
    expect(await refusal(resolve(field, '1', admin, ' '))).toMatchObject({ status: 422 });

    await resolve(field);
    await resolve(field);
    expect(await refusal(resolve(field, '1', admin, 'Other'))).toMatchObject({ status: 409 });
    expect((await signOff(elsewhere)).status).toBe('CLEAR');
    expect((await field.trial()).failures).toMatchObject([
      {
        zoneId: field.zone,
        by: operator.email,
        seeds: [{ ref: 'hidden', fault: 'missed' }],
        resolution: { by: admin.email, cause: 'Tall grass', action: 'Flown again' },
      },
    ]);
  });

  test('admins get one mail, which names no seed, and a resolved miss does not fail again', async () => {
    const field = await plan();
    await field.plant({ hidden: [30, 15] });
    await field.survey({});
    await Promise.all([refusal(signOff(field.zone)), refusal(signOff(field.zone))]);
    await sendAllWaitingMail();
    const sent = mail.received.filter(({ subject }) => subject.includes(field.id));
    expect(sent).toHaveLength(1);
    expect(JSON.stringify(sent[0].to)).toContain(admin.email);
    expect(sent[0].text).toContain(`/dashboard/missions/${field.id}/trial`);
    expect(sent[0].text).not.toMatch(/hidden|\d\.\d{3}/);
    await resolve(field);
    expect((await signOff(field.zone)).status).toBe('CLEAR');
  });

  test('a dismissed seed fails it, and fails it again if it is dismissed anew', async () => {
    const field = await plan();
    await field.plant({ seen: [10, 15] });
    await field.survey({ a: [10, 15] });
    await field.review('a', 'DISMISSED');
    expect(await refusal(signOff(field.zone))).toEqual(notPassed);
    await resolve(field);
    await field.review('a', 'UNREVIEWED', 'DISMISSED');
    expect(await refusal(signOff(field.zone))).toEqual(notPassed);
    await field.review('a', 'UNREVIEWED', 'CONFIRMED', 'REMOVED');
    expect(await refusal(signOff(field.zone))).toEqual(notPassed);
    await resolve(field, '2');
    expect((await revealTrial(admin, field.id)).dismissed).toBe(1);
    expect((await signOff(field.zone)).status).toBe('CLEAR');
  });

  test('a seed that was detected only after its miss had failed the check is declared', async () => {
    const field = await plan();
    await field.plant({ first: [10, 15], second: [30, 15] });
    await field.survey({ a: [10, 15] });
    await field.review('a', 'CONFIRMED', 'REMOVED');
    await refusal(signOff(field.zone));
    expect(trialCaveats(await field.trial(), translator('en'))).toEqual([]);
    await field.report({ b: [30, 15] });
    const trial = await field.trial();
    expect(trial.detectionRate.value).toBe(1);
    expect(trialCaveats(trial, translator('en'))).toEqual([
      expect.stringMatching(/^1 seed was detected only after a quality check/),
      expect.stringMatching(/^The count rose to 2 afterwards/),
    ]);
  });

  test('a revealed miss cannot be painted over with a new detection', async () => {
    const field = await plan();
    await field.plant({ shown: [30, 15] });
    await field.survey({});
    await revealTrial(admin, field.id);
    await field.survey({ a: [30, 15] });
    await field.review('a', 'CONFIRMED', 'REMOVED');
    expect(await refusal(signOff(field.zone))).toEqual(notPassed);
    await resolve(field);
    const { items } = await listHistory(operator, field.id, { limit: 2 });
    expect(items.map(({ action }) => action)).toEqual(['quality-resolved', 'quality-failed']);
  });
});
