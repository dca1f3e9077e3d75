import { and, asc, eq, getTableColumns, sql } from 'drizzle-orm';
import { accuracyOf, type Estimate } from '@/lib/analysis/fusion/estimate';
import { matchFlight } from '@/lib/analysis/fusion/match';
import type { Database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { magneticPicks, magneticRuns } from '@/lib/db/schema/magnetics';
import { detections } from '@/lib/db/schema/survey';
import { distanceM } from '@/lib/geo/geodesic';
import type { MagneticPick } from '@/lib/records/schemas/magnetic-run';
import { hasOpenStatus, workedOn } from '@/lib/survey/store/detections';
import type { RunRow } from '@/lib/survey/store/magnetic-runs';
import type { DetectionRow } from '@/lib/survey/store/permissions';

// What accepting some picks would do to the detections that their flight has already.

/** Two runs over one log share its errors of position, so only their fits differ, by at least this. */
const REFIT_M = 0.2;
/** A pick that is this many times vaguer than a detection may stand for items outside its circle. */
const MUCH_VAGUER = 1.5;
/** A search radius is 3.5 accuracies. A pick further off than this is not served by that search. */
const SERVED_WITHIN = 3;

/** A detection of the flight, and the pick of an accepted run that it stands for, if any. */
export interface Held {
  row: DetectionRow;
  earlier: {
    pick: MagneticPick;
    ownsDetection: boolean;
    isAddition: boolean;
  } | null;
  /** Of that pick's run. */
  source: string | null;
  /** Only a run reported it, and nobody has worked on it. So a run may correct it or take it away. */
  isFree: boolean;
}

export interface Plan {
  added: MagneticPick[];
  kept: { pick: MagneticPick; held: Held }[];
  /** Open picks of an earlier acceptance that this one lacks. */
  superseded: Held[];
}

const isFree = sql<boolean>`coalesce(${magneticPicks.ownsDetection}, false)
  and ${hasOpenStatus(detections.status)} and not ${workedOn}
  and ${detections.importId} is null and ${detections.alsoReportedAs} is null
  and not exists (select from import_repeats r where r.kind = 'detection' and r.record_id = detections.id)
  and not exists (select from photos p where p.detection_id = detections.id)
  and not exists (select from targets t where t.id = detections.target_id and t.worked_on)`;

function heldBy(db: Database, flightId: number): Promise<Held[]> {
  const { pick, ownsDetection, isAddition } = magneticPicks;
  const earlier = { pick, ownsDetection, isAddition };
  return db
    .select({ row: getTableColumns(detections), earlier, source: magneticRuns.source, isFree })
    .from(detections)
    .leftJoin(magneticPicks, eq(magneticPicks.detectionId, detections.id))
    .leftJoin(magneticRuns, eq(magneticRuns.id, magneticPicks.runId))
    .where(
      and(eq(detections.flightId, flightId), sql`${detections.standing} is distinct from 'missed'`),
    )
    .orderBy(asc(detections.id));
}

/** Pairs picks with detections, one to one. In doubt a pick is new, since a lost one may be a hazard. */
export async function planAcceptance(
  db: Database,
  run: RunRow,
  chosen: MagneticPick[],
): Promise<Plan> {
  const [flight] = await db.select().from(flights).where(eq(flights.id, run.flightId));
  const all = await heldBy(db, run.flightId);
  const onGround = (errorM: number | null): number => accuracyOf(flight?.accuracyM ?? null, errorM);
  const partners = new Map<MagneticPick, Held>();

  async function pair(
    candidates: Held[],
    accuracy: (errorM: number | null) => number,
  ): Promise<void> {
    const taken = new Set(partners.values());
    const left = candidates.filter((held) => !taken.has(held));
    const picks = chosen.filter((pick) => !partners.has(pick));
    const placed = ({ lat, lon, accuracyM }: MagneticPick): Estimate => ({
      ...{ lat, lon },
      accuracyM: accuracy(accuracyM),
    });
    const places = left.map(({ row, earlier }) =>
      earlier?.ownsDetection
        ? placed(earlier.pick)
        : { lat: row.lat, lon: row.lon, accuracyM: accuracy(row.positionErrorM) },
    );
    const matches = await matchFlight(picks.map(placed), places);
    for (const [index, pick] of picks.entries()) {
      const [held, place] = [left[matches[index] ?? -1], places[matches[index] ?? -1]];
      if (!held || !place) continue;
      // A free detection takes the pick's place and radius. Any other must serve as it is.
      const ownM = onGround(held.row.positionErrorM);
      const serves =
        distanceM(pick, place) <= SERVED_WITHIN * ownM &&
        !(pick.mayBeSeveral && onGround(pick.accuracyM) > MUCH_VAGUER * ownM);
      if (held.isFree || serves) partners.set(pick, held);
    }
  }

  const ofSameLog = all.filter(({ source }) => source === run.source);
  // However vague a pick is, it is the same as itself.
  const nameOf = ({ lat, lon, accuracyM }: MagneticPick): string => `${lat} ${lon} ${accuracyM}`;
  const unchanged = new Map(
    ofSameLog.map((held) => [held.earlier && nameOf(held.earlier.pick), held]),
  );
  for (const pick of chosen) {
    const held = unchanged.get(nameOf(pick));
    if (held) partners.set(pick, held);
    unchanged.delete(nameOf(pick));
  }
  const isRefitted = (held: Held): boolean =>
    held.source === run.source && !!held.earlier?.ownsDetection;
  await pair(all.filter(isRefitted), (errorM) => Math.max(REFIT_M, errorM ?? 0));
  await pair(
    all.filter((held) => !isRefitted(held)),
    onGround,
  );

  const taken = new Set(partners.values());
  return {
    added: chosen.filter((pick) => !partners.has(pick)),
    kept: Array.from(partners, ([pick, held]) => ({ pick, held })),
    superseded: all.filter((held) => held.isFree && !taken.has(held)),
  };
}
