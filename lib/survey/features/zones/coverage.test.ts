import { beforeAll, expect, test } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import { database } from '@/lib/db';
import { flights, tracks } from '@/lib/db/schema/flights';
import { idNumber } from '@/lib/records/ids';
import { changeMission } from '@/lib/survey/change';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { editFlight, withdrawFlight } from '@/lib/survey/features/flights/edit';
import { getMission } from '@/lib/survey/features/missions/read';
import { updateMission } from '@/lib/survey/features/missions/write';
import { exportMission } from '@/lib/survey/views/export';
import { getSummary } from '@/lib/survey/views/summary';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { linesBut, planField } from '@/test-support/flights';
import { refusal, scan } from '@/test-support/survey';
import { mown, spaced } from '@/test-support/tracks';
import { getMissionCoverage, getZoneCoverage } from './coverage';
import { viewCoverage } from './coverage-map';
import { exportGaps } from './gap-export';
import { getZone } from './read';
import { addExclusion, requireSensors, withdrawExclusion } from './requirements';
import { signOffZone } from './sign-off';
import { deleteZone, updateZone } from './write';

describeOnOneDatabase('coverage', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const zoneOf = (field) => getZone(admin, field.zone);
  const signOff = (field) => signOffZone(admin, field.zone, {});
  const whyNot = async (field) => (await refusal(signOff(field))).message;
  const summaryOf = (field) => getSummary(admin, { mission: field.id });
  const gapsOf = async (field) =>
    (await getZoneCoverage(admin, field.zone)).sensors.flatMap(({ sensor, gaps }) =>
      gaps.map(({ areaM2 }) => `${sensor} ${Math.round(areaM2)}`),
    );

  test('a first track voids a declared sign-off, and its gap stands until it is flown', async () => {
    const field = await planField(admin);
    await scan(admin, field.zone, 1);
    expect(await signOff(field)).toMatchObject({ status: 'CLEAR', basis: 'declared', sensors: [] });

    await field.fly(linesBut(45));
    const measured = await zoneOf(field);
    expect(measured).toMatchObject({ status: 'SCANNING', basis: 'measured', signedOffBy: null });
    expect(measured.scannedShare).toBeCloseTo(0.92, 3);
    expect((await getMission(admin, field.id)).progress).toBeCloseTo(0.92, 3);
    expect(await summaryOf(field)).toMatchObject({ threatLevel: 'UNKNOWN', basis: 'measured' });
    expect(await whyNot(field)).toContain('1 gap is left');

    const again = await field.fly(mown(100, [45]), { results: false });
    expect(await gapsOf(field)).toEqual([]);
    expect(await whyNot(field)).toContain(`results of flight ${again}`);
    expect((await summaryOf(field)).threatLevel).toBe('UNKNOWN');
    await reportFlightDetections(admin, again, []);
    expect(await signOff(field)).toMatchObject({ status: 'CLEAR', sensors: ['camera'] });
    expect((await summaryOf(field)).threatLevel).toBe('LOW');

    await field.send(again, mown(100, [45]));
    expect((await zoneOf(field)).status).toBe('CLEAR');
    await withdrawFlight(admin, again, {});
    expect(await zoneOf(field)).toMatchObject({ signedOffBy: null, gapCount: 1 });
  });

  test('Coverage Rate takes the time of the joined legs, and no declared scan of a measured zone', async () => {
    const field = await planField(admin);
    await scan(admin, field.zone, 0.5, 9);
    const steps = linesBut();
    await field.fly(steps.map(([east, north], at) => [east, north, at < 100 ? at : at + 900]));
    const { coverageRateKm2PerHour, progress } = await summaryOf(field);
    expect(coverageRateKm2PerHour).toBeCloseTo((0.01 * progress) / ((steps.length - 2) / 3600), 4);
    await scan(admin, await field.addZone(field.metres(500, 0, 600, 100)), 1);
    expect((await summaryOf(field)).basis).toBe('mixed');
  });

  test('an exclusion lets a zone be signed off, never counts as covered, and keeps the threat unknown', async () => {
    const field = await planField(admin);
    await field.fly(linesBut(45));
    const [{ geometry }] = (await getZoneCoverage(admin, field.zone)).sensors[0].gaps;
    const exclude = (body) => addExclusion(admin, field.zone, body);
    expect((await refusal(exclude({ geometry, reason: ' ' }))).status).toBe(422);
    const elsewhere = { geometry: field.metres(200, 0, 210, 10), reason: 'Pond' };
    expect((await refusal(exclude(elsewhere))).message).toContain('no part of it lies in the zone');

    const { id, areaM2 } = await exclude({ geometry, reason: 'Pond' });
    expect(areaM2).toBeCloseTo(800, 0);
    const signed = await signOff(field);
    expect(signed).toMatchObject({ status: 'CLEAR', excludedM2: areaM2, gapCount: 0 });
    expect(signed.scannedShare).toBeCloseTo(0.92, 3);
    expect((await summaryOf(field)).threatLevel).toBe('UNKNOWN');

    const { features } = await (await exportMission(admin, field.id, {})).json();
    expect(features[0].properties).toMatchObject({
      requiredSensors: 'camera',
      notSurveyedM2: areaM2,
    });

    await withdrawExclusion(admin, field.zone, id, {});
    expect(await zoneOf(field)).toMatchObject({ signedOffBy: null, excludedM2: 0, gapCount: 1 });
    await exclude({ geometry: field.metres(-1, -1, 101, 101), reason: 'Flooded' });
    expect(await whyNot(field)).toContain('none of its ground is covered');
  });

  test('a sensor flown anywhere in the mission is required, until a person drops it with a reason', async () => {
    const field = await planField(admin);
    const untouched = await field.addZone(field.metres(0, 300, 100, 400));
    await field.fly(linesBut());
    await signOff(field);
    const thermal = await field.fly(mown(100, [900]), { sensor: 'thermal' });
    expect(await gapsOf(field)).toEqual(['thermal 10000']);
    expect(await zoneOf(field)).toMatchObject({ signedOffBy: null, scannedShare: 0 });
    expect((await getZone(admin, untouched)).basis).toBe('declared');

    await withdrawFlight(admin, thermal, {});
    expect(await gapsOf(field)).toEqual(['thermal 10000']);
    const name = (body) => requireSensors(admin, field.zone, body);
    expect((await refusal(name({ sensors: ['camera'] }))).status).toBe(422);
    await name({ sensors: ['camera'], note: 'The contract asks for the camera only' });
    await field.fly(mown(100, [900]), { sensor: 'magnetometer' });
    expect((await signOff(field)).sensors).toEqual(['camera']);

    await requireSensors(admin, untouched, { sensors: ['magnetometer'] });
    expect(await getZone(admin, untouched)).toMatchObject({ basis: 'measured', gapCount: 1 });
    expect(await name({ sensors: [], note: 'Walked' })).toMatchObject({
      basis: 'declared',
      signedOffBy: null,
    });
    await field.fly(mown(100, [50]));
    expect((await zoneOf(field)).sensors).toEqual(['camera', 'magnetometer']);
  });

  test('a flight that was too high throughout still makes its zone measured', async () => {
    const field = await planField(admin);
    await field.fly(
      linesBut().map(([east, north], at) => [east, north, at, 9]),
      { maxHeightM: 2 },
    );
    expect(await zoneOf(field)).toMatchObject({ basis: 'measured', scannedShare: 0, gapCount: 1 });
  });

  test('whatever shrinks a gap without flying needs a reason, and is listed', async () => {
    const field = await planField(admin);
    const flight = await field.fly(linesBut(45));
    const edits = {
      flight: (note) => editFlight(admin, flight, { swathM: 19.97, note }),
      tolerance: (note) => updateMission(admin, field.id, { gapToleranceM2: 4, note }),
    };
    for (const edit of Object.values(edits)) {
      const before = await gapsOf(field);
      expect((await refusal(edit())).message).toContain('without any flying');
      expect(await gapsOf(field)).toEqual(before);
      await edit('Checked on the test strip');
    }
    await signOff(field);
    await editFlight(admin, flight, { swathM: 12 });
    expect(await zoneOf(field)).toMatchObject({ signedOffBy: null, gapCount: 1 });

    const geometry = field.metres(0, 0, 50, 100);
    expect((await refusal(updateZone(admin, field.zone, { geometry }))).status).toBe(422);
    await updateZone(admin, field.zone, { geometry, note: 'The owner moved the fence' });
    expect(await gapsOf(field)).toEqual(['camera 400']);
    expect((await refusal(deleteZone(admin, field.zone, {}))).status).toBe(422);
    await deleteZone(admin, field.zone, { note: 'Drawn by mistake' });
    const { shrunk } = await getMissionCoverage(admin, field.id);
    expect(shrunk.map(({ details }) => details.cause)).toEqual([
      'flight',
      'tolerance',
      'shape',
      'deleted',
    ]);
    expect((await refusal(updateMission(admin, field.id, { gapToleranceM2: 4.1 }))).status).toBe(
      422,
    );
  });

  test('a zone drawn after the flight is measured, and tracks sent at once all count', async () => {
    const field = await planField(admin);
    await Promise.all(spaced(4, 10).map((north) => field.fly(mown(100, [north]))));
    expect(await gapsOf(field)).toEqual(['camera 5900']);
    const later = await getZone(admin, await field.addZone(field.metres(10, 10, 20, 20)));
    expect(later).toMatchObject({ basis: 'measured', scannedShare: 1 });
  });

  test('a new flight or exclusion reads no earlier track, and ranks the gaps afresh', async () => {
    const field = await planField(admin);
    const first = await field.fly(linesBut(15, 25, 35, 55, 65, 85));
    // Reading these lines would now fail.
    await (
      await database()
    )
      .update(tracks)
      .set({ lines: Buffer.from('damaged') })
      .where(eq(tracks.flightId, idNumber('flight', first)));

    await field.fly(linesBut(5, 15, 35, 45, 55, 65, 75, 85, 95));
    expect(await gapsOf(field)).toEqual(['camera 1800', 'camera 800', 'camera 800', 'camera 800']);
    await addExclusion(admin, field.zone, {
      geometry: field.metres(-1, 50, 101, 66),
      reason: 'Pond',
    });
    expect(await gapsOf(field)).toEqual(['camera 800', 'camera 800', 'camera 800', 'camera 300']);
    const { gaps } = await getMissionCoverage(admin, field.id);
    expect(gaps.map(({ rank }) => rank).sort()).toEqual([1, 2, 3, 4]);
  });

  test('a change that was not measured ahead gives its lock back, measures, and runs again', async () => {
    const field = await planField(admin);
    await field.fly(linesBut(45));
    const missionId = idNumber('mission', field.id);
    let attempts = 0;
    await changeMission(admin, { missionId }, async ({ tx, touched }) => {
      attempts++;
      await tx.update(flights).set({ swathM: 11 }).where(eq(flights.missionId, missionId));
      touched.zones.push({ id: idNumber('zone', field.zone), what: 'flights' });
    });
    expect(attempts).toBe(2);
    expect(await gapsOf(field)).toEqual(['camera 900']);
  });

  test('gaps are listed, exported and drawn, and a wide view counts those too small to draw', async () => {
    const field = await planField(admin);
    await field.fly(linesBut(25, 55, 65));
    const { gaps } = await getMissionCoverage(admin, field.id);
    expect(gaps.map(({ areaM2 }) => Math.round(areaM2))).toEqual([1800, 800]);
    const { features } = await (await exportGaps(admin, field.id, {})).json();
    expect(features.map(({ properties }) => properties.rank)).toEqual([1, 2]);
    const kml = await (await exportGaps(admin, field.id, { format: 'kml' })).text();
    expect(kml.match(/<Polygon>/g)).toHaveLength(2);

    const { zoneId: zone, sensor } = gaps[1];
    const one = await (await exportGaps(admin, field.id, { zone, sensor, rank: '2' })).json();
    expect(one.features).toMatchObject([
      { properties: { rank: 2, areaM2: expect.closeTo(800, 0) } },
    ]);
    expect((await refusal(exportGaps(admin, field.id, { rank: '2' }))).status).toBe(422);
    const gone = exportGaps(admin, field.id, { zone, sensor, rank: '3' });
    expect((await refusal(gone)).status).toBe(404);
    const zip = await exportGaps(admin, field.id, { format: 'kml', separate: 'true' });
    const files = Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer())));
    expect(
      files.map(([name, text]) => [name, strFromU8(text).match(/<Polygon>/g)?.length]),
    ).toEqual([1, 2].map((rank) => [`${zone}_${sensor}_${rank}.kml`, 1]));

    expect(await viewCoverage(admin, field.id)).toMatchObject({ gaps: [{}, {}], tracks: [{}] });
    expect((await viewCoverage(admin, field.id, gaps[1].bounds)).gaps).toMatchObject([{ rank: 2 }]);
    expect(await viewCoverage(admin, field.id, { north: 0 })).toMatchObject({
      gaps: [],
      tracks: [],
    });
    await updateMission(admin, field.id, { radiusKm: 60 });
    await field.fly(mown(100, [50_000]));
    const wide = await viewCoverage(admin, field.id);
    expect(wide.gaps).toEqual([]);
    expect(wide.gapGroups.reduce((sum, { count }) => sum + count, 0)).toBe(2);
  });
});
