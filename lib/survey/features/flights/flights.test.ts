import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { actorForKey, createKey } from '@/lib/access/sensor-keys';
import { listDetections } from '@/lib/survey/features/detections/read';
import { reportFlightDetections } from '@/lib/survey/features/detections/report';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { PART_BYTES } from '@/lib/records/file-vocabulary';
import { forgetUpload, startUpload, storePart } from '@/lib/survey/features/uploads/parts';
import { getZoneCoverage } from '@/lib/survey/features/zones/coverage';
import { addExclusion } from '@/lib/survey/features/zones/requirements';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest, linesBut, planField } from '@/test-support/flights';
import { planSurvey, refusal } from '@/test-support/survey';
import { logOf, mown, spaced } from '@/test-support/tracks';
import { reviewTargetOf } from '@/test-support/verdicts';
import { createFlight } from './create';
import { editFlight, withdrawFlight } from './edit';
import { getFlight, listFlights } from './read';
import { putTrack } from './track';

const camera = { sensor: 'camera', swathM: 12, accuracyM: 0.5 };

describeOnOneDatabase('flights', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const statusOf = async (call) => (await refusal(call)).status;

  test.each(['mine-rows', 'cluster-strike', 'mixed'])(
    'the simulated field %s has the shares and gaps that GEOS found',
    async (name) => {
      const read = (file) => readFileSync(`test-support/fields/${name}/${file}`);
      const field = JSON.parse(read('field.json'));
      const survey = await planSurvey(admin, field.mission);
      const zone = await survey.addZone(field.zone);
      for (const settings of field.flights) {
        const { id } = await createFlight(admin, survey.id, settings);
        await putTrack(admin, id, {}, fileRequest(read(`${settings.name}.track.csv`)));
      }

      const { coverage } = JSON.parse(read('truth.json'));
      const { sensors } = await getZoneCoverage(admin, zone);
      expect(sensors.map(({ sensor }) => sensor).sort()).toEqual(Object.keys(coverage));
      for (const { sensor, share, gaps } of sensors) {
        expect(Math.abs(share - coverage[sensor].share)).toBeLessThan(0.0002);
        const errors = coverage[sensor].gapsM2.map((m2, at) => Math.abs(gaps[at].areaM2 / m2 - 1));
        expect(gaps).toHaveLength(errors.length);
        expect(Math.max(0, ...errors)).toBeLessThan(0.02);
      }
    },
  );

  test('an edited flight gives what a fresh upload would', async () => {
    const steps = linesBut().map(([east, north], at) => [
      east,
      north,
      at < 200 ? at : at + 6,
      at % 90 === 20 ? 4 : 1,
    ]);
    const settings = { swathM: 10.5, maxHeightM: 3, maxIntervalS: 8 };
    const field = await planField(admin);
    const outcome = async (id) => {
      const { uploadedAt, ...track } = (await getFlight(admin, id)).track;
      return [track, Boolean(uploadedAt), await getZoneCoverage(admin, field.zone)];
    };
    const edited = await field.fly(steps);
    const before = await outcome(edited);
    await editFlight(admin, edited, { ...settings, note: 'As flown' });
    const after = await outcome(edited);
    expect(after).not.toEqual(before);
    await withdrawFlight(admin, edited, {});
    expect(await outcome(await field.fly(steps, settings))).toEqual(after);
  });

  test('a height limit with no heights is asked about, on upload and on editing', async () => {
    const field = await planField(admin);
    const limited = await createFlight(admin, field.id, { ...camera, maxHeightM: 20 });
    await expect(field.send(limited.id, linesBut())).rejects.toMatchObject({
      code: 'height-needed',
    });
    expect((await getFlight(admin, limited.id)).state).toBe('EMPTY');
    expect((await field.send(limited.id, linesBut(), { height: 'ignore' })).height).toBe('waived');

    const id = await field.fly(linesBut());
    await expect(editFlight(admin, id, { maxHeightM: 20 })).rejects.toMatchObject({
      code: 'height-needed',
    });
    const { track } = await editFlight(admin, id, { maxHeightM: 20, height: 'ignore' });
    expect(track).toMatchObject({ height: 'waived', unjoined: { unknownHeight: 0 } });
    expect(await statusOf(editFlight(admin, id, { name: 'Late', version: 1 }))).toBe(409);
  });

  test('a magnetometer states its height limit, or that it was carried', async () => {
    const field = await planField(admin);
    const magnetometer = { ...camera, sensor: 'magnetometer' };
    const unstated = { status: 422, fields: [{ path: 'maxHeightM' }] };
    expect(await refusal(createFlight(admin, field.id, magnetometer))).toMatchObject(unstated);
    const walked = await createFlight(admin, field.id, { ...magnetometer, maxHeightM: null });
    expect(walked).toMatchObject({ maxHeightM: null, carried: true });
    expect(await editFlight(admin, walked.id, { name: 'Cart' })).toMatchObject({ carried: true });
    expect(await editFlight(admin, walked.id, { maxHeightM: 2 })).toMatchObject({ carried: false });
    expect(await editFlight(admin, walked.id, { sensor: 'other' })).toMatchObject({
      maxHeightM: 2,
    });

    const { id, carried } = await createFlight(admin, field.id, { ...camera, maxHeightM: 30 });
    expect(carried).toBe(false);
    const renamed = editFlight(admin, id, { sensor: 'magnetometer' });
    expect(await refusal(renamed)).toMatchObject(unstated);
  });

  test('a flight is withdrawn with its detections, until somebody has worked on one', async () => {
    const field = await planField(admin);
    const [kept, wrong] = [await field.fly(linesBut()), await field.fly(linesBut())];
    const { ids } = await reportFlightDetections(admin, kept, [field.at(0.2, 0.2)]);
    await reportFlightDetections(admin, wrong, [field.at(0.6, 0.6)]);
    await reviewTargetOf(admin, ids[0], { status: 'CONFIRMED' });

    expect(await statusOf(withdrawFlight(admin, kept, {}))).toBe(409);
    await withdrawFlight(admin, wrong, {});
    expect(await listFlights(admin, field.id)).toMatchObject([{ id: kept, state: 'COMPLETE' }]);
    expect((await listDetections(admin, field.id, {})).items).toMatchObject([{ id: ids[0] }]);
  });

  test('a key sends flights and tracks and decides nothing, and a client only reads', async () => {
    const field = await planField(admin);
    const key = await actorForKey((await createKey(admin, { name: 'Drone', missions: null })).key);
    const [client, stranger] = [await createPerson('client'), await createPerson('client')];
    await setShared(admin, field.id, client.id, true);
    const { id } = await createFlight(key, field.id, camera);
    const send = (actor) => putTrack(actor, id, {}, fileRequest(logOf(field.origin, linesBut())));
    expect((await send(key)).fixes).toBe(linesBut().length);

    const pond = { geometry: field.metres(0, 0, 9, 9), reason: 'Pond' };
    for (const actor of [key, client]) {
      expect(await statusOf(editFlight(actor, id, { swathM: 99 }))).toBe(403);
      expect(await statusOf(withdrawFlight(actor, id, {}))).toBe(403);
      expect(await statusOf(addExclusion(actor, field.zone, pond))).toBe(403);
    }
    expect(await statusOf(send(client))).toBe(403);
    expect((await getZoneCoverage(client, field.zone)).share).toBe(1);
    expect(await statusOf(getZoneCoverage(key, field.zone))).toBe(403);
    expect(await statusOf(getZoneCoverage(stranger, field.zone))).toBe(404);
  });

  test('a large file comes in parts, in any order and again, for its sender alone', async () => {
    const field = await planField(admin);
    const steps = mown(3000, spaced(45, 10));
    const log = Buffer.from(logOf(field.origin, steps));
    const { id: upload, parts } = await startUpload(admin, field.id, { sizeBytes: log.length });
    const put = (part, cut = 0) =>
      storePart(
        admin,
        upload,
        String(part),
        fileRequest(log.subarray((part - 1) * PART_BYTES + cut, part * PART_BYTES)),
      );
    const { id } = await createFlight(admin, field.id, camera);
    const send = (actor) => putTrack(actor, id, { upload }, fileRequest());

    expect(parts).toBe(2);
    await put(2);
    expect([await statusOf(put(1, 1)), await statusOf(put(3))]).toEqual([422, 422]);
    expect((await refusal(send(admin))).details).toEqual({ missing: [1] });
    await put(1);
    await put(2);
    expect(await statusOf(send(await createPerson('operator')))).toBe(404);
    expect((await send(admin)).fixes).toBe(steps.length);
    await forgetUpload(admin, upload);
    expect(await statusOf(send(admin))).toBe(404);
    expect(await statusOf(startUpload(admin, field.id, { sizeBytes: 2 ** 34 + 1 }))).toBe(413);

    const finds = `lat,lon\n${field.origin.lat},${field.origin.lon}\n`;
    const small = await startUpload(admin, field.id, { sizeBytes: finds.length });
    await storePart(admin, small.id, '1', fileRequest(finds));
    expect(
      (await importFile(admin, field.id, { upload: small.id }, fileRequest())).detections,
    ).toBe(1);
  });
});
