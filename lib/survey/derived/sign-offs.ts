import { and, eq, getTableColumns, gt, isNotNull, or, sql, type SQL } from 'drizzle-orm';
import { isFullyScanned, progressOf } from '@/lib/analysis/zone-status';
import { rows, type Database } from '@/lib/db';
import { zones } from '@/lib/db/schema/survey';
import { widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import { circleTest } from '@/lib/geo/reach';
import { groupBy } from '@/lib/group-by';
import { isPauseDue, pause } from '@/lib/pace';
import { formatId } from '@/lib/records/ids';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { hasOpenStatus } from '@/lib/survey/store/detections';
import { MAX_OVERREACH_M } from '@/lib/survey/store/locks';
import { hasPendingWork } from '@/lib/survey/store/pending-work';
import type { ZoneRow } from '@/lib/survey/store/permissions';
import { boundsMeet, isWide, targetsWithin, USUAL_RADIUS_M } from '@/lib/survey/store/places';
import { awaitedOver, skippedOverZone } from '@/lib/survey/store/results';
import type { Change, SearchCircle, SignOffCause } from '@/lib/survey/store/touched';
import { eraseSignOffs } from '@/lib/survey/store/zones';

const MAX_LISTED = 20;

export type Obstacle =
  | { kind: 'open-detections' | 'gaps'; count: number }
  | { kind: 'targets-in-reach'; targets: SearchCircle[] }
  | { kind: 'work-pending' | 'unscanned' | 'uncovered' }
  | { kind: 'results-awaited' | 'skipped-rows'; ids: string[] };

/** How the history names each obstacle when it voids a sign-off. Pending work only suspends one. */
const causes: Record<Obstacle['kind'], SignOffCause | undefined> = {
  'work-pending': undefined,
  'open-detections': 'detection',
  'targets-in-reach': 'detection',
  unscanned: 'coverage',
  gaps: 'coverage',
  uncovered: 'coverage',
  'results-awaited': 'results',
  'skipped-rows': 'skipped',
};

/** The first of the circles that touch the zone. */
async function circlesTouching(zone: ZoneRow, circles: SearchCircle[]): Promise<SearchCircle[]> {
  const touches = circles.length > 0 ? circleTest(zone.geometry) : undefined;
  const found: SearchCircle[] = [];
  for (const circle of circles) {
    if (isPauseDue()) await pause();
    if (touches?.(circle, circle.searchRadiusM) && found.push(circle) >= MAX_LISTED) break;
  }
  return found;
}

/** The open targets, of any mission, that lie near enough for their circles to touch the zone. */
export function openTargetsNear(db: Database, zone: ZoneRow, among?: SQL): Promise<SearchCircle[]> {
  const within = (marginM: number): SQL => {
    const { south, west, north, east } = widened(zone, marginM);
    return sql`lat between ${south} and ${north} and lon between ${west} and ${east}`;
  };

  const columns = sql`id, mission_id as "missionId", lat, lon, search_radius_m as "searchRadiusM"`;
  const counts = and(hasOpenStatus(), among);
  return rows(
    db,
    sql`select ${columns} from ${targetsWithin(within(USUAL_RADIUS_M))}
      where not ${isWide} and ${counts}
      union all
      select ${columns} from targets where ${isWide} and ${within(MAX_OVERREACH_M)} and ${counts}
      order by id`,
  );
}

/**
 * All that stops the sign-off of each chosen zone, gravest first. It refuses sign-offs, voids them, and
 * gives the screen its reasons. `circlesNear` narrows the open targets that are looked at.
 */
export async function obstaclesTo(
  db: Database,
  which: SQL | undefined,
  circlesNear = (zone: ZoneRow): Promise<SearchCircle[]> | SearchCircle[] =>
    openTargetsNear(db, zone),
): Promise<Map<number, Obstacle[]>> {
  const found = await db
    .select({
      ...getTableColumns(zones),
      awaited: awaitedOver(sql`zones.id`),
      skipped: skippedOverZone,
      pending: hasPendingWork,
    })
    .from(zones)
    .where(which)
    .orderBy(zones.id);

  const byZone = new Map<number, Obstacle[]>();
  for (const zone of found) {
    const { openCount, gapCount, awaited, skipped } = zone;
    const targets = openCount > 0 ? [] : await circlesTouching(zone, await circlesNear(zone));
    const obstacles: (Obstacle | false)[] = [
      openCount > 0 && { kind: 'open-detections', count: openCount },
      targets.length > 0 && { kind: 'targets-in-reach', targets },
      zone.pending && { kind: 'work-pending' },
      zone.measuredShare === null && !isFullyScanned(zone.scannedShare) && { kind: 'unscanned' },
      gapCount > 0 && { kind: 'gaps', count: gapCount },
      progressOf(zone) === 0 && { kind: 'uncovered' },
      awaited.length > 0 && {
        kind: 'results-awaited',
        ids: awaited.map((id) => formatId('flight', id)),
      },
      skipped.length > 0 && {
        kind: 'skipped-rows',
        ids: skipped.map((id) => formatId('import', id)),
      },
    ];
    byZone.set(
      zone.id,
      obstacles.filter((obstacle) => obstacle !== false),
    );
  }
  return byZone;
}

/** The zones, of any mission, to which the change may have brought an obstacle. */
function zonesAtRisk({ missionId, touched }: Change): SQL | undefined {
  const { openCircles, flights, flightResults, newRowsFor } = touched;
  const widestM = openCircles.reduce((most, { searchRadiusM }) => Math.max(most, searchRadiusM), 0);
  const hasNewFlying =
    flights.length + flightResults.size + newRowsFor.size > 0 ||
    touched.hasRetractedRows ||
    touched.hasNewGapTolerance;
  const zoneIds = [...touched.zones.map(({ id }) => id), ...touched.outdatedSignOffs.keys()];
  return or(
    // A circle is cut off at `MAX_OVERREACH_M`, so an open detection can lie outside it.
    openCircles.length > 0 ? gt(zones.openCount, 0) : undefined,
    openCircles.length > 0
      ? boundsMeet(zones, widened(boxAround(openCircles), widestM))
      : undefined,
    hasNewFlying ? eq(zones.missionId, missionId) : undefined,
    zoneIds.length > 0 ? isAnyOf(zones.id, zoneIds) : undefined,
  );
}

/** Erases each sign-off that could not be given now, or that vouched for something that has changed. */
export async function voidSignOffs(change: Change): Promise<void> {
  const { tx, touched } = change;
  const atRisk = zonesAtRisk(change);
  if (!atRisk) return;
  const outdated = touched.outdatedSignOffs;
  for (const id of touched.zoneIds('shape')) outdated.set(id, 'shape');
  for (const id of touched.zoneIds('scan-withdrawn')) outdated.set(id, 'scan');
  // CLEAR names the excluded area.
  for (const id of touched.zoneIds('exclusions')) outdated.set(id, 'coverage');

  // No circle touched a signed zone before, so only this change's are tested. One counts even if a
  // finding has closed it already, since nobody knew of that item when they signed.
  const signed = and(isNotNull(zones.signedOffAt), atRisk);
  const obstacles = await obstaclesTo(tx, signed, () => touched.openCircles);
  const fallen = [...obstacles].flatMap(([id, found]) => {
    const cause = outdated.get(id) ?? found.map(({ kind }) => causes[kind]).find(Boolean);
    return cause ? { id, cause } : [];
  });
  for (const [cause, some] of groupBy(fallen, (zone) => zone.cause))
    await eraseSignOffs(
      change,
      isAnyOf(
        zones.id,
        some.map(({ id }) => id),
      ),
      cause,
    );
}
