import type { StatusCounts } from '@/lib/records/schemas/mission';
import type { ReviewFigures, Summary } from '@/lib/records/schemas/summary';
import { countOpen, type ThreatLevel } from '@/lib/records/vocabulary';

const Z_95 = 1.959964;

/** The Wilson score interval, at 95%, of so many successes in so many tries. */
export function wilsonInterval(successes: number, tries: number): { low: number; high: number } {
  const value = successes / tries;
  const weight = Z_95 ** 2 / tries;
  const centre = (value + weight / 2) / (1 + weight);
  const margin =
    (Z_95 * Math.sqrt((value * (1 - value)) / tries + weight / (4 * tries))) / (1 + weight);
  return {
    low: successes === 0 ? 0 : centre - margin,
    high: successes === tries ? 1 : centre + margin,
  };
}

const OPTIMAL_LOW = 0.9;

/** Confirmed over reviewed, with its Wilson score interval. */
export function accuracy(confirmed: number, reviewed: number): Summary['detectionAccuracy'] {
  if (reviewed === 0) return null;
  return { value: confirmed / reviewed, ...wilsonInterval(confirmed, reviewed), reviewed };
}

export interface Totals extends StatusCounts {
  zones: number;
  /** Zones with ground not surveyed, a flight not looked at, or an open detection of any mission. */
  unsettledZones: number;
  progress: number | null;
  basis: Summary['basis'];
  excludedM2: number;
  scannedM2: number;
  scanHours: number;
}

function threatLevel({ confirmed, unreviewed, zones, unsettledZones }: Totals): ThreatLevel {
  if (confirmed > 0) return 'HIGH';
  if (unreviewed > 0) return 'MEDIUM';
  // With no zone nothing has been surveyed, and finding nothing says nothing.
  return zones > 0 && unsettledZones === 0 ? 'LOW' : 'UNKNOWN';
}

/** What reviews have shown of some targets. */
export function reviewFigures({ confirmed, removed, dismissed }: StatusCounts): ReviewFigures {
  const detectionAccuracy = accuracy(confirmed + removed, confirmed + removed + dismissed);
  return {
    detectionAccuracy,
    falsePositives: detectionAccuracy && dismissed / detectionAccuracy.reviewed,
    performanceOptimal: detectionAccuracy !== null && detectionAccuracy.low >= OPTIMAL_LOW,
  };
}

export function summarise(
  totals: Totals,
  keys: { heard: number; keys: number } | null,
): Omit<Summary, 'targets' | keyof ReviewFigures> {
  return {
    activeDetections: countOpen(totals),
    threatLevel: threatLevel(totals),
    systemStatus: keys && keys.keys > 0 ? { value: keys.heard / keys.keys, ...keys } : null,
    progress: totals.progress,
    coverageRateKm2PerHour: totals.scanHours > 0 ? totals.scannedM2 / 1e6 / totals.scanHours : null,
    basis: totals.basis,
    excludedM2: totals.excludedM2,
  };
}
