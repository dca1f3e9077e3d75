import type { Trial, TrialScore } from '@/lib/records/schemas/trial';
import { rateOfCount } from './rates';

/**
 * What the survey found before anyone could know of a miss. That leaves out the seeds that a failed
 * quality check had shown missed, and those that only a halo which was widened afterwards takes in.
 */
export function firstFound(
  { detected, missed, haloM }: TrialScore,
  missedAtCheck: ReadonlySet<string> = new Set(),
  earlierHaloM: number | null = null,
): Pick<Trial, 'firstRate' | 'foundLater'> {
  const isWidened = earlierHaloM !== null && earlierHaloM < haloM;
  const foundLater = detected
    .filter(({ ref, errorM }) => missedAtCheck.has(ref) || (isWidened && errorM > earlierHaloM))
    .map(({ ref }) => ref);
  const seeds = detected.length + missed.length;
  return {
    firstRate: seeds > 0 ? rateOfCount(detected.length - foundLater.length, seeds) : null,
    foundLater,
  };
}
