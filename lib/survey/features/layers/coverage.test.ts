import { beforeAll, expect, test } from '@jest/globals';
import { database } from '@/lib/db';
import { movedBy } from '@/lib/geo/offset';
import { runWaitingJobs } from '@/lib/jobs/runner';
import { shownState } from '@/lib/records/flight-vocabulary';
import { idNumber } from '@/lib/records/ids';
import { sweepsOver } from '@/lib/survey/derived/targets/sweeps';
import { createFlight } from '@/lib/survey/features/flights/create';
import { editFlight, takeBackResults, withdrawFlight } from '@/lib/survey/features/flights/edit';
import { getFlight } from '@/lib/survey/features/flights/read';
import { giveImportToFlight } from '@/lib/survey/features/imports/give-to-flight';
import { storeImport } from '@/lib/survey/features/imports/store';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { setShared } from '@/lib/survey/features/missions/sharing';
import { getMissionCoverage, getZoneCoverage } from '@/lib/survey/features/zones/coverage';
import { viewCoverage } from '@/lib/survey/features/zones/coverage-map';
import { getZone } from '@/lib/survey/features/zones/read';
import { signOffZone } from '@/lib/survey/features/zones/sign-off';
import { updateZone } from '@/lib/survey/features/zones/write';
import { getSummary } from '@/lib/survey/views/summary';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest, linesBut, planField } from '@/test-support/flights';
import { geoTiff } from '@/test-support/geotiff';
import { plantLayer } from '@/test-support/layers';
import { refusal } from '@/test-support/survey';
import { addLayer } from './add';
import { getLayer, layerTile } from './read';
import { deleteLayer } from './remove';
import { waiveCoarsePixels } from './waive';

describeOnOneDatabase('coverage from mosaics', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));
  const zoneOf = (field) => getZone(admin, field.zone);
  const signOff = (field) => signOffZone(admin, field.zone, {});
  const gapsOf = async (field) =>
    (await getZoneCoverage(admin, field.zone)).sensors.flatMap(({ sensor, gaps }) =>
      gaps.map(({ areaM2 }) => `${sensor} ${Math.round(areaM2)}`),
    );
  const withoutTrack = async (field) =>
    (await createFlight(admin, field.id, { sensor: 'camera', swathM: 12, accuracyM: 0.5 })).id;
  /** The whole zone, less any holes. */
  const whole = (field, ...holes) => ({
    type: 'Polygon',
    coordinates: [[-5, -5, 105, 105], ...holes].map(
      (sides) => field.metres(...sides).coordinates[0],
    ),
  });
  const plant = (field, footprint, options) => plantLayer(admin, field.id, footprint, options);

  test('a mosaic needs no track, and its hole is a gap until another mosaic fills it', async () => {
    const field = await planField(admin);
    const flight = await withoutTrack(field);
    const layer = await plant(field, whole(field, [20, 20, 30, 40]), { flight });
    expect((await zoneOf(field)).basis).toBe('declared');

    await layer.importBoxes();
    expect(await gapsOf(field)).toEqual(['camera 200']);
    expect(await getFlight(admin, flight)).toMatchObject({
      state: 'COMPLETE',
      zoneIds: [field.zone],
      layers: [{ id: layer.id, role: 'mosaic' }],
    });
    const places = [movedBy(field.origin, 25, 30), movedBy(field.origin, 50, 50)];
    const sweeps = await sweepsOver(await database(), idNumber('mission', field.id), places);
    expect(places.map(sweeps)).toEqual([[], ['camera']]);
    expect((await viewCoverage(admin, field.id)).tracks[0].areas[0]).toHaveLength(2);
    expect((await getSummary(admin, { mission: field.id })).coverageRateKm2PerHour).toBeNull();

    await (await plant(field, field.metres(15, 15, 35, 45), { flight })).importBoxes();
    expect((await signOff(field)).status).toBe('CLEAR');
    await takeBackResults(admin, flight, {});
    expect((await refusal(signOff(field))).message).toContain(`results of flight ${flight}`);
    await withdrawFlight(admin, flight, {});
    expect(await gapsOf(field)).toEqual(['camera 10000']);
  });

  test('coarse pixels cover nothing until a reason is given, whatever the track covered', async () => {
    const field = await planField(admin);
    const flight = await field.fly(linesBut());
    await signOff(field);
    const layer = await plant(field, whole(field), { flight, pixelM: 0.08 });
    await layer.importBoxes();
    expect(await gapsOf(field)).toEqual(['camera 10000']);
    expect((await zoneOf(field)).signedOffBy).toBeNull();
    expect(shownState(await getFlight(admin, flight))).toBe('coarse');

    const reason = 'Only anti-tank mines are sought';
    await waiveCoarsePixels(admin, layer.id, { reason });
    expect((await signOff(field)).status).toBe('CLEAR');
    expect((await getLayer(admin, layer.id, 'en')).waiver.reason).toBe(reason);
    expect((await getMissionCoverage(admin, field.id)).shrunk).toMatchObject([{ note: reason }]);
    const fine = await plant(field, whole(field), { flight, pixelM: 0.05 });
    expect((await refusal(waiveCoarsePixels(admin, fine.id, { reason }))).status).toBe(409);
  });

  test('another sensor covers only what both its track and the layer cover', async () => {
    const field = await planField(admin);
    const flight = await field.fly(linesBut(45), { sensor: 'other' });
    await (await plant(field, field.metres(-5, -5, 70, 105), { flight })).importBoxes();
    // The skipped line and the ground beyond the layer make one gap.
    expect(await gapsOf(field)).toEqual([`other ${3000 + 70 * 8}`]);
    const [{ joined, areas }] = (await viewCoverage(admin, field.id)).tracks;
    expect(areas).toBeUndefined();
    expect(Math.max(...joined.flat().map(([lon]) => lon))).toBeLessThan(
      movedBy(field.origin, 71, 0).lon,
    );

    await editFlight(admin, flight, { sensor: 'camera' });
    expect(await gapsOf(field)).toContain('camera 3000');
  });

  test("a layer that is not the flight's own does not stand in for its track", async () => {
    const field = await planField(admin);
    const flight = await withoutTrack(field);
    const boxes = await (await plant(field, whole(field), {})).importBoxes([field.at(9, 9)]);
    await giveImportToFlight(admin, field.id, boxes.id, { flight });
    expect((await getFlight(admin, flight)).state).toBe('AWAITING_TRACK');
    await field.send(flight, linesBut(45));
    expect(await gapsOf(field)).toEqual(['camera 800']);
  });

  test.each(['undo', 'delete'])('after %s, the wider track awaits results', async (how) => {
    const field = await planField(admin);
    const flight = await field.fly(linesBut(), { results: false });
    const file = {
      filename: 'a.csv',
      detections: [field.at(9, 9)],
      zones: [],
      skipped: [],
      ignored: [],
    };
    await storeImport(admin, field.id, file, { flight });
    const layer = await plant(field, field.metres(-5, -5, 50, 105), { flight });
    const boxes = await layer.importBoxes();
    expect(await gapsOf(field)).toEqual(['camera 5000']);

    if (how === 'undo') await undoImport(admin, field.id, boxes.id);
    else await deleteLayer(admin, layer.id, {});
    expect((await getFlight(admin, flight)).state).toBe('AWAITING_RESULTS');
    expect((await refusal(signOff(field))).message).toContain(`results of flight ${flight}`);
  });

  test('a file sent twice is one layer, and its pixels with no data are a gap', async () => {
    const field = await planField(admin);
    await updateZone(admin, field.zone, { geometry: field.metres(1, 1, 7, 5) });
    const flight = await withoutTrack(field);
    const pixel = (x, y) => (x >= 50 && x < 125 && y >= 50 && y < 100 ? null : [90, 120, 60]);
    const file = geoTiff({ corner: movedBy(field.origin, 0, 6), pixel });
    const add = () =>
      addLayer(admin, field.id, { filename: 'a.tif', flight }, fileRequest(file), 'en');
    const { id } = await add();
    await runWaitingJobs();
    expect(await add()).toMatchObject({ id, state: 'READY' });

    const boxes = { filename: 'a.json', detections: [], zones: [], skipped: [], ignored: [] };
    await storeImport(admin, field.id, { ...boxes, layerId: idNumber('layer', id) }, { flight });
    const [{ gaps }] = (await getZoneCoverage(admin, field.zone)).sensors;
    expect(gaps).toHaveLength(1);
    expect(gaps[0].areaM2).toBeGreaterThan(5.99);
    expect(gaps[0].areaM2).toBeLessThan(9);
  });

  test("a client of another mission cannot tell that a layer's tiles exist", async () => {
    const [field, theirs] = [await planField(admin), await planField(admin)];
    const client = await createPerson('client');
    await setShared(admin, theirs.id, client.id, true);
    const { id } = await plant(field, whole(field), {});
    const tile = { id, z: '0', x: '0', y: '0' };
    expect((await refusal(layerTile(client, tile))).status).toBe(404);
    expect((await refusal(layerTile(admin, tile))).status).toBe(409);
  });
});
