import type { ZoneStatus } from '@/lib/records/vocabulary';

/** Far below any share that a person logs, and above the error of adding tenths up to one. */
export const SHARE_TOLERANCE = 1e-6;

interface ZoneProgress {
  areaM2: number;
  scannedShare: number;
  measuredShare: number | null;
  gapCount: number;
  excludedM2: number;
}

export function isFullyScanned(scannedShare: number): boolean {
  return scannedShare >= 1 - SHARE_TOLERANCE;
}

/** The measured share, or else the declared one. Excluded ground is never part of it. */
export function progressOf(zone: ZoneProgress): number {
  const unexcluded = Math.max(0, 1 - zone.excludedM2 / zone.areaM2);
  return zone.measuredShare ?? Math.min(zone.scannedShare, unexcluded);
}

/** Whether some ground is covered, and none is left to fly. */
export function isSurveyed(zone: ZoneProgress): boolean {
  const isDone =
    zone.measuredShare === null ? isFullyScanned(zone.scannedShare) : zone.gapCount === 0;
  return isDone && progressOf(zone) > 0;
}

export function zoneStatus(
  zone: ZoneProgress & { openCount: number; signedOffAt: Date | null; workPending?: boolean },
): ZoneStatus {
  if (zone.openCount > 0) return 'THREAT';
  return zone.signedOffAt && isSurveyed(zone) && !zone.workPending ? 'CLEAR' : 'SCANNING';
}
