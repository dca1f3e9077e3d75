import { describe, expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import {
  expectPositions,
  first,
  read,
  refusal,
  second,
  workbookOf,
  zipOf,
} from '@/test-support/survey-files';

describe('a workbook', () => {
  const table = ({ lat, lon }) => [
    ['lat', 'lon'],
    [lat, lon],
  ];
  const cover = [
    ['Survey report'],
    ['Client', 'Village council'],
    ['Coordinates', '49.31, 37.11'],
    ['Flights', 4],
  ];
  const budget = [
    ['Item', 'Hours', 'Cost'],
    ['Flying', 4, 120],
  ];

  test('has every sheet read, and its cover sheet listed as ignored', async () => {
    const { detections, ignored } = await read(
      workbookOf({ Cover: cover, North: table(first), Blank: [], South: table(second) }),
    );
    expect(detections.map(({ attributes }) => attributes.sheet)).toEqual(['North', 'South']);
    expect(ignored).toMatchObject([{ kind: 'sheet', at: 'Cover' }]);
  });

  test('is asked about when a table in it has no coordinates', async () => {
    const book = workbookOf({ North: table(first), Costs: budget });
    expect(await refusal(book, { skipBad: 'true' })).toMatchObject({
      code: 'columns-needed',
      columns: budget[0],
    });
    const { detections, ignored } = await read(book, { layers: '{"Costs": {"ignore": true}}' });
    expect([detections.length, ignored[0].at]).toEqual([1, 'Costs']);
  });

  test('has a chosen system applied only to the sheet that needs one', async () => {
    const book = workbookOf({
      Degrees: table(first),
      Grid: [
        ['X', 'Y'],
        [362502.05, 5463857.11],
      ],
    });
    expectPositions((await read(book, { crs: 'EPSG:32637' })).detections, [first, second]);
  });

  test('keeps the day of a date, and reads percentages and angles by their format', async () => {
    const styles = `<numFmts><numFmt numFmtId="164" formatCode="[h]°mm'ss.000"/><numFmt numFmtId="165" formatCode="0.0 &quot;days&quot;"/></numFmts>
      <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="9"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>`;
    const styled = (style, value) => ({ xml: `<c s="${style}"><v>${value}</v></c>` });
    const rows = [
      ['date', 'confidence', 'lat', 'age', 'lon'],
      [styled(1, 44653.99), styled(2, 0.81), styled(3, first.lat / 24), styled(4, 2), first.lon],
    ];
    const { detections } = await read(
      workbookOf({ rows }, { styles, properties: '<workbookPr date1904="1"/>' }),
    );
    expectPositions(detections, [first]);
    expect(detections[0]).toMatchObject({
      detectedAt: '2026-04-03T23:45:36',
      confidence: 0.81,
      attributes: { age: 2 },
    });
  });

  test('is refused where a sheet is cut short, or does not match its checksum', async () => {
    const parts = unzipSync(workbookOf({ North: table(first), South: table(second) }));
    const cut = zipOf({ ...parts, 'xl/1.xml': parts['xl/1.xml'].subarray(0, -20) });
    const changed = zipOf(parts, { level: 0 }).toString('latin1').replace('49.31', '49.32');
    for (const bytes of [cut, Buffer.from(changed, 'latin1')])
      expect((await refusal(bytes)).message).toContain('damaged');
  });

  test('has a bad row, not an empty one, where a formula was never calculated', async () => {
    const formula = { xml: '<c><f>A9</f></c>' };
    expect(
      (await refusal(workbookOf({ rows: [...table(first), [formula, formula]] }))).skipped,
    ).toHaveLength(1);
  });
});
