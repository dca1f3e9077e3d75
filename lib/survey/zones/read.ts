import { and, asc, count, desc, eq, getTableColumns, inArray, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { detections, missions, scans, zoneDetections, zones } from '@/lib/db/schema/survey';
import { formatId, idNumber } from '@/lib/records/ids';
import { readableBy, requireMission, requireZone, type ZoneRow } from '@/lib/survey/permissions';
import type { Scan, Zone, ZoneBrief, ZoneDetail } from '@/lib/records/schemas/zone';
import { openStatuses } from '@/lib/records/vocabulary';
import { unfinishedResults } from '@/lib/survey/coverage/awaited';
import { isSurveyed, progressOf, zoneStatus } from '@/lib/analysis/zone-status';

// The open count is never sent: it includes detections of missions that the reader may not see.
function toBrief(row: Omit<ZoneRow, 'geometry' | 'attributes'>): ZoneBrief {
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
    gapCount: row.gapCount,
    excludedM2: row.excludedM2,
    signedOffBy: row.signedOffBy,
    signedOffAt: row.signedOffAt?.toISOString() ?? null,
    version: row.version,
  };
}

function toZone(row: ZoneRow): Zone {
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
  const found = await (
    await database()
  )
    .select()
    .from(zones)
    .where(eq(zones.missionId, mission.id))
    .orderBy(asc(zones.id));
  return found.map(toZone);
}

/** Zones of all readable missions: one mission's first, and threats before the rest. */
export async function leadingZones(
  actor: Actor,
  missionId: string,
  limit: number,
): Promise<{ items: ZoneBrief[]; total: number }> {
  const found = await (
    await database()
  )
    .select({
      ...getTableColumns(zones),
      geometry: sql`null`,
      attributes: sql`null`,
      total: sql<number>`(count(*) over ())::int`,
    })
    .from(zones)
    .innerJoin(missions, eq(missions.id, zones.missionId))
    .where(readableBy(actor))
    .orderBy(
      desc(eq(zones.missionId, idNumber('mission', missionId))),
      desc(sql`${zones.openCount} > 0`),
      asc(zones.id),
    )
    .limit(limit);
  return { items: found.map(toBrief), total: found[0]?.total ?? 0 };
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

  return {
    ...toZone(zone),
    scans: logged.map(toScan),
    ...(await unfinishedResults(db, zone.id)),
    openByMission: open.map((row) => ({
      missionId: formatId('mission', row.missionId),
      open: row.open,
    })),
  };
}
