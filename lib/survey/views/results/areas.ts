import type { Piece } from '@/lib/analysis/coverage/by-day';
import { newAreasM2, overlapping, SLIVER_M2 } from '@/lib/analysis/coverage/count-once';
import { isWithin, type Period } from '@/lib/records/periods';
import { measureChanged, withGround, type MeasuredZone, type WorkedZone } from './zone-ground';

export interface DatedArea {
  missionId: number;
  day: string;
  kind: 'surveyed' | 'declared' | 'signedOff' | 'signedOffDeclared';
  areaM2: number;
}

type Claim = Piece & { zone: MeasuredZone; day: string };

/** Ground goes to whoever had it first, and on one day to the older zone. */
function inOrder(claims: Claim[]): Claim[] {
  return claims.sort((a, b) => a.day.localeCompare(b.day) || a.zone.id - b.zone.id);
}

/** Gives each claim only the area that no claim before it has. */
function countedOnce(claims: Claim[]): Claim[] {
  // One zone's claims never overlap.
  if (claims.every(({ zone }) => zone === claims[0]?.zone)) return claims;
  const areas = newAreasM2(claims);
  return claims.map((claim, index) => ({ ...claim, areaM2: areas[index] ?? 0 }));
}

function dated(kind: DatedArea['kind'], { zone, day, areaM2 }: Omit<Claim, 'shape'>): DatedArea {
  return { missionId: zone.missionId, day, kind, areaM2 };
}

/**
 * A typed scan does not say where in its zone it lay. So it is taken to repeat as much as it can of the
 * ground that the zone shares with measured ground, or with a zone that was scanned earlier.
 */
function declared({ zone, areaM2: ownM2 }: Claim): DatedArea[] {
  const sharedM2 = zone.covered.areaM2 - ownM2;
  let [share, countedM2] = [0, 0];
  return zone.scans.map((scan) => {
    share += scan.share;
    const soFarM2 = Math.min(share * zone.areaM2, zone.covered.areaM2) - sharedM2;
    const areaM2 = Math.max(0, soFarM2 - countedM2);
    countedM2 += areaM2;
    return dated('declared', { zone, day: scan.day, areaM2 });
  });
}

function areasAmong(zones: MeasuredZone[]): DatedArea[] {
  const whole = (dayOf: (zone: MeasuredZone) => string | null | undefined): Claim[] =>
    zones.flatMap((zone) => {
      const day = dayOf(zone);
      return day ? { ...zone.covered, zone, day } : [];
    });
  const isMeasured = ({ zone }: Claim): boolean => zone.sensors.length > 0;
  const flown = zones.flatMap((zone) => zone.days.map((piece) => ({ ...piece, zone })));
  const scanned = whole(({ scans }) => scans[0]?.day);
  return [
    ...countedOnce([...inOrder(flown), ...inOrder(scanned)]).flatMap((claim) =>
      isMeasured(claim) ? dated('surveyed', claim) : declared(claim),
    ),
    ...countedOnce(inOrder(whole(({ signedOn }) => signedOn))).flatMap((claim) => [
      dated('signedOff', claim),
      ...(isMeasured(claim) ? [] : [dated('signedOffDeclared', claim)]),
    ]),
  ];
}

/** The ground that was first surveyed, declared or signed off in the period. Call it in no snapshot. */
export async function areasOf(zones: WorkedZone[], period: Period): Promise<DatedArea[]> {
  const isInPeriod = ({ day }: { day: string | null }): boolean => !!day && isWithin(period, day);
  const wasWorked = ({ flights, scans, signedOn }: WorkedZone): boolean =>
    [...flights, ...scans, { day: signedOn }].some(isInPeriod);
  const groups = overlapping(zones).filter((group) => group.some(wasWorked));
  await measureChanged(groups.flat());
  const areas: DatedArea[][] = [];
  for await (const group of withGround(groups)) areas.push(areasAmong(group));
  return areas.flat().filter((area) => area.areaM2 >= SLIVER_M2 && isInPeriod(area));
}
