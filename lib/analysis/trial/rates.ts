import { wilsonInterval } from '@/lib/analysis/summary';
import { eastNorthM } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { groupBy } from '@/lib/group-by';
import type { DetectionRate, PositionErrors, TrialScore } from '@/lib/records/schemas/trial';
import { depthBands, type DepthBand } from '@/lib/records/trial-vocabulary';
import type { TrialSeed } from './evidence';
import type { Neighbour } from './match';

type Matches = ReadonlyMap<TrialSeed, Neighbour<Position>>;

/** To the millimetre. Adding 0 turns -0 into 0, as JSON would. */
export function roundedM(lengthM: number): number {
  return Math.round(lengthM * 1000) / 1000 + 0;
}

/** There must be at least one seed. */
export function rateOfCount(detected: number, seeds: number): DetectionRate {
  return { value: detected / seeds, ...wilsonInterval(detected, seeds), detected, seeds };
}

export function rateOf(seeds: readonly TrialSeed[], matches: Matches): DetectionRate {
  return rateOfCount(seeds.filter((seed) => matches.has(seed)).length, seeds.length);
}

export function positionErrorsOf(matches: Matches): PositionErrors {
  const count = matches.size;
  if (count === 0) return null;
  const distances = [...matches.values()].map(({ distanceM }) => distanceM).sort((a, b) => a - b);
  const offsets = [...matches].map(([seed, { item }]) => eastNorthM(seed, item));
  const mean = (values: number[]): number =>
    roundedM(values.reduce((sum, value) => sum + value, 0) / values.length);
  return {
    count,
    medianM: mean(distances.slice(Math.floor((count - 1) / 2), Math.floor(count / 2) + 1)),
    largestM: mean(distances.slice(-1)),
    meanEastM: mean(offsets.map(({ eastM }) => eastM)),
    meanNorthM: mean(offsets.map(({ northM }) => northM)),
  };
}

/** The commonest model first, and seeds of no stated model last. Case makes no other model. */
export function ratesByModel(seeds: readonly TrialSeed[], matches: Matches): TrialScore['byModel'] {
  return [...groupBy(seeds, ({ model }) => model?.toLowerCase()).values()]
    .map((group) => ({ model: group[0]?.model ?? null, rate: rateOf(group, matches) }))
    .sort((a, b) => Number(!a.model) - Number(!b.model) || b.rate.seeds - a.rate.seeds);
}

function depthBandOf({ depthM }: TrialSeed): DepthBand {
  if (depthM === null) return 'unstated';
  if (depthM <= 0) return 'surface';
  if (depthM <= 0.3) return 'to-30-cm';
  return depthM <= 0.6 ? 'to-60-cm' : 'deeper';
}

export function ratesByDepth(seeds: readonly TrialSeed[], matches: Matches): TrialScore['byDepth'] {
  const groups = groupBy(seeds, depthBandOf);
  return depthBands.flatMap((depth) => {
    const group = groups.get(depth);
    return group ? [{ depth, rate: rateOf(group, matches) }] : [];
  });
}
