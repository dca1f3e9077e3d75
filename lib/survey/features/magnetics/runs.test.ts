import { beforeAll, expect, test } from '@jest/globals';
import { eq, sql } from 'drizzle-orm';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { database } from '@/lib/db';
import { magneticRuns } from '@/lib/db/schema/magnetics';
import { movedBy } from '@/lib/geo/offset';
import { runWaitingJobs } from '@/lib/jobs/runner';
import { idNumber } from '@/lib/records/ids';
import { Report } from '@/lib/report/report';
import { sweepsOver } from '@/lib/survey/derived/targets/sweeps';
import { listDetections } from '@/lib/survey/features/detections/read';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { createFlight } from '@/lib/survey/features/flights/create';
import { takeBackResults, withdrawFlight } from '@/lib/survey/features/flights/edit';
import { getFlight } from '@/lib/survey/features/flights/read';
import { putTrack } from '@/lib/survey/features/flights/track';
import { layerForBoxes } from '@/lib/survey/features/imports/boxes';
import { storeImport } from '@/lib/survey/features/imports/store';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { listJobs } from '@/lib/survey/features/jobs/jobs';
import { listLayers } from '@/lib/survey/features/layers/read';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { getTarget } from '@/lib/survey/features/targets/read';
import { reviewTarget } from '@/lib/survey/features/targets/review';
import { targetsOf } from '@/lib/survey/features/trials/evidence';
import { getZoneCoverage } from '@/lib/survey/features/zones/coverage';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { requireMission } from '@/lib/survey/store/permissions';
import { getReport } from '@/lib/survey/views/packs/snapshot';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest } from '@/test-support/flights';
import { buriedBeside, magnetometer, smallMagneticLog } from '@/test-support/magnetic-runs';
import { textOf } from '@/test-support/packs';
import { planSurvey, refusal } from '@/test-support/survey';
import { rectangle } from '@/test-support/tracks';
import { acceptRun, previewRun } from './accept';
import { getRun, listRuns, listTargetAnomalies } from './read';
import { processAndAccept, startRun } from './start';

describeOnOneDatabase('magnetic runs', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const accept = (run, body = {}) => acceptRun(admin, run, body, 'en');

  async function flown() {
    const { id, origin, addZone } = await planSurvey(admin);
    const zone = await addZone(rectangle(origin, 0, 0, 24, 12));
    const { id: flight } = await createFlight(admin, id, magnetometer);
    const send = (log = smallMagneticLog(origin)) => putTrack(admin, flight, {}, fileRequest(log));
    await send();
    return {
      ...{ id, origin, zone, flight, send },
      async run(settings = {}) {
        const run = await startRun(admin, flight, settings, 'en');
        await runWaitingJobs();
        return run.id;
      },
      detections: async () =>
        (await listDetections(admin, id, {})).items.sort((a, b) => a.lon - b.lon),
      report: async () => {
        const report = await getReport(admin, id);
        return textOf(renderToStaticMarkup(createElement(Report, { report, locale: 'en' })));
      },
    };
  }

  test('a log starts one run, whose picks become results once, when it is accepted', async () => {
    const field = await flown();
    const client = await createPerson('client');
    await setShared(admin, field.id, client.id, true);
    await field.send();
    const [queued, ...others] = await listRuns(admin, field.flight, 'en');
    expect([queued.state, others]).toEqual(['QUEUED', []]);
    expect((await refusal(accept(queued.id))).key).toBe('runs.notReady');

    const run = await field.run();
    expect(await getRun(admin, run, 'en')).toMatchObject({ id: queued.id, state: 'READY' });
    expect((await getFlight(admin, field.flight)).state).toBe('AWAITING_RESULTS');
    expect((await refusal(getRun(client, run, 'en'))).status).toBe(404);
    expect(await listLayers(client, field.id, 'en')).toEqual([]);

    const blind = { thresholdNt: 100_000, reason: 'Too many picks' };
    expect((await refusal(accept(run, blind))).key).toBe('runs.tooHigh');

    for (const { accepted } of await Promise.all([accept(run), accept(run)]))
      expect(accepted).toMatchObject({ added: 3, kept: 0, isCurrent: true });
    const found = await field.detections();
    expect(found.map(({ depthM }) => depthM)).toEqual(Array(3).fill(expect.closeTo(0.3, 0)));
    expect(await listTargetAnomalies(client, found[0].targetId)).toMatchObject([{ runId: run }]);
    const [layer] = await listLayers(client, field.id, 'en');
    const mission = await requireMission(admin, field.id, 'read');
    expect((await refusal(layerForBoxes(admin, mission, layer.id))).key).toBe('runs.anomalyMap');
    expect(await field.report()).toMatch(/plastic mines[^]*real noise[^]*m deep: \d+ of \d+/);

    await takeBackResults(admin, field.flight, {});
    await accept(run);
    expect(await getFlight(admin, field.flight)).toMatchObject({
      state: 'COMPLETE',
      detections: 3,
    });
    await withdrawFlight(admin, field.flight, {});
    expect([await field.detections(), await listLayers(admin, field.id, 'en')]).toEqual([[], []]);
  });

  test('dropping a pick needs a reason, spares what was worked on, and a later run undoes it', async () => {
    const field = await flown();
    const { id: first } = await processAndAccept(admin, field.flight, { measuresReach: false });
    const before = await field.detections();
    const { version } = await getTarget(admin, before[1].targetId);
    await reviewTarget(admin, before[1].targetId, { status: 'CONFIRMED', version });
    const thresholdNt = before[1].amplitudeNt + 1;
    const preview = await previewRun(admin, first, { thresholdNt });
    expect(preview).toMatchObject({ wouldSupersede: 1, needsReason: true });
    expect((await refusal(accept(first, { thresholdNt }))).key).toBe('runs.raised');
    expect((await refusal(accept(first, { dropped: [3] }))).key).toBe('runs.dropped');

    await accept(first, { thresholdNt, reason: 'Only large items are sought' });
    expect((await field.detections()).map(({ id }) => id)).toEqual([before[0].id, before[1].id]);
    expect((await previewRun(admin, first, {})).superseded).toEqual([3]);

    const second = await field.run({ sensorHeightM: 0.8 });
    expect((await accept(second)).accepted).toMatchObject({ added: 1, kept: 2, superseded: 0 });
    expect((await accept(first)).accepted.isCurrent).toBe(false);
    const after = await field.detections();
    expect(after[0]).toMatchObject({ id: before[0].id, depthM: expect.closeTo(0.5, 0) });
    expect(after[0].depthM).toBeGreaterThan(before[0].depthM);
    expect(after[1].depthM).toBe(before[1].depthM);
    expect(await listLayers(admin, field.id, 'en')).toHaveLength(1);
    expect(await field.report()).toMatch(/Reason: Only large[^]*0.8 m, given by the operator/);

    // Taking the results back does not make a later run a first try.
    await takeBackResults(admin, field.flight, {});
    await accept(second);
    const db = await database();
    const seen = await db.transaction((tx) => targetsOf(tx, idNumber('mission', field.id)));
    expect(seen.map(({ detections }) => detections[0].arrival.isAddition)).toEqual([
      false,
      false,
      true,
    ]);

    await field.send(smallMagneticLog(field.origin, 2));
    expect((await refusal(accept(second))).key).toBe('runs.logReplaced');
  });

  test('an imported pick is not added twice, and then outlasts its import', async () => {
    const field = await flown();
    const [{ lat, lon }] = buriedBeside(field.origin);
    const file = { filename: 'picks.csv', zones: [], skipped: [], ignored: [] };
    const picks = { ...file, detections: [{ lat, lon }] };
    const { id } = await storeImport(admin, field.id, picks, { flight: field.flight });
    const { accepted } = await processAndAccept(admin, field.flight, { measuresReach: false });
    expect(accepted).toMatchObject({ added: 2, kept: 1 });
    await undoImport(admin, field.id, id);
    expect(await field.detections()).toHaveLength(3);
  });

  test('ground that a run could not search is a gap, which shrinks only for a reason', async () => {
    const field = await flown();
    const run = await field.run();
    const db = await database();
    const disturb = (disturbed) =>
      db
        .update(magneticRuns)
        .set({ disturbance: { disturbed } })
        .where(eq(magneticRuns.id, idNumber('magneticRun', run)));
    const gaps = async () =>
      (await getZoneCoverage(admin, field.zone)).sensors[0].gaps.map(({ areaM2 }) =>
        Math.round(areaM2),
      );
    await disturb(rectangle(field.origin, 8, -2, 13, 4));
    const { thresholdNt } = (await accept(run)).accepted;
    expect(await gaps()).toEqual([20]);
    const places = [movedBy(field.origin, 10, 2), movedBy(field.origin, 20, 8)];
    const sweeps = await sweepsOver(db, idNumber('mission', field.id), places);
    expect(places.map(sweeps)).toEqual([[], ['magnetometer']]);
    expect(await field.report()).toContain('Too disturbed or noisy to search: 30');

    await disturb(null);
    const lower = { thresholdNt: thresholdNt - 0.01 };
    expect((await refusal(accept(run, lower))).key).toBe('coverage.shrinks');
    await accept(run, { ...lower, reason: 'The fence is surveyed by hand' });
    expect(await gaps()).toEqual([]);
  });

  test('a failed run says why, and stands in nobody’s way', async () => {
    const field = await flown();
    const run = await field.run({ readingColumns: ['Nothing'] });
    expect(await getRun(admin, run, 'en')).toMatchObject({
      state: 'FAILED',
      error: { status: 422 },
    });
    expect(await listJobs(admin, 'en')).toEqual([]);
    await reportFlightDetections(admin, field.flight, []);
    expect((await signOffZone(admin, field.zone, {})).status).toBe('CLEAR');

    await (await database()).execute(sql`update tracks set options = null`);
    expect((await refusal(field.run())).message).toContain('Send its log again');
  });
});
