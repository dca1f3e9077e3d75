import { beforeAll, expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { serve } from '@/lib/api/router';
import { database } from '@/lib/db';
import { putFile } from '@/lib/files';
import { idNumber } from '@/lib/records/ids';
import { setOperator } from '@/lib/survey/features/missions/operators';
import { createPerson, describeOnDatabases } from '@/test-support/databases';
import { sessionOf, SITE, withCapturedLog, withSettings } from '@/test-support/in-process';
import { planSurvey, scan } from '@/test-support/survey';
import { runTask } from '@/thread';
import { claimJob, queueJob, requeue } from './queue';
import { runWaitingJobs } from './runner';

describeOnDatabases('jobs', () => {
  withCapturedLog();
  withSettings();
  let operator, session;
  beforeAll(async () => {
    operator = await createPerson('operator');
    session = await sessionOf(operator.email);
  });

  const send = (method, path, body?, headers = {}) =>
    serve(
      new Request(`${SITE}/api/v1${path}`, { method, body, headers: { ...session, ...headers } }),
    );
  async function call(...request: Parameters<typeof send>) {
    const response = await send(...request);
    return { http: response.status, ...(response.status !== 204 && (await response.json())) };
  }
  const csvAt = ({ lat, lon }) => `ref,lat,lon\nA,${lat},${lon}\n`;

  /** An import as the router queues it, which nothing has been told to run. */
  async function queueImport(id: string, csv: string, { commit = true, actor = operator } = {}) {
    const part = await putFile(Buffer.from(csv), { temporary: true });
    const input = {
      ...{ route: 'POST /missions/{id}/imports', url: SITE, locale: 'en', actor },
      ...{ params: { id }, query: { filename: 'a.csv' } },
      file: { parts: [part], sizeBytes: part.sizeBytes },
    };
    const job = { kind: 'import', holds: 'ground', subject: 'a.csv', isLarge: false } as const;
    return (await database()).transaction(async (tx) => {
      const missionId = idNumber('mission', id);
      const jobId = await queueJob(tx, {
        ...job,
        missionId,
        actor,
        input,
        files: [part],
      });
      if (!commit) tx.rollback();
      return `/jobs/${jobId}`;
    });
  }

  async function signedField() {
    const survey = await planSurvey(operator, { lat: 10 + fields++ * 2, lon: 30 });
    const id = await survey.addZone();
    await scan(operator, id, 1);
    expect(await call('POST', `/zones/${id}/sign-off`)).toMatchObject({ status: 'CLEAR' });
    return { ...survey, zone: `/zones/${id}` };
  }
  let fields = 0;

  const letLeasesLapse = async () =>
    (await database()).execute(sql`update terrasift_jobs.job
      set started_on = started_on - interval '1 hour', retry_delay = -1`);

  test('a file is read although its sender has lost the mission, and its answer is not theirs', async () => {
    const admin = await createPerson('admin');
    const sender = await createPerson('operator', { allMissions: false });
    const colleague = await createPerson('operator', { allMissions: false });
    const { id, origin } = await planSurvey(sender);
    const job = await queueImport(id, csvAt(origin), { actor: sender });
    await setOperator(admin, id, sender.id, false);
    await setOperator(admin, id, colleague.id, true);
    await runWaitingJobs();

    const readBy = async ({ email }) => call('GET', job, undefined, await sessionOf(email));
    expect(await readBy(admin)).toMatchObject({ state: 'READY', result: { detections: 1 } });
    expect(await readBy(sender)).toMatchObject({ http: 404 });
    const seen = await readBy(colleague);
    expect([seen.state, seen.result]).toEqual(['READY', undefined]);
  });

  test('a request that will not wait gets 202, and the job has the answer', async () => {
    const { id, origin } = await planSurvey(operator);
    const path = `/missions/${id}/imports?filename=a.csv`;
    const response = await send('POST', path, csvAt(origin), { prefer: 'respond-async' });
    expect(response.status).toBe(202);
    const job = response.headers.get('location').replace('/api/v1', '');
    while (!(await call('GET', job)).result) await runWaitingJobs();
    expect(await call('GET', job)).toMatchObject({
      state: 'READY',
      progress: 1,
      result: { detections: 1 },
    });
    const client = await sessionOf((await createPerson('client')).email);
    expect(await call('GET', job, undefined, client)).toMatchObject({ http: 404 });
    await call('DELETE', job);

    // An answer that reached its sender leaves no job behind, whether it is a result or a refusal.
    expect(await call('POST', path, csvAt(origin))).toMatchObject({ http: 200, repeats: 1 });
    expect(await call('POST', path, 'lat,lon\n1,x\n')).toMatchObject({ http: 422 });
    expect((await call('GET', '/jobs')).items).toEqual([]);
  });

  test('a job whose cause is rolled back never runs', async () => {
    const { id, origin } = await planSurvey(operator);
    await expect(queueImport(id, csvAt(origin), { commit: false })).rejects.toThrow();
    expect(await claimJob('small')).toBeUndefined();
  });

  test('no zone reads CLEAR, or is signed off or packed, while an import may still reach it', async () => {
    const [field, distant] = [await signedField(), await signedField()];
    const neighbour = await planSurvey(operator, field.at(100, 0));
    const { revision } = await call('GET', '/revision');
    await queueImport(neighbour.id, csvAt(neighbour.origin));

    expect(await call('GET', field.zone)).toMatchObject({
      status: 'SCANNING',
      workPending: true,
      stoppedBy: ['work-pending'],
    });
    expect((await call('GET', `/missions/${field.id}/zones`)).items[0].status).toBe('SCANNING');
    expect((await call('POST', `${field.zone}/sign-off`)).message).toMatch(/unfinished/);
    expect(await call('GET', distant.zone)).toMatchObject({ status: 'CLEAR' });
    expect((await call('GET', '/revision')).revision).not.toBe(revision);
    // Another change meanwhile must not take the pending work for a reason to void the sign-off.
    await call('PATCH', field.zone, JSON.stringify({ name: 'Renamed' }));
    await field.add(field.at(5, 5));

    await runWaitingJobs();
    expect(await call('GET', field.zone)).toMatchObject({ status: 'CLEAR', workPending: false });
  });

  test('a failed import says why, and holds its zones until somebody deals with it', async () => {
    const field = await signedField();
    const job = await queueImport(field.id, `${csvAt(field.at(5, 5))}B,north,east\n`);
    await runWaitingJobs();
    const failed = {
      state: 'FAILED',
      stopsSignOffs: true,
      error: { status: 422, code: 'bad-rows' },
    };
    expect(await call('GET', job)).toMatchObject(failed);
    const inUkrainian = await call('GET', job, undefined, { 'accept-language': 'uk' });
    expect(inUkrainian.error.message).toMatch(/[а-я]/);
    expect(await call('GET', field.zone)).toMatchObject({ status: 'SCANNING' });
    expect((await call('POST', `/missions/${field.id}/packs`, '{}')).message).toMatch(
      /signed zone/,
    );

    const input = { actor: operator, id: field.id, of: 'targets', locale: 'en' };
    const { html } = await runTask({ name: 'report', input });
    expect(html).toMatch(/may be missing from this report.*sign-off is suspended/s);

    expect((await call('POST', `${job}/retry`)).error).toBeUndefined();
    while (!(await call('GET', job)).error) await runWaitingJobs();

    await call('DELETE', job, undefined, await sessionOf((await createPerson('admin')).email));
    expect(await call('GET', field.zone)).toMatchObject({ status: 'CLEAR' });
    const [latest] = (await call('GET', `/missions/${field.id}/history`)).items;
    expect(latest).toMatchObject({ action: 'job-dismissed', details: { name: 'a.csv' } });
  });

  test('a job that is run twice takes effect once, and a cancelled one not at all', async () => {
    const { id, at } = await planSurvey(operator);
    const job = await queueImport(id, csvAt(at(0, 0)));
    const task = { name: 'job', input: await claimJob('small') };
    await Promise.all([runTask(task), runTask(task)]);
    await runTask(task);
    expect(await call('GET', job)).toMatchObject({ state: 'READY', result: { detections: 1 } });

    const cancelled = await queueImport(id, csvAt(at(1, 1)));
    const input = await claimJob('small');
    await call('DELETE', cancelled);
    await runTask({ name: 'job', input });
    expect((await call('GET', `/missions/${id}/imports`)).items).toHaveLength(1);
  });

  test('a dead runner’s job is taken over, and one that kills every runner fails', async () => {
    const { id, at } = await planSurvey(operator);
    const job = await queueImport(id, csvAt(at(0, 0)));
    await claimJob('small');
    await runWaitingJobs();
    expect(await call('GET', job)).toMatchObject({ state: 'RUNNING' });
    await letLeasesLapse();
    await runWaitingJobs();
    expect(await call('GET', job)).toMatchObject({ state: 'READY' });

    const deadly = await queueImport(id, csvAt(at(1, 1)));
    await claimJob('small');
    await (await database()).execute(sql`update terrasift_jobs.job set retry_count = retry_limit`);
    await letLeasesLapse();
    await runWaitingJobs();
    expect((await call('GET', deadly)).error).toMatchObject({ code: 'job-interrupted' });
    await call('POST', `${deadly}/retry`);
    while (!(await call('GET', deadly)).result) await runWaitingJobs();
  });

  test('a job that outlasts a serverless host says so, and waits for a worker', async () => {
    const { id, origin } = await planSurvey(operator);
    const job = await queueImport(id, csvAt(origin));
    await requeue(await claimJob('small'), 'worker');
    if (process.env.DATABASE_URL) {
      process.env.VERCEL = '1';
      await runWaitingJobs();
      delete process.env.VERCEL;
    }
    expect(await call('GET', job)).toMatchObject({
      state: 'QUEUED',
      error: { code: 'worker-needed' },
    });
    await runWaitingJobs();
    expect(await call('GET', job)).toMatchObject({ state: 'READY' });
  });

  test('a large export is made once, and its ranges fit together', async () => {
    const { id, at, add } = await planSurvey(operator);
    await add(...Array.from({ length: 2001 }, (_, index) => at(index / 100, 0)));
    const path = `/missions/${id}/export?format=csv`;
    const first = await send('GET', path, undefined, { range: 'bytes=0-999' });
    await add(at(0, 5));
    const rest = await send('GET', path, undefined, { range: 'bytes=1000-' });
    expect([first.status, rest.status]).toEqual([206, 206]);
    const whole = await send('GET', first.headers.get('content-location').replace('/api/v1', ''));
    expect((await first.text()) + (await rest.text())).toBe(await whole.text());
  });
});
