import type { Position } from '@/lib/geo/position';
import type { Shape } from '@/lib/geo/shape';
import type { CoverageMap, ListedGap, MissionCoverage } from '@/lib/records/schemas/coverage';
import type { Detection, MapView } from '@/lib/records/schemas/detection';
import type { DigFigures, Finding } from '@/lib/records/schemas/finding';
import type { Flight } from '@/lib/records/schemas/flight';
import type { HistoryEntry } from '@/lib/records/schemas/history';
import type {
  Acceptance,
  MagneticPick,
  ReachTrial,
  RunFigures,
} from '@/lib/records/schemas/magnetic-run';
import type { Mission } from '@/lib/records/schemas/mission';
import type { Summary } from '@/lib/records/schemas/summary';
import type { Target } from '@/lib/records/schemas/target';
import type { Trial } from '@/lib/records/schemas/trial';
import type { Zone } from '@/lib/records/schemas/zone';
import type { ReportPictures } from './contents';

/** A long list, which can be gone through more than once. A short one is simply `[items]`. */
export type Batches<Item> = AsyncIterable<Item[]> | Iterable<Item[]>;

export type GapWithOutline = Omit<ListedGap, 'bounds'> & { geometry: Shape };

/** What a map of some ground shows. */
export interface MapContents {
  /** Tracks, gaps and exclusions, thinned for drawing. */
  ground: CoverageMap;
  /** Every open hazard, as a point or counted in a cell. */
  open: MapView;
}

/** A magnetic run that is, or once was, its flight's results. */
export interface AcceptedRun {
  id: string;
  flightId: string;
  method: string;
  figures: RunFigures;
  /** The sensor's height came from the operator, and not from the log. */
  isHeightTyped?: boolean;
  reach: ReachTrial[];
  /** Oldest first. */
  acceptances: Acceptance[];
  isCurrent: boolean;
  /** The middle of each patch, largest first. */
  unsearched: (Position & { areaM2: number })[];
  superseded: MagneticPick[];
}

/** A mission as it stood at one moment. The report and the pack are made from this alone. */
export interface MissionSnapshot {
  madeAt: string;
  mission: Mission;
  summary: Pick<Summary, 'threatLevel' | 'coverageRateKm2PerHour' | 'targets'>;
  zones: Zone[];
  flights: Flight[];
  magneticRuns?: AcceptedRun[];
  coverage: Omit<MissionCoverage, 'gaps'>;
  map: MapContents;
  /** For zones that are specks on the mission's map. */
  closeUps: (MapContents & { zoneId: string })[];
  /** Largest first. */
  gaps: Batches<GapWithOutline>;
  /** Most urgent first. */
  targets: Batches<Target>;
  detections: Batches<Detection>;
  /** Newest first. */
  history: Batches<HistoryEntry>;
  /** Oldest first. */
  findings: Finding[];
  digs: DigFigures;
  /** Null until it is revealed. */
  trial: Trial | null;
  /** Small JPEGs of the photos that `photosShown` picks, by their names in the findings. */
  photos: ReadonlyMap<string, Uint8Array>;
  /** The ground round its hazards and finds, if it has a layer. */
  pictures?: ReportPictures;
}
