/** What the office files a mission under, and groups its results by. */
export const missionLabels = ['client', 'funder', 'region'] as const;
export type MissionLabel = (typeof missionLabels)[number];

/** Names that differ only in case or spaces are one, and Ukrainian is typed with any of three apostrophes. */
export function labelKey(name: string | null): string {
  return (name ?? '').normalize().trim().replace(/\s+/g, ' ').replace(/[’ʼ]/g, "'").toLowerCase();
}

/** With fewer published missions, a region's totals would describe one site. */
export const LEAST_PUBLISHED = 3;

export const missionStatuses = ['PENDING', 'ACTIVE', 'COMPLETE'] as const;
export type MissionStatus = (typeof missionStatuses)[number];

export const zoneStatuses = ['SCANNING', 'THREAT', 'CLEAR'] as const;
export type ZoneStatus = (typeof zoneStatuses)[number];

export const detectionStatuses = ['UNREVIEWED', 'CONFIRMED', 'DISMISSED', 'REMOVED'] as const;
export type DetectionStatus = (typeof detectionStatuses)[number];

/** An open detection may still be a hazard on the ground. This list is the only definition. */
export const openStatuses = ['UNREVIEWED', 'CONFIRMED'] as const;

export function isOpen(status: DetectionStatus): boolean {
  return openStatuses.some((open) => open === status);
}

/** How many are open, given the count for each status. */
export function countOpen(counts: Record<Lowercase<DetectionStatus>, number>): number {
  return openStatuses.reduce(
    (total, status) => total + counts[status.toLowerCase() as Lowercase<typeof status>],
    0,
  );
}

/** Where review can take a detection. Going back to UNREVIEWED is reopening, and needs a note. */
export const reviewSteps: Record<DetectionStatus, readonly DetectionStatus[]> = {
  UNREVIEWED: ['CONFIRMED', 'DISMISSED'],
  CONFIRMED: ['REMOVED', 'UNREVIEWED'],
  DISMISSED: ['UNREVIEWED'],
  REMOVED: ['UNREVIEWED'],
};

export const missionSteps: Record<MissionStatus, MissionStatus> = {
  PENDING: 'ACTIVE',
  ACTIVE: 'COMPLETE',
  COMPLETE: 'ACTIVE',
};

export const threatLevels = ['HIGH', 'MEDIUM', 'LOW', 'UNKNOWN'] as const;
export type ThreatLevel = (typeof threatLevels)[number];

/** The categories of explosive ordnance in IMAS 04.10, and "unknown". */
export const categories = [
  'mine',
  'cluster-munition',
  'uxo',
  'axo',
  'booby-trap',
  'ied',
  'other',
  'unknown',
] as const;
export type Category = (typeof categories)[number];

export const textLimits = {
  ref: 200,
  sensor: 200,
  ordnanceModel: 200,
  name: 200,
  notes: 5000,
} as const;

/** The optional fields of a detection that have a meaning of their own. */
export const fieldNames = [
  'ref',
  'category',
  'ordnanceModel',
  'confidence',
  'sensor',
  'depthM',
  'amplitudeNt',
  'momentAm2',
  'detectedAt',
  'notes',
] as const;

/** A detection as a sensor, a file or an operator reports it. */
export interface ReportedDetection {
  lat: number;
  lon: number;
  ref?: string | null;
  category?: Category | null;
  /** The make of ordnance as the source names it, such as "TM-62M". */
  ordnanceModel?: string | null;
  /** From 0 to 1. */
  confidence?: number | null;
  sensor?: string | null;
  depthM?: number | null;
  /** The size of a magnetic anomaly, without its sign. */
  amplitudeNt?: number | null;
  momentAm2?: number | null;
  /** No single dipole explains it. This is stored when it is added, and no correction changes it. */
  mayBeSeveral?: boolean;
  /** ISO 8601 text, as exact as it was reported: a bare date stays a date, so it keeps its day. */
  detectedAt?: string | null;
  notes?: string | null;
  /** What a datum shift or a coarse grid reference adds to the error of a position read from a file. */
  positionErrorM?: number | null;
  attributes?: Record<string, unknown>;
}

/** Targets further apart than this, whose search circles do not meet, cannot be merged. */
export const MERGE_REACH_M = 25;

export const RADAR_RANGE_M = 500;
export const DEFAULT_RADIUS_KM = 50;
