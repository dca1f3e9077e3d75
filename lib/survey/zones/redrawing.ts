import { eq, sql } from 'drizzle-orm';
import type { Transaction } from '@/lib/db';
import { scans } from '@/lib/db/schema/survey';
import { busy } from '@/lib/db/time-limits';
import { AppError } from '@/lib/errors/app-error';
import { overlapAreaM2, TooIntricate } from '@/lib/geo/clip';
import type { Shape } from '@/lib/geo/shape';
import { shapeFaultPhrase } from '@/lib/geo/shape-fault';
import type { ZoneRow } from '@/lib/survey/permissions';
import { measure, type Measures } from './measure';
import { addUpScans } from './scans';
import { SHARE_TOLERANCE } from '@/lib/analysis/zone-status';

/** What is worked out before the lock is taken, since it can take seconds. */
export interface Redrawing {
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
