import { and, eq, max, sql, sum } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { isFullyScanned, SHARE_TOLERANCE } from '@/lib/analysis/zone-status';
import type { Transaction } from '@/lib/db';
import { scans, zones } from '@/lib/db/schema/survey';
import { busy } from '@/lib/db/time-limits';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { overlapAreaM2, TooIntricate } from '@/lib/geo/clip';
import type { Shape } from '@/lib/geo/shape';
import { shapeFaultPhrase } from '@/lib/geo/shape-fault';
import { idNumber } from '@/lib/records/ids';
import { newScan, zoneDecision, type Scan } from '@/lib/records/schemas/zone';
import { changeMission } from '@/lib/survey/change';
import { recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { requireZone, type ZoneRow } from '@/lib/survey/store/permissions';
import { measure, nextZoneVersion, type Measures } from '@/lib/survey/store/zones';
import { toScan } from './read';

async function addUpScans(tx: Transaction, zoneId: number): Promise<void> {
  const [total] = await tx
    .select({ share: sum(scans.countedShare), last: max(scans.endedAt) })
    .from(scans)
    .where(eq(scans.zoneId, zoneId));
  const share = Number(total?.share ?? 0);
  await tx
    .update(zones)
    .set({
      scannedShare: isFullyScanned(share) ? 1 : share,
      lastScanAt: total?.last ?? null,
      version: nextZoneVersion,
    })
    .where(eq(zones.id, zoneId));
}

export async function logScan(
  actor: Actor,
  zoneId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Scan> {
  const { missionId } = await requireZone(actor, zoneId, 'change');
  const { startedAt, endedAt, share } = parseInput(logScan.body, input);

  return changeMission(
    actor,
    { missionId },
    async (change) => {
      const zone = await requireZone(actor, zoneId, 'change', change.tx);
      const [logged] = await change.tx
        .select()
        .from(scans)
        .where(
          and(
            eq(scans.zoneId, zone.id),
            eq(scans.startedAt, new Date(startedAt)),
            eq(scans.endedAt, new Date(endedAt)),
            eq(scans.share, share),
          ),
        );
      // The same start, end and share is the same scan sent again, and must not count twice.
      if (logged) return toScan(logged);

      // A share that is too large is refused, because capping it would hide a mistake that finishes the zone.
      const left = 1 - zone.scannedShare;
      if (share > left + SHARE_TOLERANCE)
        throw new AppError('invalid', { key: 'records.scanTooLarge', values: { left } });

      const [row] = await change.tx
        .insert(scans)
        .values({
          zoneId: zone.id,
          startedAt: new Date(startedAt),
          endedAt: new Date(endedAt),
          share,
          countedShare: share,
          areaM2: share * zone.areaM2,
          loggedBy: actorName(actor),
        })
        .returning();
      if (!row) throw new Error('The scan was not inserted');
      await addUpScans(change.tx, zone.id);
      await recordHistory(change, { zoneId: zone.id, action: 'scan-logged', details: { share } });
      return toScan(row);
    },
    { idempotency },
  );
}
logScan.body = newScan;

/** Takes back a scan that was logged by mistake. The history keeps it. */
export async function withdrawScan(
  actor: Actor,
  zoneId: string,
  scanId: string,
  input: unknown,
): Promise<void> {
  const zone = await requireZone(actor, zoneId, 'change');
  const { note } = parseInput(withdrawScan.body, input);

  await changeMission(actor, zone, async (change) => {
    const [row] = await change.tx
      .delete(scans)
      .where(and(eq(scans.id, idNumber('scan', scanId)), eq(scans.zoneId, zone.id)))
      .returning();
    if (!row) throw new AppError('not-found');
    await addUpScans(change.tx, zone.id);
    await recordHistory(change, {
      zoneId: zone.id,
      action: 'scan-withdrawn',
      note,
      details: toScan(row),
    });
    change.touched.zones.push({ id: zone.id, what: 'scan-withdrawn' });
  });
}
withdrawScan.body = zoneDecision;

/** What is worked out before the lock is taken, since it can take seconds. */
interface Redrawing {
  redrawn: Measures;
  /** The area that the new shape shares with the one before. Only a zone with scans needs it. */
  overlap?: { before: Shape; areaM2: number };
}

export async function planRedrawing(zone: ZoneRow, geometry: Shape): Promise<Redrawing> {
  const redrawn = measure(geometry);
  if (zone.scannedShare === 0) return { redrawn };
  const areaM2 = await overlapAreaM2(zone.geometry, geometry).catch((error: unknown) => {
    if (!(error instanceof TooIntricate)) throw error;
    const reason = shapeFaultPhrase('too-intricate');
    throw new AppError('invalid', { fields: [{ path: 'geometry', reason }] });
  });
  return { redrawn, overlap: { before: zone.geometry, areaM2 } };
}

/**
 * Scans say how much was covered, not where. After a redrawing, only the area that must still lie
 * inside counts: the scanned area less all that was cut away. Added ground is never scanned.
 */
export async function carryScansOver(
  tx: Transaction,
  zone: ZoneRow,
  { redrawn, overlap }: Redrawing,
): Promise<void> {
  if (zone.scannedShare === 0) return;
  // Someone scanned or redrew the zone meanwhile. A retry works from what they left.
  if (!overlap || JSON.stringify(overlap.before) !== JSON.stringify(zone.geometry)) throw busy();
  const keptM2 = Math.max(0, overlap.areaM2 - (1 - zone.scannedShare) * zone.areaM2);
  const share = Math.min(1, keptM2 / redrawn.areaM2);
  const factor = (share < SHARE_TOLERANCE ? 0 : share) / zone.scannedShare;
  await tx
    .update(scans)
    .set({ countedShare: sql`${scans.countedShare} * ${factor}` })
    .where(eq(scans.zoneId, zone.id));
  await addUpScans(tx, zone.id);
}
