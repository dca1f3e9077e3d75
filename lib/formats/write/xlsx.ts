import { geoJSONToWkt } from 'betterknown';
import { rewound, type Shape } from '@/lib/geo/shape';
import type { Values } from '@/lib/formats/storable';
import {
  asScalars,
  attributeColumns,
  detectionColumns,
  flatDetection,
  flatZone,
  zoneColumns,
  zoneTermColumns,
  type Export,
} from './flatten';
import { CELL_LENGTH, writeWorkbook, type Cells, type Worksheet } from './workbook';

const WIDTHS: Record<string, number> = { mgrs: 22, notes: 40, detectedAt: 22, name: 24 };

function sheet(
  name: string,
  names: string[],
  flats: AsyncIterable<Values[]> | Values[][],
): Worksheet {
  const known = new Set(names);
  async function* batches(): AsyncGenerator<Cells[]> {
    for await (const batch of flats) {
      const records = batch.map((flat) => asScalars(flat, { typed: true, columns: known }));
      yield records.map((record) => names.map((column) => record.get(column)));
    }
  }
  const columns = names.map((heading) => ({ heading, width: Number(WIDTHS[heading]) || 14 }));
  return { name, columns, batches: batches() };
}

/** An outline that is too long for one cell runs on in further columns. */
function outlineCells(shape: Shape): Values {
  const wkt = geoJSONToWkt(rewound(shape));
  // Cut after commas, so that no piece starts or ends with a space.
  const pieces = wkt.match(new RegExp(`.{1,${CELL_LENGTH}}(?:,|$)`, 'g')) ?? [];
  return Object.fromEntries(
    pieces.map((piece, index) => [`wkt${index > 0 ? index + 1 : ''}`, piece]),
  );
}

export async function* writeXlsx({ detections, zones, of }: Export): AsyncGenerator<Uint8Array> {
  async function* flatDetections(): AsyncGenerator<Values[]> {
    for await (const batch of detections) yield batch.map(flatDetection);
  }
  const sheets = [
    sheet(
      of === 'targets' ? 'Targets' : 'Detections',
      [...detectionColumns, ...(await attributeColumns(detections)), 'exact'],
      flatDetections(),
    ),
  ];
  if (zones.length > 0) {
    const flats = zones.map((zone) => ({ ...flatZone(zone), ...outlineCells(zone.geometry) }));
    const terms = zoneTermColumns.filter((name) => flats.some((flat) => name in flat));
    const outlines = new Set(flats.flatMap(Object.keys).filter((name) => /^wkt\d*$/.test(name)));
    const names = [
      ...zoneColumns,
      ...terms,
      ...(await attributeColumns([zones])),
      'exact',
      ...outlines,
    ];
    sheets.push(sheet('Zones', names, [flats]));
  }
  yield* writeWorkbook(sheets);
}
