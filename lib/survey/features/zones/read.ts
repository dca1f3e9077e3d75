import { and, asc, count, desc, eq, getTableColumns, inArray, isNull, or, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { isSurveyed, progressOf, zoneStatus } from '@/lib/analysis/zone-status';
import { database, type Database } from '@/lib/db';
import { detections, missions, scans, zoneDetections, zones } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { zonesAwaitingApproval } from '@/lib/survey/store/hidden-hazards';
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

/** Until its ground is approved, a zone near a hazard that the reader may not see counts as holding one. */
function asShown<Row extends Pick<ZoneRow, 'id' | 'openCount'>>(
  row: Row,
  awaiting: Set<number>,
): Row {
  return awaiting.has(row.id) ? { ...row, openCount: 1 } : row;
}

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
  const awaiting = await zonesAwaitingApproval(db, actor, eq(zones.missionId, mission.id));
  return found.map((row) => toZone(asShown(row, awaiting)));
}

/** Zones of all readable missions: one mission's first, then threats, which no archive hides. */
export async function leadingZones(
  actor: Actor,
  missionId: string | undefined,
  limit: number,
): Promise<{ items: ZoneBrief[]; total: number }> {
  const isChosen = eq(zones.missionId, missionId ? idNumber('mission', missionId) : 0);
  const db = await database();
  const awaiting = await zonesAwaitingApproval(db, actor);
  const isThreat = sql`(${zones.openCount} > 0 or ${isAnyOf(zones.id, [...awaiting])})`;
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
  return {
    items: found.map((row) => toBrief(asShown(row, awaiting))),
    total: found[0]?.total ?? 0,
  };
}

export async function awaitsApproval(db: Database, actor: Actor, id: number): Promise<boolean> {
  return (await zonesAwaitingApproval(db, actor, eq(zones.id, id))).has(id);
}

/** What stops the zone's sign-off, but for targets near it that the actor may not know of. */
async function obstaclesShown(actor: Actor, id: number, isAwaiting: boolean): Promise<Obstacle[]> {
  const db = await database();
  const readable = db.select({ id: missions.id }).from(missions).where(readableBy(actor));
  const found = await obstaclesTo(db, eq(zones.id, id), (zone) =>
    isAwaiting ? [] : openTargetsNear(db, zone, inArray(targets.missionId, readable)),
  );
  const obstacles = found.get(id) ?? [];
  if (!isAwaiting || obstacles[0]?.kind === 'open-detections') return obstacles;
  return [{ kind: 'open-detections', count: 1 }, ...obstacles];
}

/** The zone's open detections in each mission that the actor may read. */
export function openByMission(
  db: Database,
  actor: Actor,
  zoneId: number,
): Promise<{ missionId: number; open: number }[]> {
  return db
    .select({ missionId: missions.id, open: count() })
    .from(zoneDetections)
    .innerJoin(detections, eq(detections.id, zoneDetections.detectionId))
    .innerJoin(missions, eq(missions.id, detections.missionId))
    .where(
      and(
        eq(zoneDetections.zoneId, zoneId),
        inArray(detections.status, [...openStatuses]),
        readableBy(actor),
      ),
    )
    .groupBy(missions.id)
    .orderBy(asc(missions.id));
}

export async function getZone(actor: Actor, id: string): Promise<ZoneDetail> {
  const zone = await requireZone(actor, id, 'read');
  const db = await database();
  const logged = await db
    .select()
    .from(scans)
    .where(eq(scans.zoneId, zone.id))
    .orderBy(asc(scans.startedAt));
  const open = await openByMission(db, actor, zone.id);
  const awaiting = await zonesAwaitingApproval(db, actor, eq(zones.id, zone.id));
  const obstacles = await obstaclesShown(actor, zone.id, awaiting.has(zone.id));
  const idsOf = (kind: Obstacle['kind']): string[] =>
    obstacles.flatMap((obstacle) =>
      obstacle.kind === kind && 'ids' in obstacle ? obstacle.ids : [],
    );
  return {
    ...toZone({
      ...asShown(zone, awaiting),
      workPending: obstacles.some(({ kind }) => kind === 'work-pending'),
    }),
    scans: logged.map(toScan),
    awaitsApproval: awaiting.has(zone.id),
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
  const { id } = await requireZone(actor, zoneId, 'read');
  const isAwaiting = await awaitsApproval(await database(), actor, id);
  const obstacles = await obstaclesShown(actor, id, isAwaiting);
  const found = obstacles.flatMap((obstacle) => ('targets' in obstacle ? obstacle.targets : []));
  return found.map(({ id, missionId }) => ({
    id: formatId('target', id),
    missionId: formatId('mission', missionId),
  }));
}
