import { findsAmong } from '@/lib/analysis/findings/figures';
import type { ExportedPoint } from '@/lib/formats/write/flatten';
import { asExported } from '@/lib/formats/write/target-rows';
import type { Position } from '@/lib/geo/position';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import type { Finding } from '@/lib/records/schemas/finding';
import type { HistoryEntry } from '@/lib/records/schemas/history';
import type { StatusCounts } from '@/lib/records/schemas/mission';
import type { Target } from '@/lib/records/schemas/target';
import { isOpen } from '@/lib/records/vocabulary';
import type { Batches, GapWithOutline, MissionSnapshot } from './snapshot';
import type { Wording } from './wording';

export const MOST_FINDS = 500;
const MOST_PHOTOS = 48;
const PHOTOS_EACH = 2;

/** One finding for each item of ordnance, with those that are still there first. */
export function findsOf(findings: Finding[]): Finding[] {
  return findsAmong(findings).sort((a, b) => Number(b.stands) - Number(a.stands));
}

/** Such as "Mine · TM-62M". */
export function nameOf({ category, model }: Finding, { t }: Wording): string {
  return [t(`console.categories.${category ?? 'unknown'}`), model].filter(Boolean).join(' · ');
}

/** The photos that the report prints. Every find gets its first before any gets a second. */
export function photosShown(finds: Finding[]): Set<string> {
  const listed = finds.slice(0, MOST_FINDS);
  const inTurn = Array.from({ length: PHOTOS_EACH }, (_, turn) =>
    listed.flatMap(({ photos }) => photos[turn] ?? []),
  );
  return new Set(inTurn.flat().slice(0, MOST_PHOTOS));
}

/** How long each of the report's lists may grow. The hazards alone then take fifty pages. */
export const mostListed = { hazards: 2000, removed: 1000, gaps: 200, history: 20 };

/** Pictures of the ground take at most 1.2 MB, however large the mission is. */
export const reportPictureLimits = { places: 100, perPlace: 2, bytesEach: 6000 };

export type HazardKind = 'targets' | 'detections';

/** A square of ground with north up. The report draws the scale and the circle over it. */
export interface ReportPicture {
  sensor: Sensor | null;
  sideM: number;
  /** Null for a detection, which has no search circle. */
  searchRadiusM: number | null;
  /** Its address, which in a pack must be a `data:` one. */
  src: string;
}

export interface ReportPictures {
  /** By the id that a row starts with: a hazard's, or that of a find's target. */
  byId: ReadonlyMap<string, ReportPicture[]>;
  /** How many more of those a layer shows. */
  leftOut: number;
}

/** A snapshot with its long lists cut down to what the report prints. */
export interface ReportContents extends Omit<
  MissionSnapshot,
  'gaps' | 'targets' | 'detections' | 'history' | 'findings'
> {
  /** What the list of open hazards shows. The map always shows targets. */
  of: HazardKind;
  /** How many of those are open. */
  open: number;
  /** Confirmed ones first. */
  hazards: ExportedPoint[];
  /** The targets by status, without the seeds that teams recovered. */
  hazardCounts: StatusCounts;
  recoveredSeeds: string[];
  /** How many of the removed targets lie at a seed, with no word from an admin on what was there. */
  removedAtSeeds: number;
  removed: ExportedPoint[];
  finds: (Finding & { target?: Position })[];
  gaps: GapWithOutline[];
  history: { items: HistoryEntry[]; hasMore: boolean };
  pictures?: ReportPictures;
}

/** The first so many. It reads no further than it must. */
export async function firstOf<Item>(batches: Batches<Item>, count: number): Promise<Item[]> {
  const items: Item[] = [];
  for await (const batch of batches) if (items.push(...batch.slice(0, count)) >= count) break;
  return items.slice(0, count);
}

/** The targets that may be nothing but a seed. One with a find that counts as real ordnance is not. */
export function targetsAtSeeds(trial: MissionSnapshot['trial'], finds: Finding[]): Set<string> {
  if (!trial) return new Set();
  const real = new Set(finds.map(({ targetId }) => targetId));
  return new Set([
    ...trial.detected.map(({ targetId }) => targetId).filter((id) => !real.has(id)),
    ...trial.unsettled.map(({ targetId }) => targetId),
  ]);
}

async function sortTargets(
  targets: Batches<Target>,
  searched: Set<string>,
  atSeeds: Set<string>,
): Promise<{
  open: Target[];
  removed: Target[];
  removedCount: number;
  removedAtSeeds: number;
  seeds: string[];
  places: Map<string, Position>;
}> {
  const open: Target[] = [];
  const removed: Target[] = [];
  const seeds: string[] = [];
  const places = new Map<string, Position>();
  let removedCount = 0;
  let removedAtSeeds = 0;
  for await (const batch of targets) {
    for (const target of batch) {
      const { id, lat, lon, status, standing } = target;
      if (searched.has(id)) places.set(id, { lat, lon });
      if (isOpen(status) && open.length < mostListed.hazards) open.push(target);
      if (status !== 'REMOVED') continue;
      if (standing !== 'seed' && atSeeds.has(id)) removedAtSeeds++;
      if (standing === 'seed') seeds.push(id);
      else if (++removedCount <= mostListed.removed) removed.push(target);
    }
  }
  return { open, removed, removedCount, removedAtSeeds, seeds, places };
}

/**
 * The report reads only the first open targets and every removed one, so the live page may leave
 * the others out of `targets`. With `of` as detections, `detections` must hold just the open ones.
 */
export async function reportContents(
  { gaps, targets, detections, history, findings, ...facts }: MissionSnapshot,
  of: HazardKind = 'targets',
): Promise<ReportContents> {
  const { mission } = facts;
  const finds = findsOf(findings);
  const sorted = await sortTargets(
    targets,
    new Set(finds.map(({ targetId }) => targetId)),
    targetsAtSeeds(facts.trial, finds),
  );
  const points = (some: Target[]): Promise<ExportedPoint[]> =>
    firstOf(asExported([some], 'en'), Infinity);
  const entries = await firstOf(history, mostListed.history + 1);
  return {
    ...facts,
    of,
    open: of === 'targets' ? mission.openTargets : mission.threats,
    hazards: await (of === 'targets'
      ? points(sorted.open)
      : firstOf(detections, mostListed.hazards)),
    hazardCounts: { ...mission.targetCounts, removed: sorted.removedCount },
    recoveredSeeds: sorted.seeds,
    removedAtSeeds: sorted.removedAtSeeds,
    removed: await points(sorted.removed),
    finds: finds.map((find) => ({ ...find, target: sorted.places.get(find.targetId) })),
    gaps: await firstOf(gaps, mostListed.gaps),
    history: {
      items: entries.slice(0, mostListed.history),
      hasMore: entries.length > mostListed.history,
    },
  };
}
