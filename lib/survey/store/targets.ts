import { asc, eq, sql, type SQL } from 'drizzle-orm';
import { accuracyOf } from '@/lib/analysis/fusion/estimate';
import { rankOf, sensorNamed, standingOf } from '@/lib/analysis/fusion/target';
import { wordedReason } from '@/lib/analysis/priority';
import type { Database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { layerMarks } from '@/lib/db/schema/layers';
import { detections } from '@/lib/db/schema/survey';
import { mergedTargets, targets } from '@/lib/db/schema/targets';
import { formatId } from '@/lib/records/ids';
import type { StatusCounts } from '@/lib/records/schemas/mission';
import type { Target, TargetDetection } from '@/lib/records/schemas/target';
import { detectionStatuses } from '@/lib/records/vocabulary';
import { isAnyOf, numberArray } from './bulk';
import { markAccuracyM } from './marks';
import type { TargetRow } from './permissions';

/** An array of these ids and of every id that leads to one of them. */
export function withMergedIds(ids: number[]): SQL {
  const own = numberArray(ids);
  return sql`(array(select id from merged_targets where target_id = any(${own})) || ${own})`;
}

/** The target that each id leads to now. An id that leads nowhere is left out. */
export async function presentTargets(db: Database, ids: number[]): Promise<Map<number, TargetRow>> {
  const merged = await db.select().from(mergedTargets).where(isAnyOf(mergedTargets.id, ids));
  const leadsTo = new Map(merged.map(({ id, targetId }) => [id, targetId]));
  const presentIds = ids.map((id) => leadsTo.get(id) ?? id);
  const found = await db.select().from(targets).where(isAnyOf(targets.id, presentIds));
  const byId = new Map(found.map((row) => [row.id, row]));
  return new Map(
    ids.flatMap((id) => {
      const row = byId.get(leadsTo.get(id) ?? id);
      return row ? [[id, row] as const] : [];
    }),
  );
}

/** The detections that came to these targets with ids that were merged into them. */
export async function mergedInDetections(db: Database, targetIds: number[]): Promise<Set<number>> {
  const found = await db
    .select()
    .from(mergedTargets)
    .where(isAnyOf(mergedTargets.targetId, targetIds));
  return new Set(found.flatMap(({ detectionIds }) => detectionIds));
}

async function detectionsOf(db: Database, ids: number[]): Promise<Map<number, TargetDetection[]>> {
  const { id, targetId, flightId, ref, lat, lon, status, category, ordnanceModel } = detections;
  const { confidence, depthM, notes, version, sensor, positionErrorM, standing } = detections;
  const { amplitudeNt, momentAm2, mayBeSeveral } = detections;
  const found = await db
    .select({
      shown: { ref, lat, lon, status, category, ordnanceModel, confidence, depthM, notes, version },
      own: {
        id,
        targetId,
        flightId,
        sensor,
        positionErrorM,
        standing,
        mayBeSeveral,
        amplitudeNt,
        momentAm2,
      },

      photoIds: sql<
        number[]
      >`array(select id from photos where detection_id = detections.id order by id)`,
      flight: { sensor: flights.sensor, accuracyM: flights.accuracyM },
      mark: { layerId: layerMarks.layerId, outline: layerMarks.outline },
      markAccuracyM,
    })
    .from(detections)
    .leftJoin(flights, eq(flights.id, flightId))
    .leftJoin(layerMarks, eq(layerMarks.detectionId, id))
    .where(isAnyOf(targetId, ids))
    .orderBy(asc(id));

  const byTarget = new Map(ids.map((each): [number, TargetDetection[]] => [each, []]));
  for (const { shown, own, flight, photoIds, mark, markAccuracyM } of found) {
    byTarget.get(own.targetId)?.push({
      id: formatId('detection', own.id),
      ...shown,
      amplitudeNt: own.amplitudeNt,
      momentAm2: own.momentAm2,
      mayBeSeveral: own.mayBeSeveral ?? false,
      standing: own.standing,
      flightId: own.flightId === null ? null : formatId('flight', own.flightId),
      sensor: flight?.sensor ?? sensorNamed(own.sensor),
      photoIds: photoIds.map((each) => formatId('photo', each)),
      ...(mark && {
        mark: {
          layerId: formatId('layer', mark.layerId),
          outline: mark.outline ?? [],
          byPerson: mark.outline === null,
        },
      }),
      accuracyM: accuracyOf(flight?.accuracyM ?? markAccuracyM, own.positionErrorM),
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
      amplitudeNt: row.amplitudeNt,
      depthM: row.depthM,
      momentAm2: row.momentAm2,
      mayBeSeveral: row.mayBeSeveral,
      workedOn: row.workedOn,
      standing: standingOf(own),
      canTakeBack: row.beforeVerdict !== null,
      version: row.version,
      detections: own,
    };
  });
}

/** The selected rows of `target_counts` added up, as one JSON object. */
export const countsByStatus = sql<StatusCounts>`json_build_object(${sql.raw(
  detectionStatuses
    .map(
      (status) =>
        `'${status.toLowerCase()}', coalesce(sum(count) filter (where target_counts.status = '${status}'), 0)`,
    )
    .join(),
)})`;

export function countsOfMission(missionId: SQL | number): SQL<StatusCounts> {
  return sql`(select ${countsByStatus} from target_counts where sensor = 'all' and target_counts.mission_id = ${missionId})`;
}
