import { beforeAll, expect, test } from '@jest/globals';
import { movedBy } from '@/lib/geo/offset';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { createFlight } from '@/lib/survey/features/flights/create';
import { takeBackResults } from '@/lib/survey/features/flights/edit';
import { getFlight } from '@/lib/survey/features/flights/read';
import { giveImportToFlight } from '@/lib/survey/features/imports/give-to-flight';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { waiveSkippedRows } from '@/lib/survey/features/imports/skipped-rows';
import { storeImport } from '@/lib/survey/features/imports/store';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { listHistory } from '@/lib/survey/features/missions/history';
import { reviewTargets } from '@/lib/survey/features/targets/review';
import { getSummary } from '@/lib/survey/views/summary';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest, linesBut, planField } from '@/test-support/flights';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { allTargets } from '@/test-support/targets';
import { mown } from '@/test-support/tracks';
import { getMissionCoverage } from './coverage';
import { getZone, listTargetsInReach } from './read';
import { signOffZone } from './sign-off';

describeOnOneDatabase('what a sign-off needs', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const sign = async (zone) => (await signOffZone(admin, zone, {})).status;
  const statusOf = async (zone) => (await getZone(admin, zone)).status;
  const stateOf = async (flight) => (await getFlight(admin, flight)).state;
  const whyNot = async (zone) => (await refusal(signOffZone(admin, zone, {}))).message;

  /** A field whose result files lie far from its zone, so that only the flight bears on the sign-off. */
  async function planResults() {
    const field = await planField(admin);
    const flight = await field.fly(linesBut(), { results: false });
    const row = (ref, eastM) => {
      const { lat, lon } = movedBy(field.origin, eastM ?? 0, 500);
      return `${ref},${eastM === null ? 'oops' : lat},${lon}`;
    };
    const send = (rows, query = { flight }) =>
      importFile(
        admin,
        field.id,
        { filename: 'picks.csv', skipBad: 'true', ...query },
        fileRequest(['ref,lat,lon', ...rows.map((one) => row(...one))].join('\n')),
      );
    return { ...field, flight, sendRows: send };
  }

  test.each([
    ['28 m', 0.5, 8, true],
    ['28 m', 27, 8, true],
    ['28 m', 29, 8, false],
    ['3 m', 2.5, undefined, true],
    ['3 m', 3.5, undefined, false],
  ])(
    'a circle of %s with no flight, %d m outside, counts if it reaches in',
    async (_, outsideM, positionErrorM, reaches) => {
      const field = await planField(admin);
      await field.fly(linesBut());
      await sign(field.zone);
      const other = await planSurvey(admin, field.origin);
      const detections = [{ ...movedBy(field.origin, -outsideM, 50), positionErrorM }];
      const file = { filename: 'a.csv', detections, zones: [], skipped: [], ignored: [] };
      const { warnings } = await storeImport(admin, other.id, file, { dryRun: true });
      await storeImport(admin, other.id, file);

      expect(warnings.signOffs).toHaveLength(reaches ? 1 : 0);
      expect(await statusOf(field.zone)).toBe(reaches ? 'SCANNING' : 'CLEAR');
      if (!reaches) return;
      const judge = async (status) => {
        const [{ id, version }] = await allTargets(admin, other.id);
        await reviewTargets(admin, other.id, { items: [{ id, version }], status, note: 'Seen' });
        return id;
      };
      expect(await listTargetsInReach(admin, field.zone)).toHaveLength(1);
      expect((await getZone(admin, field.zone)).stoppedBy).toEqual(['targets-in-reach']);
      expect(await whyNot(field.zone)).toContain('search radius');
      const id = await judge('CONFIRMED');
      expect(await whyNot(field.zone)).toContain(id);
      await judge('REMOVED');
      expect(await sign(field.zone)).toBe('CLEAR');
      await judge('UNREVIEWED');
      expect(await statusOf(field.zone)).toBe('SCANNING');
    },
  );

  test('a log that adds ground makes its flight await results again', async () => {
    const field = await planField(admin);
    const flight = await field.fly(linesBut().slice(0, 200));
    await field.send(flight, linesBut().slice(0, 100));
    expect(await stateOf(flight)).toBe('COMPLETE');

    await field.send(flight, linesBut());
    expect(await stateOf(flight)).toBe('AWAITING_RESULTS');
    expect(await whyNot(field.zone)).toContain(flight);
    await reportFlightDetections(admin, flight, []);
    expect(await sign(field.zone)).toBe('CLEAR');

    await field.send(flight, linesBut());
    expect(await statusOf(field.zone)).toBe('CLEAR');
    await field.send(flight, [...linesBut(), ...mown(120, [105])]);
    expect(await statusOf(field.zone)).toBe('SCANNING');
  });

  test('results that came before the first log count for it', async () => {
    const field = await planField(admin);
    const settings = { sensor: 'camera', swathM: 12, accuracyM: 0.5 };
    const { id } = await createFlight(admin, field.id, settings);
    await reportFlightDetections(admin, id, []);
    await field.send(id, linesBut());
    expect(await stateOf(id)).toBe('COMPLETE');
  });

  test('the results of an earlier log do not stand in for undone ones', async () => {
    const field = await planResults();
    await field.sendRows([['a', 0]]);
    await field.send(field.flight, [...linesBut(), ...mown(120, [105])]);
    const later = await field.sendRows([['b', 20]]);
    expect(await sign(field.zone)).toBe('CLEAR');
    await undoImport(admin, field.id, later.id);
    expect(await stateOf(field.flight)).toBe('AWAITING_RESULTS');
    expect(await statusOf(field.zone)).toBe('SCANNING');
  });

  test('"Nothing found" is not taken for a log that has been replaced since', async () => {
    const field = await planField(admin);
    const flight = await field.fly(linesBut(55), { results: false });
    const { version } = await getFlight(admin, flight);
    await field.send(flight, linesBut());
    const late = reportFlightDetections(admin, flight, [], undefined, { version });
    expect(await refusal(late)).toMatchObject({ status: 409 });
  });

  test('"Nothing found" can be taken back', async () => {
    const field = await planField(admin);
    const flight = await field.fly(linesBut());
    await sign(field.zone);
    const taken = await takeBackResults(admin, flight, { note: 'Wrong flight' });
    expect(taken.state).toBe('AWAITING_RESULTS');
    expect(await statusOf(field.zone)).toBe('SCANNING');
    expect((await listHistory(admin, field.id, { flight })).items[0]).toMatchObject({
      action: 'results-undone',
      note: 'Wrong flight',
    });
  });

  // prettier-ignore
  test.each([
    ['the mended file', [['a', 0], ['b', null]], [['a', 0], ['b', 20]], 0],
    ['the mended file, with no refs', [['', 0], ['', null]], [['', 0], ['', 20]], 0],
    ['the mended file, with one ref for all', [['m', 0], ['m', null]], [['m', 0], ['m', 20]], 0],
    ['the mended row alone', [['a', 0], ['b', null]], [['b', 20]], 0],
    ['one mended row of two', [['a', 0], ['b', null], ['c', null]], [['b', 20]], 1],
    ['the same file', [['a', 0], ['b', null]], [['a', 0], ['b', null]], 1],
    ['the file without the row', [['a', 0], ['b', null]], [['a', 0]], 1],
    ['the file with another row in its place', [['a', 0], ['b', null]], [['a', 0], ['c', 20]], 1],
    ['another file, with no refs', [['', 0], ['', null]], [['', 40], ['', 60]], 1],
    ['another file that counts from 1 too', [['1', 0], ['2', null]], [['1', 40], ['2', 60]], 1],
  ])('skipped rows after %s', async (_, first, second, missing) => {
    const field = await planResults();
    await field.sendRows(first);
    expect(await whyNot(field.zone)).toContain(`skipped`);
    await field.sendRows(second);
    const { skippedRows } = await getFlight(admin, field.flight);
    expect(skippedRows.reduce((sum, one) => sum + one.missing, 0)).toBe(missing);
    expect((await getZone(admin, field.zone)).skippedRowsOf).toHaveLength(missing);
    if (missing === 0) expect(await sign(field.zone)).toBe('CLEAR');
  });

  test('skipped rows void a sign-off, also when no row of the file was good', async () => {
    const field = await planResults();
    await reportFlightDetections(admin, field.flight, []);
    await sign(field.zone);
    const query = { flight: field.flight, dryRun: 'true' };
    expect((await field.sendRows([['b', null]], query)).warnings.signOffs).toHaveLength(1);
    const bad = await field.sendRows([['b', null]]);
    expect(await statusOf(field.zone)).toBe('SCANNING');
    expect((await getSummary(admin, { mission: field.id })).threatLevel).toBe('UNKNOWN');
    await undoImport(admin, field.id, bad.id);
    await reportFlightDetections(admin, field.flight, []);
    expect(await sign(field.zone)).toBe('CLEAR');
  });

  test('skipped rows are missing again when their mending is undone, until a program sends them', async () => {
    const field = await planResults();
    // prettier-ignore
    await field.sendRows([['a', 0], ['b', null]]);
    const mended = await field.sendRows([['b', 20]]);
    await sign(field.zone);
    await undoImport(admin, field.id, mended.id);
    expect(await statusOf(field.zone)).toBe('SCANNING');
    await reportFlightDetections(admin, field.flight, [
      { ref: 'b', ...movedBy(field.origin, 20, 500) },
    ]);
    expect(await sign(field.zone)).toBe('CLEAR');
  });

  test('skipped rows come with an import that is given to a flight, and are waived with a reason', async () => {
    const field = await planResults();
    // prettier-ignore
    const { id } = await field.sendRows([['a', 0], ['Total', null]], {});
    await giveImportToFlight(admin, field.id, id, { flight: field.flight });
    expect(await whyNot(field.zone)).toContain(field.flight);

    const waive = (input) => waiveSkippedRows(admin, field.id, id, input);
    expect(await refusal(waive({ reason: ' ' }))).toMatchObject({ status: 422 });
    await waive({ reason: 'A line of totals' });
    expect(await refusal(waive({ reason: 'Again' }))).toMatchObject({ status: 409 });
    expect(await sign(field.zone)).toBe('CLEAR');
    expect((await getFlight(admin, field.flight)).skippedRows).toMatchObject([
      { importId: id, missing: 1, waiver: { by: admin.email, reason: 'A line of totals' } },
    ]);
  });

  test('skipped rows with no flight stop every zone that was flown, until they are imported', async () => {
    const field = await planResults();
    await reportFlightDetections(admin, field.flight, []);
    await sign(field.zone);
    // prettier-ignore
    const { id } = await field.sendRows([['a', 0], ['b', null], ['c', null]], {});
    expect(await statusOf(field.zone)).toBe('SCANNING');
    await field.sendRows([['b', 20]], {});
    expect(await whyNot(field.zone)).toContain(id);
    expect((await getMissionCoverage(admin, field.id)).skippedRows).toMatchObject([
      { importId: id, flightId: null, missing: 1, firstMissing: [1] },
    ]);
    await field.sendRows([['c', 40]]);
    expect(await sign(field.zone)).toBe('CLEAR');
  });

  test('a waived row is no longer listed once it has been imported', async () => {
    const field = await planResults();
    // prettier-ignore
    const { id } = await field.sendRows([['a', 0], ['b', null]], {});
    await waiveSkippedRows(admin, field.id, id, { reason: 'The base station' });
    await field.sendRows([['b', 20]], {});
    expect((await getMissionCoverage(admin, field.id)).skippedRows).toEqual([]);
  });

  test('skipped rows of a flight with no track stop every zone of its mission', async () => {
    const field = await planResults();
    const far = await field.addZone(field.metres(2000, 0, 2100, 100));
    await scan(admin, far, 1);
    // prettier-ignore
    const rows = [['a', 0], ['b', null]];
    await field.sendRows(rows);
    expect(await sign(far)).toBe('CLEAR');

    const settings = { sensor: 'camera', swathM: 12, accuracyM: 0.5 };
    const { id: flight } = await createFlight(admin, field.id, settings);
    await field.sendRows(rows, { flight });
    expect(await whyNot(far)).toContain(flight);
    await field.send(flight, linesBut());
    expect(await sign(far)).toBe('CLEAR');
  });
});
