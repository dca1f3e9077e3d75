import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { rows, type Transaction } from '@/lib/db';
import { layerMarks } from '@/lib/db/schema/layers';
import { photos } from '@/lib/db/schema/photos';
import { detections, zoneDetections } from '@/lib/db/schema/survey';
import { formatId } from '@/lib/records/ids';
import type { Detection } from '@/lib/records/schemas/detection';
import { fieldNames, openStatuses } from '@/lib/records/vocabulary';
import { isAnyOf } from './bulk';
import { recordHistory } from './history';
import type { DetectionRow } from './permissions';
import { erasePhotos } from './photos';
import type { Change, CountedDetection, StatusChange } from './touched';

const listed = sql.raw(openStatuses.map((status) => `'${status}'`).join(', '));

/** `isOpen` as an SQL condition on a status column. */
export function hasOpenStatus(column: SQLWrapper = sql`status`): SQL {
  return sql`${column} in (${listed})`;
}

/** How many times people have reviewed or corrected a detection. Values taken from files do not count. */
export const personEdits = sql<number>`(${detections.version} - 1 - ${detections.fileChanges})`;

/** No undo or withdrawal takes away a detection that meets this condition. */
export const workedOn = sql<boolean>`(${personEdits} > 0)`;

const reportedFields = ['lat', 'lon', ...fieldNames, 'positionErrorM', 'attributes'] as const;

type ReportedField = (typeof reportedFields)[number];

/** The fields that a sensor, file or operator gives, without our own bookkeeping or anything else. */
export function reportedPart<Whole extends { [Field in ReportedField]?: unknown }>(
  whole: Whole,
): Pick<Whole, ReportedField> {
  const part = {} as Pick<Whole, ReportedField>;
  for (const field of reportedFields) part[field] = whole[field];
  return part;
}

export function toDetection(row: DetectionRow): Detection {
  return {
    id: formatId('detection', row.id),
    missionId: formatId('mission', row.missionId),
    flightId: row.flightId === null ? null : formatId('flight', row.flightId),
    targetId: formatId('target', row.targetId),
    status: row.status,
    ...reportedPart(row),
    mayBeSeveral: row.mayBeSeveral ?? false,
    standing: row.standing,
    attributes: row.attributes ?? {},
    version: row.version,
    createdAt: row.createdAt.toISOString(),
    createdBy: row.createdBy,
  };
}

export const nextDetectionVersion = sql`${detections.version} + 1`;

/** Call it before detections are moved, erased or given another status. */
export async function touchDetections({ tx, touched }: Change, which: SQL): Promise<void> {
  for (const { id, ...counted } of await countedDetections(tx, which))
    if (!touched.countedBefore.has(id)) touched.countedBefore.set(id, counted);
}

export function countedDetections(
  tx: Transaction,
  which: SQL,
): Promise<(CountedDetection & { id: number })[]> {
  return rows(
    tx,
    sql`select id, status,
      array(select zone_id from zone_detections where detection_id = detections.id) as "zoneIds"
      from detections where ${which}`,
  );
}

/** Notes that what these detections say of their targets is changing. */
export async function touchEvidence({ tx, touched }: Change, which: SQL): Promise<void> {
  const found = await tx.select({ id: detections.targetId }).from(detections).where(which);
  for (const { id } of found) touched.targetsToRegroup.add(id);
}

export async function setStatus(
  change: Change,
  statusChange: StatusChange,
  note?: string | null,
): Promise<void> {
  const { rows: changed, status, cause } = statusChange;
  if (changed.length === 0) return;
  const chosen = isAnyOf(
    detections.id,
    changed.map(({ id }) => id),
  );
  await touchDetections(change, chosen);
  await change.tx.update(detections).set({ status, version: nextDetectionVersion }).where(chosen);
  change.touched.statusChanges.push(statusChange);

  const why = { verdict: {}, 'take-back': { takenBack: true }, finding: { byFinding: true } }[
    cause
  ];
  await recordHistory(
    change,
    changed.map((row) => ({
      detectionId: row.id,
      targetId: row.targetId,
      action: 'detection-reviewed',
      note,
      details: { status: [row.status, status], ...why },
    })),
  );
}

/** Gives stored detections of one mission a flight, or with null leaves them without one. */
export async function setFlight(
  change: Change,
  ids: number[],
  flightId: number | null,
): Promise<void> {
  if (ids.length === 0) return;
  const chosen = isAnyOf(detections.id, ids);
  await change.tx.update(detections).set({ flightId }).where(chosen);
  await touchEvidence(change, chosen);
}

/** Only undoing an import, withdrawing a flight and removing the example survey ever delete a detection. */
export async function eraseDetections(change: Change, which: SQL): Promise<void> {
  const { tx } = change;
  const chosen = sql`(select id from ${detections} where ${which})`;
  await touchEvidence(change, which);
  await touchDetections(change, which);
  await tx.delete(zoneDetections).where(sql`${zoneDetections.detectionId} in ${chosen}`);
  await tx.delete(layerMarks).where(sql`${layerMarks.detectionId} in ${chosen}`);
  await erasePhotos(tx, sql`${photos.detectionId} in ${chosen}`);
  await tx.delete(detections).where(which);
}
