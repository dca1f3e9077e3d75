import { and, isNotNull } from 'drizzle-orm';
import { accuracyOf, fuse } from '@/lib/analysis/fusion/estimate';
import type { Database } from '@/lib/db';
import { zones } from '@/lib/db/schema/survey';
import { widened } from '@/lib/geo/offset';
import { boxAround, boxHolds } from '@/lib/geo/position';
import { circleTest } from '@/lib/geo/reach';
import { isPauseDue, pause } from '@/lib/pace';
import { formatId } from '@/lib/records/ids';
import type { Warnings } from '@/lib/records/schemas/import';
import type { ReportedDetection } from '@/lib/records/vocabulary';
import { mayLieUnder } from '@/lib/survey/coverage/awaited';
import type { ZoneRow } from '@/lib/survey/permissions';
import { signedZonesNear } from '@/lib/survey/zones/signed';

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
 * The signed zones, of any mission, that these new detections would reopen. Each counts throughout
 * the search radius that it would have by itself.
 */
export async function signOffsVoided(
  db: Database,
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

  const signed = await signedZonesNear(db, widened(boxAround(fresh), widestM));

  const voided: Warnings['signOffs'] = [];
  for (const zone of signed) {
    const ground = widened(zone, widestM);
    const touches = circleTest(zone.geometry);
    const near = fresh.filter((row) => boxHolds(ground, row));
    for (const row of near) {
      if (isPauseDue()) await pause();
      if (!touches(row, reachM(row))) continue;
      voided.push(toWarning(zone));
      break;
    }
    if (isPauseDue()) await pause();
  }
  return voided;
}
