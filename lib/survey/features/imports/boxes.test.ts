import { beforeAll, expect, test } from '@jest/globals';
import { distanceM } from '@/lib/geo/geodesic';
import { movedBy } from '@/lib/geo/offset';
import { runWaitingJobs } from '@/lib/jobs/runner';
import { listDetections } from '@/lib/survey/features/detections/read';
import { createFlight } from '@/lib/survey/features/flights/create';
import { editFlight } from '@/lib/survey/features/flights/edit';
import { getFlight } from '@/lib/survey/features/flights/read';
import { addLayer } from '@/lib/survey/features/layers/add';
import { markLayer } from '@/lib/survey/features/layers/marks';
import { deleteLayer } from '@/lib/survey/features/layers/remove';
import { getTarget } from '@/lib/survey/features/targets/read';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { fileRequest } from '@/test-support/flights';
import { geoTiff } from '@/test-support/geotiff';
import { planSurvey } from '@/test-support/survey';
import { importFile } from './import-file';

const BOXES = 'xmin,ymin,xmax,ymax,label,score\n40,20,60,30,TM-62M,0.8\n';

describeOnOneDatabase('what is seen on a layer', () => {
  let admin;
  beforeAll(async () => void (admin = await createPerson('admin')));

  async function plan() {
    const { id, origin } = await planSurvey(admin);
    const flight = await createFlight(admin, id, { sensor: 'camera', swathM: 9, accuracyM: 0.2 });
    const query = { filename: 'field.tif', flight: flight.id };
    const layer = await addLayer(admin, id, query, fileRequest(geoTiff({ corner: origin })), 'en');
    await runWaitingJobs();
    const send = (text, more = {}) =>
      importFile(admin, id, { layer: layer.id, ...more }, fileRequest(text));
    return { id, flight, layer, send, spot: movedBy(origin, 2, -1) };
  }

  test("boxes are its flight's results, are stored once, and go with it", async () => {
    const { id, flight, layer, send, spot } = await plan();
    await expect(send(BOXES, { layer: undefined })).rejects.toMatchObject({
      code: 'layer-needed',
      particulars: { details: { choices: [{ id: layer.id }] } },
    });
    expect((await send(BOXES, { dryRun: 'true' })).preview.boxes).toHaveLength(1);
    expect(await send(BOXES)).toMatchObject({ detections: 1, flightId: flight.id });
    expect(await send(`${BOXES}90,90,110,110,,\n`)).toMatchObject({ detections: 1, repeats: 1 });

    const { items } = await listDetections(admin, id);
    expect(distanceM(items[0], spot)).toBeLessThan(0.01);
    for (const detection of items) {
      const [{ mark }] = (await getTarget(admin, detection.targetId)).detections;
      expect(mark).toMatchObject({ layerId: layer.id, byPerson: false });
      expect(distanceM(mark.outline[0], detection)).toBeLessThan(0.6);
    }
    await deleteLayer(admin, layer.id, {});
    expect((await listDetections(admin, id)).total).toBe(0);
    expect((await getFlight(admin, flight.id)).resultsAt).toBeNull();
  });

  test("a person's mark has the flight's accuracy, is not its result, and keeps the layer", async () => {
    const { flight, layer, send, spot } = await plan();
    const { targetId } = await markLayer(admin, layer.id, { ...spot, category: 'mine' });
    expect(await getTarget(admin, targetId)).toMatchObject({
      ...{ searchRadiusM: 0.7, workedOn: true, sensors: [] },
      detections: [{ flightId: null, accuracyM: 0.2, mark: { byPerson: true, outline: [] } }],
    });
    expect((await getFlight(admin, flight.id)).resultsAt).toBeNull();
    await editFlight(admin, flight.id, { accuracyM: 2 });
    expect((await getTarget(admin, targetId)).searchRadiusM).toBe(7);
    await expect(deleteLayer(admin, layer.id, {})).rejects.toMatchObject({ code: 'conflict' });
    await expect(markLayer(admin, layer.id, movedBy(spot, 50, 0))).rejects.toMatchObject({
      code: 'invalid',
    });

    expect(await send('')).toMatchObject({ detections: 0, flightId: flight.id });
    expect((await getFlight(admin, flight.id)).resultsAt).not.toBeNull();
  });
});
