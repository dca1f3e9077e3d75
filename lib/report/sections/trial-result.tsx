import type { ReactElement } from 'react';
import { shownShare } from '@/lib/report/shown-share';
import { trialCaveats } from '@/lib/report/trial-words';
import type { SectionProps } from './parts';

/** The trial on the first page: the figure, and under it all that qualifies it. */
export function TrialResult({ report: { trial }, words: { t } }: SectionProps): ReactElement {
  const rate = trial?.firstRate;
  if (!trial || !rate) return <p>{t('report.cover.found.noTrial')}</p>;
  const unanswered = trial.failures.filter(({ resolution }) => !resolution).length;
  const caveats = [
    ...trialCaveats(trial, t),
    ...(unanswered > 0 ? [t('report.cover.found.unanswered', { count: unanswered })] : []),
    t('report.cover.found.support', { low: shownShare(rate.low, 0) }),
  ];
  const figure = t('report.cover.found.trial', {
    detected: rate.detected,
    seeds: rate.seeds,
    when: trial.foundLater.length + trial.withdrawn > 0 ? 'AT_FIRST' : 'IN_ALL',
    haloM: Math.min(trial.haloM, trial.earlierHaloM ?? Infinity),
  });
  return (
    <>
      <p>
        <strong>{figure}</strong>
      </p>
      <ul>
        {caveats.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </>
  );
}
