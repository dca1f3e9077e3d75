import { fuse } from '@/lib/analysis/fusion/estimate';
import type {
  Answers,
  Pass,
  PlacedTarget,
  TrialDetection,
  TrialEvidence,
  TrialSeed,
} from './evidence';
import { neighboursAmong } from './match';

/** Its sensor had already covered the spot and sent results, in this flight or in another. */
function isSecondTry({ sensor, arrival }: TrialDetection, passes: Pass[]): boolean {
  if (!arrival) return false;
  return passes.some((pass) =>
    pass.flightId === arrival.flightId
      ? arrival.isAddition
      : pass.sensor === sensor && pass.resultsAt < arrival.at,
  );
}

/** The detected seeds that each sensor's first pass over them would have left undetected. */
export function foundOnSecondTry(
  targets: readonly PlacedTarget[],
  answers: Answers,
  { passes, haloM }: TrialEvidence,
): Set<TrialSeed> {
  if (!passes) return new Set();
  const near = neighboursAmong(targets);
  const answering = new Set([...answers.values()].map(({ item }) => item));
  const late = [...answers].filter(([seed, { item: own }]) => {
    const over = passes(seed);
    return !near(seed, haloM).some(({ item }) => {
      if (item !== own && answering.has(item)) return false;
      const first = item.detections.filter((detection) => !isSecondTry(detection, over));
      return first.length > 0 && neighboursAmong([fuse(first)])(seed, haloM).length > 0;
    });
  });
  return new Set(late.map(([seed]) => seed));
}
