import { asc, eq, sql } from 'drizzle-orm';
import { accuracyOf } from '@/lib/analysis/fusion/estimate';
import { rankOf, sensorNamed, standingOf } from '@/lib/analysis/fusion/target';
import { wordedReason } from '@/lib/analysis/priority';
import type { Database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { detections } from '@/lib/db/schema/survey';
import { formatId } from '@/lib/records/ids';
import type { Target, TargetDetection } from '@/lib/records/schemas/target';
import { isAnyOf } from '@/lib/survey/bulk';
import type { TargetRow } from '@/lib/survey/permissions';

async function detectionsOf(db: Database, ids: number[]): Promise<Map<number, TargetDetection[]>> {
  const { id, targetId, flightId, ref, lat, lon, status, category, ordnanceModel } = detections;
  const { confidence, depthM, notes, version, sensor, positionErrorM, standing } = detections;
  const found = await db
    .select({
      shown: { ref, lat, lon, status, category, ordnanceModel, confidence, depthM, notes, version },
      own: { id, targetId, flightId, sensor, positionErrorM, standing },
      photoIds: sql<
        number[]
      >`array(select id from photos where detection_id = detections.id order by id)`,
      flight: { sensor: flights.sensor, accuracyM: flights.accuracyM },
    })
    .from(detections)
    .leftJoin(flights, eq(flights.id, flightId))
    .where(isAnyOf(targetId, ids))
    .orderBy(asc(id));

  const byTarget = new Map(ids.map((each): [number, TargetDetection[]] => [each, []]));
  for (const { shown, own, flight, photoIds } of found) {
    byTarget.get(own.targetId)?.push({
      id: formatId('detection', own.id),
      ...shown,
      standing: own.standing,
      flightId: own.flightId === null ? null : formatId('flight', own.flightId),
      sensor: flight?.sensor ?? sensorNamed(own.sensor),
      photoIds: photoIds.map((each) => formatId('photo', each)),
      accuracyM: accuracyOf(flight?.accuracyM ?? null, own.positionErrorM),
    });
  }
  return byTarget;
}

/** Rows as the API gives them. Read both in one snapshot or change, or a target may have lost a detection. */
export async function describeTargets(db: Database, rows: TargetRow[]): Promise<Target[]> {
  const byTarget = await detectionsOf(
    db,
    rows.map(({ id }) => id),
  );
  return rows.map((row) => {
    const own = byTarget.get(row.id) ?? [];
    return {
      id: formatId('target', row.id),
      missionId: formatId('mission', row.missionId),
      lat: row.lat,
      lon: row.lon,
      searchRadiusM: row.searchRadiusM,
      status: row.status,
      priority: row.priority,
      reasons: rankOf(own, row.sweptBy).reasons.map(wordedReason),
      sensors: row.sensors,
      mayBeSeveral: row.mayBeSeveral,
      workedOn: row.workedOn,
      standing: standingOf(own),
      canTakeBack: row.beforeVerdict !== null,
      version: row.version,
      detections: own,
    };
  });
}
