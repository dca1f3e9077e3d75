import { eq, sql } from 'drizzle-orm';
import { detections } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';
import { formatId } from '@/lib/records/ids';
import { measureNames } from '@/lib/records/measures';
import { outsideMission } from '@/lib/records/mission-area';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { isAnyOf, recordSet } from './bulk';
import { reportedPart, toDetection, touchDetections, touchEvidence } from './detections';
import { differences, recordHistory } from './history';
import { requireMission, type DetectionRow } from './permissions';
import type { Change } from './touched';

/** What decides a detection's target, or a verdict on it. */
const TARGET_FIELDS = ['lat', 'lon', 'positionErrorM', 'confidence', 'sensor', 'category'];

export function isMoved(
  row: DetectionRow,
  { lat = row.lat, lon = row.lon }: Partial<Position>,
): boolean {
  return lat !== row.lat || lon !== row.lon;
}

async function noteMove(
  change: Change,
  row: DetectionRow,
  { lat = row.lat, lon = row.lon }: Partial<Position>,
): Promise<void> {
  const missionId = formatId('mission', row.missionId);
  const mission = await requireMission(change.actor, missionId, 'change', change.tx);
  const reason = outsideMission(mission)({ lat, lon });
  if (reason) throw new AppError('invalid', { fields: [{ path: '', reason }] });
  await touchDetections(change, eq(detections.id, row.id));
  change.touched.movedDetections.set(row.id, { lat, lon });
}

/** The history marks how far a confirmed hazard was moved. */
function hazardMove(
  row: DetectionRow,
  wanted: Partial<ReportedDetection>,
): { hazardMovedM?: number } {
  const { lat = row.lat, lon = row.lon } = wanted;
  if (row.status !== 'CONFIRMED' || !isMoved(row, wanted)) return {};
  return { hazardMovedM: Math.round(distanceM(row, { lat, lon }) * 100) / 100 };
}

/** Why a correction was no person's own: a corrected file was imported, or a file was undone. */
export interface FileCause {
  cause: 'file' | 'undo';
  filename: string;
}

interface Correction {
  row: DetectionRow;
  wanted: Partial<ReportedDetection>;
}

/** Every change to what a stored detection says is made here. It keeps the first values, and history. */
export async function correctDetections(
  change: Change,
  corrections: Correction[],
  { note, file }: { note?: string | null; file?: FileCause },
): Promise<void> {
  const altered = corrections
    .map(({ row, wanted }) => ({ row, wanted, details: differences(toDetection(row), wanted) }))
    .filter(({ details }) => Object.keys(details).length > 0);
  if (altered.length === 0) return;
  for (const { row, wanted } of altered)
    if (isMoved(row, wanted)) await noteMove(change, row, wanted);

  const values = altered.map(({ row, details }) => ({
    id: row.id,
    ...reportedPart(row),
    ...Object.fromEntries(Object.entries(details).map(([field, [, after]]) => [field, after])),
    first: row.asReported ?? reportedPart(row),
  }));
  await change.tx.execute(sql`
    update detections d
    set lat = v.lat, lon = v.lon, ref = v.ref, category = v.category, ordnance_model = v."ordnanceModel",
        confidence = v.confidence, sensor = v.sensor, depth_m = v."depthM", detected_at = v."detectedAt",
        amplitude_nt = v."amplitudeNt", moment_am2 = v."momentAm2",
        notes = v.notes, position_error_m = v."positionErrorM", attributes = v.attributes,
        as_reported = v.first, version = version + 1, file_changes = file_changes + ${file ? 1 : 0}
    from ${recordSet(values)} as v(
      id bigint, lat float8, lon float8, ref text, category text, "ordnanceModel" text, confidence float8,
      sensor text, "depthM" float8, "detectedAt" text, notes text, "positionErrorM" float8,
      "amplitudeNt" float8, "momentAm2" float8, attributes json, first json)
    where d.id = v.id`);
  for (const { row, details } of altered)
    if (measureNames.some((name) => details[name])) change.touched.remeasuredDetections.add(row.id);
  const affecting = altered.filter(({ details }) => TARGET_FIELDS.some((field) => details[field]));
  const ids = affecting.map(({ row }) => row.id);
  if (ids.length > 0) await touchEvidence(change, isAnyOf(detections.id, ids));
  await recordHistory(
    change,
    altered.map(({ row, wanted, details }) => ({
      detectionId: row.id,
      action: 'detection-corrected',
      note,
      details: { ...details, ...file, ...hazardMove(row, wanted) },
    })),
  );
}
