import { createHash } from 'node:crypto';
import { and, isNotNull, sql, type SQL } from 'drizzle-orm';
import { actorName } from '@/lib/access/actor';
import { zoneDetections, zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { areaM2, boundsOf, centreOf, cornersOf, partsOf, type Shape } from '@/lib/geo/shape';
import { recordHistory } from './history';
import type { ZoneRow } from './permissions';
import type { Change, SignOffCause } from './touched';

/** The same for the same corners, whichever way round a format writes its rings. */
export function fingerprint(shape: Shape): string {
  const corners = new Set(
    cornersOf(shape).map(({ lat, lon }) => `${lat.toFixed(8)} ${lon.toFixed(8)}`),
  );
  return createHash('sha256')
    .update([...corners].sort().join())
    .update(areaM2(shape).toPrecision(4))
    .digest('base64url');
}

export type Measures = Pick<
  ZoneRow,
  'geometry' | 'areaM2' | 'south' | 'west' | 'north' | 'east' | 'lat' | 'lon'
>;

export function measure(geometry: Shape): Measures {
  return { geometry, areaM2: areaM2(geometry), ...boundsOf(geometry), ...centreOf(geometry) };
}

export const nextZoneVersion = sql`${zones.version} + 1`;

export function assertZoneVersion(zone: ZoneRow, version: number | undefined): void {
  if (version !== undefined && version !== zone.version)
    throw new AppError('conflict', { key: 'records.zoneChanged', details: { outdated: true } });
}

export interface ReportedZone {
  name?: string | null;
  geometry: Shape;
  attributes?: Record<string, unknown>;
}

const ZONES_AT_ONCE = 500;
const CORNERS_AT_ONCE = 50_000;

/** Zones in batches that are quick to measure and to send. */
function* zoneBatches(zones: ReportedZone[]): Generator<ReportedZone[]> {
  let [start, corners] = [0, 0];
  for (const [index, { geometry }] of zones.entries()) {
    corners += partsOf(geometry).flat(2).length;
    const end = index + 1;
    if (corners < CORNERS_AT_ONCE && end - start < ZONES_AT_ONCE && end < zones.length) continue;
    yield zones.slice(start, end);
    [start, corners] = [end, 0];
  }
}

export async function insertZones(
  change: Change,
  reported: ReportedZone[],
  importId?: number,
): Promise<number[]> {
  const { tx, missionId, touched } = change;
  const ids: number[] = [];
  for (const batch of zoneBatches(reported)) {
    const values: (typeof zones.$inferInsert)[] = [];
    for (const { name, geometry, attributes = {} } of batch) {
      const given = { missionId, name: name || null, attributes, importId };
      values.push({ ...given, fingerprint: fingerprint(geometry), ...measure(geometry) });
    }
    const inserted = await tx.insert(zones).values(values).returning({ id: zones.id });
    ids.push(...inserted.map(({ id }) => id));
  }
  for (const id of ids) touched.zones.push({ id, what: 'added' });
  await recordHistory(
    change,
    ids.map((zoneId) => ({ zoneId, action: 'zone-created' })),
  );
  return ids;
}

export async function eraseZones({ tx, touched }: Change, which: SQL): Promise<void> {
  touched.hasLostSignOffs = true;
  await tx
    .delete(zoneDetections)
    .where(sql`${zoneDetections.zoneId} in (select id from ${zones} where ${which})`);
  await tx.delete(zones).where(which);
}

/** Erases sign-offs. Nothing brings one back but a person signing again. */
export async function eraseSignOffs(
  change: Change,
  which: SQL,
  cause: SignOffCause,
  note?: string | null,
): Promise<void> {
  const voided = await change.tx
    .update(zones)
    .set({ signedOffBy: null, signedOffAt: null, version: nextZoneVersion })
    .where(and(isNotNull(zones.signedOffAt), which))
    .returning({ zoneId: zones.id, missionId: zones.missionId });
  if (voided.length > 0) change.touched.hasLostSignOffs = true;
  // The detection may be another mission's, so this mission's history names neither it nor its sensor.
  const by = cause === 'detection' ? '' : actorName(change.actor);
  await recordHistory(
    change,
    voided.map((zone) => ({ ...zone, action: 'sign-off-voided', by, note, details: { cause } })),
  );
}
