import { and, isNotNull, sql } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { accuracyOf, fuse } from '@/lib/analysis/fusion/estimate';
import { rows, type Database } from '@/lib/db';
import { zones } from '@/lib/db/schema/survey';
import { excerpt, storableText } from '@/lib/formats/storable';
import { distanceM } from '@/lib/geo/geodesic';
import { widened } from '@/lib/geo/offset';
import { boxAround, boxHolds, type Position } from '@/lib/geo/position';
import { circleTest } from '@/lib/geo/reach';
import { groupBy } from '@/lib/group-by';
import { formatId } from '@/lib/records/ids';
import type { Difference, ImportAnswer, Warnings } from '@/lib/records/schemas/import';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { matchRows, placeKey } from '@/lib/survey/features/detections/repeats';
import { storedAt, type Scope } from '@/lib/survey/features/detections/stored-at';
import type { ZoneRow } from '@/lib/survey/store/permissions';
import { signedZonesNear } from '@/lib/survey/store/places';
import { mayLieUnder } from '@/lib/survey/store/results';
import { isAttribute, valueOf } from '@/lib/survey/store/stated-values';
import type { Plan, Repeat } from './plan';

// What an operator should know before confirming an import.

// These keep an answer well under a serverless host's limit.
export const TYPES_LISTED = 200;
const DIFFERENCES_LISTED = 1000;
const REFS_LISTED = 100;
const VALUE_LENGTH = 200;

function shown(value: unknown): string | null {
  if (value === null) return null;
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text.length > VALUE_LENGTH ? `${storableText(text.slice(0, VALUE_LENGTH))}…` : text;
}

function difference({ kind, row, stored }: Repeat, name: string): Difference {
  return {
    id: formatId(kind, stored.id),
    ref: stored.current.ref ?? stored.current.name ?? null,
    field: isAttribute(name) ? excerpt(name.slice(1)) : name,
    attribute: isAttribute(name),
    stored: shown(valueOf(stored.current, name)),
    file: shown(valueOf(row, name)),
  };
}

export function differencesOf(
  { repeats }: Plan,
  correction: boolean,
): Pick<ImportAnswer, 'differences' | 'differenceCount' | 'corrected'> {
  const differing = repeats.filter((repeat) => repeat.differing.length > 0);
  return {
    differences: differing
      .slice(0, DIFFERENCES_LISTED)
      .flatMap((repeat) => repeat.differing.map((name) => difference(repeat, name)))
      .slice(0, DIFFERENCES_LISTED),
    differenceCount: differing.reduce((total, repeat) => total + repeat.differing.length, 0),
    corrected: correction ? differing.length : 0,
  };
}

type Namesake = Position & { id: number; ref: string; flightId: number | null };

/** Other flights are left out: each one numbers its detections afresh. */
async function refWarnings(
  db: Database,
  { missionId, flightId }: Scope,
  fresh: ReportedDetection[],
): Promise<Omit<Warnings, 'signOffs' | 'inOtherFlights'>> {
  const refs = [...new Set(fresh.flatMap(({ ref }) => ref || []))];
  const namesakes = await rows<Namesake>(
    db,
    sql`select id::float8 as id, ref, lat, lon, flight_id as "flightId" from detections
        where mission_id = ${missionId}
          and ${flightId === null ? sql`true` : sql`(flight_id = ${flightId} or flight_id is null)`}
          and ref in (select json_array_elements_text(${JSON.stringify(refs)}::text::json))
        order by id desc`,
  );
  const oldestByRef = new Map(namesakes.map((one) => [one.ref, one]));
  const byPlace = new Map(namesakes.map((one) => [placeKey(one), one]));

  const reused: [ReportedDetection, Namesake][] = [];
  let withoutFlight = 0;
  for (const row of fresh) {
    const other = oldestByRef.get(row.ref ?? '');
    if (!other) continue;
    const here = byPlace.get(placeKey(row));
    if (!here) reused.push([row, other]);
    else if (flightId !== null && here.flightId === null) withoutFlight++;
  }
  return {
    refsElsewhere: reused.slice(0, REFS_LISTED).map(([row, other]) => ({
      ref: other.ref,
      id: formatId('detection', other.id),
      distanceM: distanceM(row, other),
    })),
    refsElsewhereCount: reused.length,
    withoutFlight,
  };
}

/** One file given to two flights would pass for two sensors agreeing, and for the second one's results. */
async function inOtherFlights(
  db: Database,
  { missionId, flightId }: Scope,
  fresh: ReportedDetection[],
): Promise<Warnings['inOtherFlights']> {
  if (flightId === null) return [];
  const stored = await storedAt(db, { missionId, flightId: null }, fresh);
  const found: Warnings['inOtherFlights'] = [];
  for (const [otherId, own] of groupBy(stored, (one) => one.flightId)) {
    if (otherId === null || otherId === flightId) continue;
    const count = (await matchRows(own, fresh)).filter(Boolean).length;
    if (count > 0) found.push({ flightId: formatId('flight', otherId), count });
  }
  return found;
}

export async function warningsOf(
  db: Database,
  actor: Actor,
  scope: Scope,
  plan: Plan,
  flightAccuracyM: number | null,
): Promise<Warnings> {
  return {
    ...(await refWarnings(db, scope, plan.detections)),
    inOtherFlights: await inOtherFlights(db, scope, plan.detections),
    signOffs: await signOffsVoided(db, actor, plan.detections, flightAccuracyM),
  };
}

function toWarning(zone: ZoneRow): Warnings['signOffs'][number] {
  return {
    zoneId: formatId('zone', zone.id),
    missionId: formatId('mission', zone.missionId),
    name: zone.name,
    signedOffBy: zone.signedOffBy ?? '',
  };
}

/** Adds the signed zones that an import's skipped rows would reopen. */
export async function withZonesUnder(
  db: Database,
  { missionId, flightId }: { missionId: number; flightId: number | null },
  warnings: Warnings,
): Promise<Warnings> {
  const under = await db
    .select()
    .from(zones)
    .where(and(isNotNull(zones.signedOffAt), mayLieUnder(missionId, flightId)));
  const all = [...warnings.signOffs, ...under.map(toWarning)];
  return { ...warnings, signOffs: [...new Map(all.map((one) => [one.zoneId, one])).values()] };
}

/**
 * The signed zones, of the actor's missions, that these new detections would reopen. Each counts throughout
 * the search radius that it would have by itself.
 */
async function signOffsVoided(
  db: Database,
  actor: Actor,
  fresh: ReportedDetection[],
  flightAccuracyM: number | null,
): Promise<Warnings['signOffs']> {
  if (fresh.length === 0) return [];
  function reachM({ lat, lon, positionErrorM = null }: ReportedDetection): number {
    const accuracyM = accuracyOf(flightAccuracyM, positionErrorM);
    return fuse([{ lat, lon, accuracyM }]).searchRadiusM;
  }
  const leastExact = fresh.reduce((a, b) =>
    (b.positionErrorM ?? 0) > (a.positionErrorM ?? 0) ? b : a,
  );
  const widestM = reachM(leastExact);

  const signed = await signedZonesNear(db, actor, widened(boxAround(fresh), widestM));

  const voided: Warnings['signOffs'] = [];
  for (const zone of signed) {
    const ground = widened(zone, widestM);
    const touches = circleTest(zone.geometry);
    const near = fresh.filter((row) => boxHolds(ground, row));
    for (const row of near) {
      if (!touches(row, reachM(row))) continue;
      voided.push(toWarning(zone));
      break;
    }
  }
  return voided;
}
