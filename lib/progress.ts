import { processWide } from './process-wide';

/** Only a thread that is running a job listens. */
export const progress = processWide<{ listener?: (share: number) => void }>('progress', () => ({}));

/** Says how much of the running job is done, from 0 to 1. It is cheap enough for a loop. */
export function reportProgress(share: number): void {
  progress.listener?.(share);
}
