import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { distanceM } from '@/lib/geo/geodesic';
import { listedSystems } from '@/lib/geo/reference-systems';
import { systemByCode } from '@/lib/geo/reproject';
import { areaM2 } from '@/lib/geo/shape';
import { exportOf } from '@/test-support/exports';
import {
  expectPositions,
  first,
  fixture,
  hasGdal,
  read,
  refusal,
  second,
  zipOf,
} from '@/test-support/survey-files';
import { exportFormats } from '@/lib/records/file-vocabulary';

(hasGdal ? describe : describe.skip)('with GDAL', () => {
  const detections = [
    { ...first, ref: 'T-1', notes: 'Біля <лісу> & "поля"', detectedAt: '2026-04-03' },
    { ...second, ref: 'T-2', attributes: { nT: 41.75 } },
  ];
  let zones;
  let folder;
  let outputs = 0;
  const run = (program, args, input = '') =>
    execFileSync(program, args, { cwd: folder, input, encoding: 'utf8', stdio: 'pipe' });

  beforeAll(async () => {
    ({ zones } = await read(fixture('zone-two-parts-one-hole.kml')));
    folder = mkdtempSync(join(tmpdir(), 'survey-files-'));
    const features = detections.map(({ lat, lon, ref, notes }) => ({
      type: 'Feature',
      properties: { name: ref, notes },
      geometry: { type: 'Point', coordinates: [lon, lat] },
    }));
    writeFileSync(
      join(folder, 'points.json'),
      JSON.stringify({ type: 'FeatureCollection', features }),
    );
    writeFileSync(join(folder, 'zone.json'), JSON.stringify(zones[0].geometry));
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  function converted(source, name, options) {
    const output = join(folder, String(++outputs));
    mkdirSync(output);
    run('ogr2ogr', [join(output, name), source, ...options.split(' ').filter(Boolean)]);
    if (!name.endsWith('.shp')) return readFileSync(join(output, name));
    const parts = readdirSync(output).filter((part) => statSync(join(output, part)).isFile());
    return zipOf(Object.fromEntries(parts.map((part) => [part, readFileSync(join(output, part))])));
  }

  test.each(exportFormats)('ogrinfo opens our %s, and finds every record', async (format) => {
    writeFileSync(join(folder, `export.${format}`), await exportOf(format, { detections, zones }));
    const listing = run('ogrinfo', ['-ro', '-al', `export.${format}`]);
    for (const words of ['T-1', 'T-2', '49.310412', '37.108243', '41.75', detections[0].notes]) {
      expect(listing).toContain(words);
    }
    expect(listing.includes('Field 7')).toBe(format !== 'csv');
  });

  test.each([
    ['a.csv', '-lco GEOMETRY=AS_XY -lco SEPARATOR=SEMICOLON'],
    ['a.csv', '-lco GEOMETRY=AS_WKT -dim XYZ'],
    ['a.xlsx', '-dialect sqlite -sql @query.sql'],
    ['a.kml', '-f KML'],
    ['a.kmz', '-f LIBKML'],
    ['a.gpx', '-dsco GPX_USE_EXTENSIONS=YES'],
    ['a.geojsons', ''],
    ['a.geojson', '-t_srs EPSG:3857'],
    ['a.shp', '-lco ENCODING=CP1251 -dim XYZM'],
    ['a.shp', '-lco ENCODING=UTF-8 -nlt MULTIPOINT -t_srs EPSG:32636'],
    ['a.shp', '-lco ENCODING=UTF-8 -t_srs EPSG:3857'],
    ['a.shp', '-lco ENCODING=UTF-8 -t_srs EPSG:3034'],
    ['a.shp', '-lco ENCODING=UTF-8 -t_srs EPSG:5561'],
    ['a.shp', '-lco ENCODING=UTF-8 -t_srs EPSG:6386'],
  ])('we read the points that ogr2ogr writes to %s with "%s"', async (name, options) => {
    writeFileSync(
      join(folder, 'query.sql'),
      'select name, notes, st_y(geometry) lat, st_x(geometry) lon from points',
    );
    const file = await read(converted('points.json', name, options));
    expectPositions(file.detections, [first, second]);
    expect(file.detections[0]).toMatchObject({ ref: 'T-1', notes: detections[0].notes });
  });

  test.each([
    ['a.shp', '-t_srs EPSG:5565 -dim XYZ'],
    ['a.csv', '-lco GEOMETRY=AS_WKT'],
    ['a.kml', ''],
  ])('we read the zone that ogr2ogr writes to %s with "%s"', async (name, options) => {
    const [zone] = (await read(converted('zone.json', name, options))).zones;
    expect(areaM2(zone.geometry)).toBeCloseTo(areaM2(zones[0].geometry), 0);
  });

  test.each(['EPSG:23037', 'EPSG:4230', 'EPSG:20007', 'EPSG:4179', 'EPSG:32237'])(
    'a Shapefile in %s, on a datum that we cannot shift, is refused',
    async (crs) => {
      expect((await refusal(converted('points.json', 'a.shp', `-t_srs ${crs}`))).code).toBe(
        'crs-needed',
      );
    },
  );

  test('every Ukrainian grid that we list agrees with PROJ', () => {
    const grids = listedSystems.filter(({ definition }) => definition.includes('tmerc'));
    const misplaced = grids.filter(({ code, datum, definition }) => {
      const place = {
        lat: 48.5,
        lon: Math.min(39.5, Math.max(22.5, Number(/lon_0=([\d.]+)/.exec(definition)[1]))),
      };
      const [x, y] = run(
        'gdaltransform',
        ['-s_srs', 'EPSG:4326', '-t_srs', code],
        `${place.lon} ${place.lat}`,
      )
        .split(' ')
        .map(Number);
      return !(
        distanceM(systemByCode(code).toPosition(x, y), place) < (datum === 'UCS-2000' ? 0.05 : 5)
      );
    });
    expect(misplaced).toEqual([]);
  });
});
