import { and, inArray, sql, type SQL } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database, rows, type Database } from '@/lib/db';
import { missions } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import { widened } from '@/lib/geo/offset';
import { circleTest } from '@/lib/geo/reach';
import { isPauseDue, pause } from '@/lib/pace';
import { formatId } from '@/lib/records/ids';
import type { Change } from '@/lib/survey/change';
import { hasOpenStatus } from '@/lib/survey/detections/open';
import { MAX_OVERREACH_M } from '@/lib/survey/ground-locks';
import { readableBy, requireZone, type TargetRow, type ZoneRow } from '@/lib/survey/permissions';
import { targetsWithin } from './within';

/** Nearly every radius is smaller. The rest are found through the index `targets_wide`. */
const USUAL_RADIUS_M = 25;
const MAX_LISTED = 20;

type Circle = Pick<TargetRow, 'id' | 'missionId' | 'lat' | 'lon' | 'searchRadiusM'>;

/** The first of the circles that touch the zone. */
export async function reaching<Found extends Omit<Circle, 'id' | 'missionId'>>(
  zone: Pick<ZoneRow, 'geometry'>,
  circles: Found[],
  limit: number,
): Promise<Found[]> {
  const touches = circleTest(zone.geometry);
  const found: Found[] = [];
  for (const circle of circles) {
    if (isPauseDue()) await pause();
    if (touches(circle, circle.searchRadiusM) && found.push(circle) >= limit) break;
  }
  return found;
}

/** Open targets of any mission whose search circle touches the zone. */
async function openInReach(db: Database, zone: ZoneRow, among?: SQL): Promise<Circle[]> {
  const within = (marginM: number): SQL => {
    const { south, west, north, east } = widened(zone, marginM);
    return sql`lat between ${south} and ${north} and lon between ${west} and ${east}`;
  };
  const isWide = sql`search_radius_m > ${sql.raw(String(USUAL_RADIUS_M))}`;
  const columns = sql`id, mission_id as "missionId", lat, lon, search_radius_m as "searchRadiusM"`;
  const counts = and(hasOpenStatus(), among);
  const near = await rows<Circle>(
    db,
    sql`select ${columns} from ${targetsWithin(within(USUAL_RADIUS_M))} where not ${isWide} and ${counts}
        union all
        select ${columns} from targets where ${isWide} and ${within(MAX_OVERREACH_M)} and ${counts}
        order by id`,
  );
  return reaching(zone, near, MAX_LISTED);
}

/** Call it before a sign-off. */
export async function requireNoTargetInReach({ tx }: Change, zone: ZoneRow): Promise<void> {
  const ids = (await openInReach(tx, zone)).map(({ id }) => formatId('target', id));
  if (ids.length === 0) return;
  throw new AppError('conflict', {
    key: 'targets.inReach',
    values: { ids: ids.join(', ') },
    details: { targets: ids },
  });
}

/** What stops a sign-off from outside the zone, for a zone that holds no open detection. */
export async function listTargetsInReach(
  actor: Actor,
  zoneId: string,
): Promise<{ id: string; missionId: string }[]> {
  const zone = await requireZone(actor, zoneId, 'read');
  if (zone.openCount > 0) return [];
  const db = await database();
  const readable = db.select({ id: missions.id }).from(missions).where(readableBy(actor));
  const found = await openInReach(db, zone, inArray(targets.missionId, readable));
  return found.map(({ id, missionId }) => ({
    id: formatId('target', id),
    missionId: formatId('mission', missionId),
  }));
}
