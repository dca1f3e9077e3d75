import type { BoxFile } from '@/lib/formats/boxes/read-boxes';
import type { SurveyFile } from '@/lib/formats/read-survey-file';
import { excerpt } from '@/lib/formats/storable';
import { boxAround } from '@/lib/geo/position';
import { partsOf, type Shape } from '@/lib/geo/shape';
import type { MapView } from '@/lib/records/schemas/detection';
import type { ImportAnswer } from '@/lib/records/schemas/import';
import type { ReportedDetection } from '@/lib/records/vocabulary';

// These keep an answer well under a serverless host's limit.
const MAX_POINTS = 5000;
const MAX_CORNERS = 30_000;
const CELLS_ACROSS = 5;

function cellsOf(detections: ReportedDetection[]): MapView['cells'] {
  const { south, west, north, east } = boxAround(detections);
  const step = (Math.max(north - south, east - west) || 1) / (CELLS_ACROSS - 1e-9);
  const cells = new Map<number, MapView['cells'][number]>();
  for (const { lat, lon } of detections) {
    const key = Math.floor((lat - south) / step) * CELLS_ACROSS + Math.floor((lon - west) / step);
    const cell = cells.get(key) ?? { lat, lon, count: 0, unreviewed: 0, confirmed: 0 };
    cell.unreviewed = ++cell.count;
    cell.lat += (lat - cell.lat) / cell.count;
    cell.lon += (lon - cell.lon) / cell.count;
    cells.set(key, cell);
  }
  return [...cells.values()];
}

/** What the map shows before an import is confirmed. Every detection is a point or counted in a cell. */
export function previewOf({
  detections,
  zones,
  outlines,
}: SurveyFile & Partial<BoxFile>): ImportAnswer['preview'] {
  const few = detections.length <= MAX_POINTS;
  const points = (few ? detections : []).map(({ lat, lon, ref }, index) => ({
    id: ref ? excerpt(ref) : `#${index + 1}`,
    lat,
    lon,
    status: 'UNREVIEWED' as const,
    version: 1,
  }));
  const shapes: Shape[] = [];
  let corners = 0;
  for (const { geometry } of zones) {
    corners += partsOf(geometry).flat(2).length;
    if (corners > MAX_CORNERS) break;
    shapes.push(geometry);
  }
  return {
    map: { total: detections.length, points, cells: few ? [] : cellsOf(detections) },
    zones: shapes,
    boxes: outlines?.slice(0, MAX_POINTS),
    zonesNotDrawn: zones.length - shapes.length,
  };
}
