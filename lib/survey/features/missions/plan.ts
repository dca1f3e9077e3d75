import { requireStaff, type Actor } from '@/lib/access/actor';
import { AppError } from '@/lib/errors/app-error';
import { phrase } from '@/lib/errors/phrase';
import { Budget } from '@/lib/formats/limits';
import { badBoundary, readBoundary } from '@/lib/formats/read/boundary';
import { readFile } from '@/lib/formats/read/readers';
import { areaM2, cornersOf } from '@/lib/geo/shape';
import { MAX_CORNERS, shapeFault, shapeFaultPhrase } from '@/lib/geo/shape-fault';
import { readBody } from '@/lib/http/body';
import { areaAround, type MissionArea } from '@/lib/records/mission-area';
import { MAX_FIRST_ZONES, type Boundary, type NewMission } from '@/lib/records/schemas/mission';
import { DEFAULT_RADIUS_KM } from '@/lib/records/vocabulary';
import { checkedShape } from '@/lib/survey/features/zones/write';
import { insertMission } from '@/lib/survey/store/missions';
import type { Change } from '@/lib/survey/store/touched';
import { insertZones, type ReportedZone } from '@/lib/survey/store/zones';

/** What a serverless host lets through. */
const BOUNDARY_BYTES = 4 * 2 ** 20;

/** The zones in a boundary file, from which a mission can start. It stores nothing. */
export async function readBoundaryFile(actor: Actor, request: Request): Promise<Boundary> {
  requireStaff(actor);
  const bytes = await readBody(request, BOUNDARY_BYTES);
  const { outlines: zones, marks } = await readBoundary(
    bytes,
    readFile,
    new Budget({ megabytes: 16, features: 20_000 }),
  );
  if (zones.length > MAX_FIRST_ZONES)
    throw badBoundary(phrase('boundary.tooMany', { limit: MAX_FIRST_ZONES }));
  if (zones.flatMap(({ geometry }) => cornersOf(geometry)).length > MAX_CORNERS)
    throw badBoundary(shapeFaultPhrase('too-many-corners'));
  for (const [index, { name, geometry }] of zones.entries()) {
    const fault = await shapeFault(geometry);
    if (!fault) continue;
    throw new AppError('unreadable', {
      key: 'boundary.badOutline',
      values: { name: name ?? String(index + 1) },
      fields: [{ path: '', reason: shapeFaultPhrase(fault) }],
    });
  }
  return {
    zones,
    areaM2: zones.reduce((sum, { geometry }) => sum + areaM2(geometry), 0),
    passedOver: marks.length,
  };
}

export type Plan = Omit<NewMission, 'zones'> & MissionArea & { zones: ReportedZone[] };

function areaOf({ lat, lon, radiusKm, zones = [] }: NewMission): MissionArea {
  if (lat !== undefined && lon !== undefined)
    return { lat, lon, radiusKm: radiusKm ?? DEFAULT_RADIUS_KM };
  const around = areaAround(zones.map(({ geometry }) => geometry));
  return { ...around, radiusKm: radiusKm ?? around.radiusKm };
}

/** A new mission with its place worked out and its zones checked. */
export async function planMission(wanted: NewMission): Promise<Plan> {
  const area = areaOf(wanted);
  const zones: ReportedZone[] = [];
  for (const zone of wanted.zones ?? [])
    zones.push({ ...zone, geometry: await checkedShape(zone.geometry, area) });
  return { ...wanted, ...area, zones };
}

/** Within `changeNoMission`, which must lock all ground if there are zones. */
export async function insertPlanned(change: Change, { zones, ...values }: Plan): Promise<number> {
  const { id } = await insertMission(change, values);
  if (zones.length > 0) {
    // The derived steps that follow are then this mission's.
    change.missionId = id;
    await insertZones(change, zones);
  }
  return id;
}
