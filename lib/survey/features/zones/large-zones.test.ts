import { expect, test } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { database, rows } from '@/lib/db';
import { overlapAreaM2 } from '@/lib/geo/clip';
import { areaM2, containsPosition, shapeFromCorners, shapeFromParts } from '@/lib/geo/shape';
import { shapeFault } from '@/lib/geo/shape-fault';
import { idNumber } from '@/lib/records/ids';
import { importFile } from '@/lib/survey/features/imports/import-file';
import { createPerson, describeOnDatabase, describeOnOneDatabase } from '@/test-support/databases';
import { turnsDuring } from '@/test-support/event-loop';
import { planSurvey, scan } from '@/test-support/survey';
import { getZone } from './read';
import { updateZone } from './write';

function star(corners, inner, outer, at = (x, y) => ({ lat: 50 + y / 1000, lon: 30 + x / 1000 })) {
  return shapeFromCorners(
    Array.from({ length: corners }, (_, index) => {
      const [angle, reach] = [(2 * Math.PI * index) / corners, index % 2 ? inner : outer];
      return at(reach * Math.cos(angle), reach * Math.sin(angle));
    }),
  );
}
const withHole = (outer, hole) => shapeFromParts([[...outer.coordinates, ...hole.coordinates]]);

test('other requests are answered while a spiky outline is checked', async () => {
  const { result, turns } = await turnsDuring(() => shapeFault(star(5000, 0.1, 10)));
  expect(result).toBeNull();
  expect(turns).toBeGreaterThan(0);
});

test('other requests are answered while large outlines are laid over each other', async () => {
  const [large, small] = [star(400, 10, 10), star(400, 5, 5)];
  const { result, turns } = await turnsDuring(() => overlapAreaM2(large, small));
  expect(result / areaM2(small)).toBeCloseTo(1, 6);
  expect(turns).toBeGreaterThan(0);
  expect(await shapeFault(withHole(large, small))).toBeNull();
  expect(await shapeFault(withHole(small, large))).toBe('hole-outside');
});

describeOnDatabase('postgres', 'a large zone with scans', () => {
  test('keeps its scanned area when it is widened', async () => {
    const operator = await createPerson('operator');
    const { at, addZone } = await planSurvey(operator);
    const zone = await addZone(star(300, 5, 5, at));
    await scan(operator, zone, 1);
    await updateZone(operator, zone, { geometry: star(300, 10, 10, at) });
    expect((await getZone(operator, zone)).scannedShare).toBeCloseTo(0.25, 4);
  });
});

describeOnOneDatabase('thin diagonal zones over many detections', () => {
  test('hold exactly the detections inside them, whichever came first', async () => {
    const operator = await createPerson('operator');
    const { id, at } = await planSurvey(operator);
    const send = (filename, body) =>
      importFile(
        operator,
        id,
        { filename },
        new Request('http://localhost', { method: 'POST', body }),
      );
    const strips = Array.from({ length: 24 }, (_, index) => {
      const x = index / 4 - 10;
      return shapeFromCorners([at(x, -10), at(x + 0.2, -10), at(x + 15.2, 10), at(x + 15, 10)]);
    });
    const sendZones = (shapes) => {
      const features = shapes.map((geometry) => ({ type: 'Feature', properties: {}, geometry }));
      return send('strips.geojson', JSON.stringify({ type: 'FeatureCollection', features }));
    };
    const points = Array.from({ length: 12_000 }, (_, index) =>
      at(((index * 0.754877666) % 1) * 20 - 10, ((index * 0.569840291) % 1) * 20 - 10),
    );

    await sendZones(strips.slice(0, 21));
    await send(
      'points.csv',
      ['lat,lon', ...points.map(({ lat, lon }) => `${lat},${lon}`)].join('\n'),
    );
    await sendZones(strips.slice(21));

    const stored = await rows(
      await database(),
      sql`select open_count as open, (select count(*) from zone_detections where zone_id = id) as links
          from zones where mission_id = ${idNumber('mission', id)} order by id`,
    );
    const counts = strips.map(
      (strip) => points.filter((point) => containsPosition(strip, point)).length,
    );
    expect(Math.min(...counts)).toBeGreaterThan(50);
    expect(stored).toEqual(counts.map((count) => ({ open: count, links: count })));
  });
});
