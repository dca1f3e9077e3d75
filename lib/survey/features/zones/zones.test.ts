import { beforeAll, expect, test } from '@jest/globals';
import { circleShape } from '@/lib/geo/shape';
import { listHistory } from '@/lib/survey/features/missions/history';
import { getRadar } from '@/lib/survey/views/radar';
import { correctDetection } from '@/lib/survey/features/detections/correct';
import { createPerson, describeOnOneDatabase } from '@/test-support/databases';
import { planSurvey, refusal, scan } from '@/test-support/survey';
import { reviewTargetOf } from '@/test-support/verdicts';
import { getZone } from './read';
import { withdrawScan } from './scans';
import { signOffZone } from './sign-off';
import { createZone, deleteZone, updateZone } from './write';

describeOnOneDatabase('zones', () => {
  let operator;
  beforeAll(async () => void (operator = await createPerson('operator')));
  const status = async (id) => (await getZone(operator, id)).status;
  const dismiss = (id) => reviewTargetOf(operator, id, { status: 'DISMISSED' });

  async function clearZone() {
    const survey = await planSurvey(operator);
    const zone = await survey.addZone();
    await scan(operator, zone, 1);
    await signOffZone(operator, zone, undefined);
    return { ...survey, zone };
  }

  test('a shape that crosses itself, or has its axes swapped, is refused with the cause', async () => {
    const { id, at, box } = await planSurvey(operator);
    const ring = [at(0, 0), at(1, 1), at(1, 0), at(0, 1), at(0, 0)].map(({ lat, lon }) => [
      lon,
      lat,
    ]);
    const crossing = await refusal(
      createZone(operator, id, { geometry: { type: 'Polygon', coordinates: [ring] } }),
    );
    expect(crossing).toMatchObject({ status: 422, message: expect.stringMatching(/cross/) });

    const coordinates = box(0, 0, 1, 1).coordinates.map((corners) =>
      corners.map(([x, y]) => [y, x]),
    );
    const swapped = await refusal(
      createZone(operator, id, { geometry: { type: 'Polygon', coordinates } }),
    );
    expect(swapped.message).toMatch(/look swapped/);
  });

  test('a zone is CLEAR only when fully scanned, with nothing open, and signed off', async () => {
    const { at, add, addZone } = await planSurvey(operator);
    const [found] = await add(at(0, 0));
    const zone = await addZone();
    expect(await status(zone)).toBe('THREAT');
    await scan(operator, zone, 0.1);
    await dismiss(found);
    expect((await refusal(signOffZone(operator, zone, {}))).status).toBe(409);

    for (let tenth = 1; tenth < 10; tenth++) await scan(operator, zone, 0.1);
    expect(await status(zone)).toBe('SCANNING');
    expect(await signOffZone(operator, zone, {})).toMatchObject({
      status: 'CLEAR',
      signedOffBy: operator.email,
    });
  });

  test('a scan logged twice cannot pass a zone as fully scanned', async () => {
    const zone = await (await planSurvey(operator)).addZone();
    await scan(operator, zone, 0.6);
    expect(await refusal(scan(operator, zone, 0.6))).toMatchObject({
      status: 422,
      message: expect.stringContaining('40%'),
    });
    expect((await refusal(scan(operator, zone, 0.1, -1))).message).toMatch(/later than the start/);
  });

  test("another mission's detection makes a zone a THREAT, and its sign-off does not come back", async () => {
    const { zone, origin, at } = await clearZone();
    const [found] = await (await planSurvey(operator, origin)).add(at(0.5, 0.5));
    expect(await status(zone)).toBe('THREAT');
    expect((await refusal(signOffZone(operator, zone, {}))).status).toBe(409);
    await dismiss(found);
    expect(await getZone(operator, zone)).toMatchObject({ status: 'SCANNING', signedOffBy: null });
  });

  test('moving a detection in, or reopening one inside, voids the sign-off', async () => {
    const { zone, at, add } = await clearZone();
    const [found] = await add(at(5, 5));
    await dismiss(found);
    expect(await status(zone)).toBe('CLEAR');

    await correctDetection(operator, found, { ...at(0, 0), note: 'Typo' });
    expect(await status(zone)).toBe('SCANNING');
    await signOffZone(operator, zone, {});
    await reviewTargetOf(operator, found, { status: 'UNREVIEWED', note: 'Second look' });
    await dismiss(found);
    expect(await status(zone)).toBe('SCANNING');
  });

  test('a detection on the edge is inside, and one in a hole is not', async () => {
    const { at, add, addZone, box } = await planSurvey(operator);
    const zone = await addZone({
      type: 'Polygon',
      coordinates: [box(-2, -2, 2, 2), box(-1, -1, 1, 1)].map(({ coordinates }) => coordinates[0]),
    });
    await add(at(0, 0));
    expect(await status(zone)).toBe('SCANNING');
    await add(at(2, 0));
    expect(await status(zone)).toBe('THREAT');
  });

  test('a new shape voids the sign-off, and added ground is not scanned; a new name does neither', async () => {
    const { id, zone, box, at, add } = await clearZone();
    expect(
      (await updateZone(operator, zone, { name: 'North', geometry: box(-1, -1, 1, 1) })).status,
    ).toBe('CLEAR');
    expect(await updateZone(operator, zone, { geometry: box(-1, -1, 0, 1) })).toMatchObject({
      status: 'SCANNING',
      scannedShare: 1,
    });

    await add(at(0.5, 0));
    const grown = await updateZone(operator, zone, { geometry: box(-1, -1, 3, 1) });
    expect(grown.status).toBe('THREAT');
    expect(grown.scannedShare).toBeCloseTo(0.25, 4);
    const { items } = await listHistory(operator, id, { zone });
    expect(items.filter(({ action }) => action === 'sign-off-voided')).toMatchObject([
      { details: { cause: 'shape' } },
    ]);
  });

  test('nobody signs for a version of the zone that they have not seen', async () => {
    const { addZone, box } = await planSurvey(operator);
    const zone = await addZone();
    await scan(operator, zone, 1);
    const { version } = await getZone(operator, zone);
    await updateZone(operator, zone, { geometry: box(0, 0, 1, 1) });
    expect((await refusal(signOffZone(operator, zone, { version }))).status).toBe(409);
  });

  test('a sign-off that races a new detection never survives it', async () => {
    const { at, add, addZone } = await planSurvey(operator);
    const zone = await addZone();
    await scan(operator, zone, 1);
    await Promise.allSettled([signOffZone(operator, zone, {}), add(at(0, 0))]);
    expect(await getZone(operator, zone)).toMatchObject({ status: 'THREAT', signedOffAt: null });
  });

  test('withdrawing a scan voids the sign-off, and only a zone without scans can be deleted', async () => {
    const { zone } = await clearZone();
    expect((await refusal(deleteZone(operator, zone, {}))).status).toBe(409);
    await withdrawScan(operator, zone, (await getZone(operator, zone)).scans[0].id, {});
    expect(await getZone(operator, zone)).toMatchObject({
      status: 'SCANNING',
      scannedShare: 0,
      lastScanAt: null,
    });
    await deleteZone(operator, zone, {});
    expect((await refusal(getZone(operator, zone))).status).toBe(404);
  });

  test('the radar has the open detections within 500 m, by true range and bearing', async () => {
    const { origin, away, add, addZone } = await planSurvey(operator);
    const zone = await addZone(circleShape(origin, 100));
    const [, , , dismissed] = await add(away(90, 499), away(225, 120), away(10, 501), away(0, 50));
    await dismiss(dismissed);
    const { blips } = await getRadar(operator, zone);
    expect(
      blips.map(({ rangeM, bearingDeg }) => [Math.round(rangeM), Math.round(bearingDeg)]).sort(),
    ).toEqual([
      [120, 225],
      [499, 90],
    ]);

    await add(...Array.from({ length: 1000 }, (_, index) => away(index, index / 2.5)));
    const crowded = await getRadar(operator, zone);
    expect(crowded.total).toBe(1002);
    expect(crowded.blips.length).toBeLessThan(400);
  });
});
