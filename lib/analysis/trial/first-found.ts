import type { Trial, TrialScore } from '@/lib/records/schemas/trial';
import { rateOfCount } from './rates';

/** What became of the seeds that failed a quality check. */
export interface CheckedSeeds {
  /** The refs of those that it found missed, or that were moved afterwards. */
  missed: ReadonlySet<string>;
  moved: number;
  removed: number;
}

/**
 * What the survey found before anyone could know of a miss. That leaves out the seeds that only a
 * second try detected, that a failed check had shown missed, or that only a widened halo takes in.
 * A seed that was removed after it failed a check still counts, as a miss.
 */
export function firstFound(
  { detected, missed, haloM }: TrialScore,
  checked: CheckedSeeds = { missed: new Set(), moved: 0, removed: 0 },
  earlierHaloM: number | null = null,
): Pick<Trial, 'firstRate' | 'foundLater' | 'withdrawn'> {
  const isWidened = earlierHaloM !== null && earlierHaloM < haloM;
  const foundLater = detected
    .filter(
      ({ ref, errorM, secondTry }) =>
        secondTry || checked.missed.has(ref) || (isWidened && errorM > earlierHaloM),
    )
    .map(({ ref }) => ref);
  const seeds = detected.length + missed.length;
  return {
    firstRate:
      seeds > 0 ? rateOfCount(detected.length - foundLater.length, seeds + checked.removed) : null,
    withdrawn: checked.moved + checked.removed,
    foundLater,
  };
}
