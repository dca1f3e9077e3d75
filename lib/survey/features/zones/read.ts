import { and, asc, count, desc, eq, getTableColumns, inArray, isNull, or, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { isSurveyed, progressOf, zoneStatus } from '@/lib/analysis/zone-status';
import { database } from '@/lib/db';
import { detections, missions, scans, zoneDetections, zones } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { hasPendingWork } from '@/lib/survey/store/pending-work';
import { formatId, idNumber } from '@/lib/records/ids';
import type { Scan, Zone, ZoneBrief, ZoneDetail } from '@/lib/records/schemas/zone';
import { openStatuses } from '@/lib/records/vocabulary';
import { obstaclesTo, openTargetsNear, type Obstacle } from '@/lib/survey/derived/sign-offs';
import {
  readableBy,
  requireMission,
  requireZone,
  type ZoneRow,
} from '@/lib/survey/store/permissions';

type ShownRow = ZoneRow & { workPending: boolean };
const shownColumns = { ...getTableColumns(zones), workPending: hasPendingWork };

// The open count is never sent: it includes detections of missions that the reader may not see.
function toBrief(row: Omit<ShownRow, 'geometry' | 'attributes'>): ZoneBrief {
  const isMeasured = row.measuredShare !== null;
  return {
    id: formatId('zone', row.id),
    missionId: formatId('mission', row.missionId),
    name: row.name,
    status: zoneStatus(row),
    centre: { lat: row.lat, lon: row.lon },
    areaM2: row.areaM2,
    scannedShare: progressOf(row),
    lastScanAt: (isMeasured ? row.lastFlownAt : row.lastScanAt)?.toISOString() ?? null,
    basis: isMeasured ? 'measured' : 'declared',
    sensors: row.requiredSensors,
    surveyed: isSurveyed(row),
    workPending: row.workPending,
    gapCount: row.gapCount,
    excludedM2: row.excludedM2,
    signedOffBy: row.signedOffBy,
    signedOffAt: row.signedOffAt?.toISOString() ?? null,
    version: row.version,
  };
}

function toZone(row: ShownRow): Zone {
  return { ...toBrief(row), geometry: row.geometry, attributes: row.attributes };
}

export function toScan(row: typeof scans.$inferSelect): Scan {
  const { share, areaM2, loggedBy } = row;
  return {
    id: formatId('scan', row.id),
    startedAt: row.startedAt.toISOString(),
    endedAt: row.endedAt.toISOString(),
    share,
    areaM2,
    loggedBy,
  };
}

export async function listZones(actor: Actor, missionId: string): Promise<Zone[]> {
  const mission = await requireMission(actor, missionId, 'read');
  const db = await database();
  const found = await db
    .select(shownColumns)
    .from(zones)
    .where(eq(zones.missionId, mission.id))
    .orderBy(asc(zones.id));
  return found.map(toZone);
}

/** Zones of all readable missions: one mission's first, then threats, which no archive hides. */
export async function leadingZones(
  actor: Actor,
  missionId: string | undefined,
  limit: number,
): Promise<{ items: ZoneBrief[]; total: number }> {
  const isChosen = eq(zones.missionId, missionId ? idNumber('mission', missionId) : 0);
  const isThreat = sql`${zones.openCount} > 0`;
  const db = await database();
  const found = await db
    .select({
      ...shownColumns,
      geometry: sql`null`,
      attributes: sql`null`,
      total: sql<number>`(count(*) over ())::int`,
    })
    .from(zones)
    .innerJoin(missions, eq(missions.id, zones.missionId))
    .where(and(readableBy(actor), or(isNull(missions.archivedAt), isChosen, isThreat)))
    .orderBy(desc(isChosen), desc(isThreat), asc(zones.id))
    .limit(limit);
  return { items: found.map(toBrief), total: found[0]?.total ?? 0 };
}

/** What stops the zone's sign-off, but for targets near it that the actor may not know of. */
async function obstaclesShown(actor: Actor, { id }: ZoneRow): Promise<Obstacle[]> {
  const db = await database();
  const readable = db.select({ id: missions.id }).from(missions).where(readableBy(actor));
  const found = await obstaclesTo(db, eq(zones.id, id), (zone) =>
    openTargetsNear(db, zone, inArray(targets.missionId, readable)),
  );
  return found.get(id) ?? [];
}

export async function getZone(actor: Actor, id: string): Promise<ZoneDetail> {
  const zone = await requireZone(actor, id, 'read');
  const db = await database();
  const logged = await db
    .select()
    .from(scans)
    .where(eq(scans.zoneId, zone.id))
    .orderBy(asc(scans.startedAt));
  const open = await db
    .select({ missionId: missions.id, open: count() })
    .from(zoneDetections)
    .innerJoin(detections, eq(detections.id, zoneDetections.detectionId))
    .innerJoin(missions, eq(missions.id, detections.missionId))
    .where(
      and(
        eq(zoneDetections.zoneId, zone.id),
        inArray(detections.status, [...openStatuses]),
        readableBy(actor),
      ),
    )
    .groupBy(missions.id)
    .orderBy(asc(missions.id));

  const obstacles = await obstaclesShown(actor, zone);
  const idsOf = (kind: Obstacle['kind']): string[] =>
    obstacles.flatMap((obstacle) =>
      obstacle.kind === kind && 'ids' in obstacle ? obstacle.ids : [],
    );
  return {
    ...toZone({ ...zone, workPending: obstacles.some(({ kind }) => kind === 'work-pending') }),
    scans: logged.map(toScan),
    stoppedBy: obstacles.map(({ kind }) => kind),
    awaitingResults: idsOf('results-awaited'),
    skippedRowsOf: idsOf('skipped-rows'),
    openByMission: open.map((row) => ({
      missionId: formatId('mission', row.missionId),
      open: row.open,
    })),
  };
}

/** What stops a sign-off from outside the zone, for a zone that holds no open detection. */
export async function listTargetsInReach(
  actor: Actor,
  zoneId: string,
): Promise<{ id: string; missionId: string }[]> {
  const obstacles = await obstaclesShown(actor, await requireZone(actor, zoneId, 'read'));
  const found = obstacles.flatMap((obstacle) => ('targets' in obstacle ? obstacle.targets : []));
  return found.map(({ id, missionId }) => ({
    id: formatId('target', id),
    missionId: formatId('mission', missionId),
  }));
}
