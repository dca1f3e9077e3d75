import { eq, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { detections } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';
import { isAnyOf, recordSet } from '@/lib/survey/bulk';
import { changeMission, differences, record, type Change } from '@/lib/survey/change';
import { formatId } from '@/lib/records/ids';
import { outsideMission } from '@/lib/records/mission-area';
import {
  requireDetection,
  requireMission,
  requireTarget,
  type DetectionRow,
} from '@/lib/survey/permissions';
import { detectionChange, type Detection } from '@/lib/records/schemas/detection';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { fuseLater, fuseNow } from '@/lib/survey/targets/fuse-again';
import { placeDetections, unplaceDetection } from '@/lib/survey/zones/membership';
import { toDetection } from './read';
import { reportedPart } from './reported';
import { applyReview, requireCurrent } from './review';
import { tally, voidZonesHolding } from './tally';

/** What a detection's target depends on. */
const TARGET_FIELDS = ['lat', 'lon', 'positionErrorM', 'confidence', 'sensor', 'category'];

async function move(
  change: Change,
  row: DetectionRow,
  wanted: Partial<ReportedDetection>,
): Promise<void> {
  const position = { lat: wanted.lat ?? row.lat, lon: wanted.lon ?? row.lon };
  const mission = await requireMission(
    change.actor,
    formatId('mission', row.missionId),
    'change',
    change.tx,
  );
  const reason = outsideMission(mission)(position);
  if (reason) throw new AppError('invalid', { fields: [{ path: '', reason }] });

  // Both the zones that it leaves and those that it enters were signed on a wrong picture.
  const chosen = eq(detections.id, row.id);
  await voidZonesHolding(change, chosen);
  await tally(change.tx, chosen, 'take');
  await unplaceDetection(change.tx, row.id);
  await placeDetections(change.tx, [{ id: row.id, ...position }]);
  await tally(change.tx, chosen, 'add');
  await voidZonesHolding(change, chosen);
}

function isMoved(row: DetectionRow, { lat = row.lat, lon = row.lon }: Partial<Position>): boolean {
  return lat !== row.lat || lon !== row.lon;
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

export interface Correction {
  row: DetectionRow;
  wanted: Partial<ReportedDetection>;
}

/** Every change to what a stored detection says is made here. It keeps the first values, and history. */
export async function correct(
  change: Change,
  corrections: Correction[],
  { note, file }: { note?: string | null; file?: FileCause },
): Promise<void> {
  const altered = corrections
    .map(({ row, wanted }) => ({ row, wanted, details: differences(toDetection(row), wanted) }))
    .filter(({ details }) => Object.keys(details).length > 0);
  if (altered.length === 0) return;
  for (const { row, wanted, details } of altered)
    if (details.lat || details.lon) await move(change, row, wanted);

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
        notes = v.notes, position_error_m = v."positionErrorM", attributes = v.attributes,
        as_reported = v.first, version = version + 1, file_changes = file_changes + ${file ? 1 : 0}
    from ${recordSet(values)} as v(
      id bigint, lat float8, lon float8, ref text, category text, "ordnanceModel" text, confidence float8,
      sensor text, "depthM" float8, "detectedAt" text, notes text, "positionErrorM" float8,
      attributes json, first json)
    where d.id = v.id`);
  const affecting = altered.filter(({ details }) => TARGET_FIELDS.some((field) => details[field]));
  const ids = affecting.map(({ row }) => row.id);
  if (ids.length > 0) await fuseLater(change, isAnyOf(detections.id, ids));
  await record(
    change,
    altered.map(({ row, wanted, details }) => ({
      missionId: row.missionId,
      detectionId: row.id,
      action: 'detection-corrected',
      note,
      details: { ...details, ...file, ...hazardMove(row, wanted) },
    })),
  );
}

/** A target lies where its detections put it, so moving any of them moves the hazard. */
async function refuseIfConfirmed({ actor, tx }: Change, row: DetectionRow): Promise<void> {
  const { status } = await requireTarget(actor, formatId('target', row.targetId), 'change', tx);
  if (status === 'CONFIRMED')
    throw new AppError('invalid', {
      fields: [{ path: 'note', reason: phrase('records.moveNote') }],
    });
}

/** Reviews a detection, corrects its position and fields, or both. */
export async function updateDetection(
  actor: Actor,
  id: string,
  input: unknown,
): Promise<Detection> {
  const detection = await requireDetection(actor, id, 'change');
  const { status, note, version, ...wanted } = parseInput(detectionChange, input);
  if (!status && Object.keys(wanted).length === 0)
    throw new AppError('invalid', { key: 'records.nothingToChange' });
  for (const field of ['ref', 'sensor', 'ordnanceModel', 'notes'] as const)
    if (wanted[field] === '') wanted[field] = null;

  return changeMission(actor, detection, async (change) => {
    const row = await requireDetection(actor, id, 'change', change.tx);
    await requireCurrent(change, row, { status, version });
    if (!note && isMoved(row, wanted)) await refuseIfConfirmed(change, row);
    await correct(change, [{ row, wanted }], { note });
    await fuseNow(change);
    const corrected = await requireDetection(actor, id, 'change', change.tx);
    if (!status) return toDetection(corrected);
    await applyReview(change, [corrected], status, note);
    return toDetection(await requireDetection(actor, id, 'change', change.tx));
  });
}
