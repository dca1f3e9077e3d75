import { and, desc, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import { isStaff, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { missions, zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { missionFilters, type Mission } from '@/lib/records/schemas/mission';
import { countOpen } from '@/lib/records/vocabulary';
import { basisOfZones, progressOfZones } from '@/lib/survey/store/missions';
import { readableBy, requireMission } from '@/lib/survey/store/permissions';
import { countsOfMission } from '@/lib/survey/store/targets';
import { matches } from './search';

async function selectMissions(actor: Actor, condition?: SQL): Promise<Mission[]> {
  const db = await database();
  const found = await db
    .select({
      ...getTableColumns(missions),
      progress: progressOfZones,
      basis: basisOfZones,
      targetCounts: countsOfMission(sql`missions.id`),
    })
    .from(missions)
    .leftJoin(zones, eq(zones.missionId, missions.id))
    .where(and(readableBy(actor), condition))
    .groupBy(missions.id)
    .orderBy(desc(missions.id));

  return found.map(({ unreviewed, confirmed, dismissed, removed, ...row }) => ({
    id: formatId('mission', row.id),
    location: row.location,
    client: row.client,
    // Who pays is the office's business. A key may be a client's, and reports are read as a key.
    funder: isStaff(actor) ? row.funder : null,
    region: row.region,
    lat: row.lat,
    lon: row.lon,
    radiusKm: row.radiusKm,
    status: row.status,
    example: row.example,
    createdAt: row.createdAt.toISOString(),
    activatedAt: row.activatedAt?.toISOString() ?? null,
    completedAt: row.completedAt?.toISOString() ?? null,
    archivedAt: row.archivedAt?.toISOString() ?? null,
    publishedAt: row.publishedAt?.toISOString() ?? null,
    version: row.version,
    counts: { unreviewed, confirmed, dismissed, removed },
    threats: countOpen({ unreviewed, confirmed, dismissed, removed }),
    targetCounts: row.targetCounts,
    openTargets: countOpen(row.targetCounts),
    progress: row.progress,
    basis: row.basis,
    gapToleranceM2: row.gapToleranceM2,
  }));
}

/** Newest first. */
export async function listMissions(actor: Actor, query: unknown = {}): Promise<Mission[]> {
  const readable = await selectMissions(actor);
  return readable.filter(matches(parseInput(listMissions.query, query)));
}
listMissions.query = missionFilters;

export async function getMission(actor: Actor, id: string): Promise<Mission> {
  const row = await requireMission(actor, id, 'read');
  const [mission] = await selectMissions(actor, eq(missions.id, row.id));
  if (!mission) throw new AppError('not-found');
  return mission;
}
