import { useLocale } from 'next-intl';
import type { ReactElement } from 'react';
import { SeedMark, Swatch } from '@/components/example/drawing/marks';
import { exampleSeeds } from '@/lib/example/objects';
import type { Story } from '@/lib/example/story';
import { translator } from '@/lib/i18n/catalogues';
import { DigCurve, RateBar } from '@/lib/report/trial-charts';
import {
  curveSentence,
  missCause,
  rateGroups,
  rateWords,
  supportSentence,
  trialCaveats,
  trialFigures,
} from '@/lib/report/trial-words';
import { Chapter, Screen, StillMap } from './chapter';

export function Trial({ story: { trial } }: { story: Story }): ReactElement {
  const t = translator(useLocale());
  const rate = trial.detectionRate;
  const byDepth = rateGroups({ ...trial, bySensor: [], byModel: [] }, t);
  return (
    <Chapter
      name="trial"
      title={t('exampleSurvey.trial.title')}
      text={t('exampleSurvey.trial.text', { seeds: exampleSeeds.length, haloM: trial.haloM })}
    >
      <Screen className="grid items-center gap-x-6 py-3 sm:px-3 lg:grid-cols-[1fr_24rem]">
        <StillMap name="seeds" alt={t('exampleSurvey.trial.picture')} />
        <div className="p-5 text-sm lg:pr-8">
          {rate && (
            <>
              <p className="text-muted">
                {t('exampleSurvey.figures.seeds')}
                <span className="block text-5xl font-light tracking-tight text-ink">
                  {rateWords(rate, t).count}
                </span>
              </p>
              <div className="my-4 text-accent">
                <RateBar rate={rate} />
              </div>
            </>
          )}
          <p className="leading-relaxed">
            {[supportSentence(trial, t), ...trialCaveats(trial, t)].join(' ')}
          </p>
          {trial.missed.map((seed) => (
            <div key={seed.ref} className="mt-6 border-t border-line pt-5">
              <h3 className="flex items-center gap-3 text-base font-medium">
                <Swatch>
                  <SeedMark detected={false} />
                </Swatch>
                {seed.ref} · {missCause(seed, t).label}
              </h3>
              <p className="mt-2 type-body">{t('exampleSurvey.trial.why')}</p>
            </div>
          ))}
        </div>
      </Screen>
      <div className="mt-12 grid grid-cols-1 gap-x-8 gap-y-12 md:grid-cols-2 lg:mt-16">
        <div className="max-w-lg">
          {byDepth.map(({ title, rows }) => (
            <div key={title}>
              <h3 className="type-heading">{title}</h3>
              <ul className="mt-5 grid gap-4 text-sm">
                {rows.map(({ label, rate }) => (
                  <li key={label}>
                    <p className="mb-1.5 flex justify-between gap-4">
                      {label}
                      <span className="text-muted tabular-nums">
                        {rateWords(rate, t).count} · {rateWords(rate, t).interval}
                      </span>
                    </p>
                    <div className="text-accent">
                      <RateBar rate={rate} />
                    </div>
                  </li>
                ))}
              </ul>
            </div>
          ))}
          <dl className="mt-10 grid grid-cols-2 gap-6 text-sm text-muted">
            {trialFigures(trial, t)
              .slice(1, 3)
              .map(({ label, value, detail }) => (
                <div key={label} className="row-span-3 grid grid-rows-subgrid gap-1">
                  <dt>{label}</dt>
                  <dd className="text-3xl font-light tracking-tight text-ink">{value}</dd>
                  <dd>{detail}</dd>
                </div>
              ))}
          </dl>
        </div>
        <div className="max-w-lg">
          <h3 className="mb-5 type-heading">{t('trial.curve.title')}</h3>
          <DigCurve trial={trial} t={t} />
          <p className="mt-3 text-sm type-body">{curveSentence(trial, t)}</p>
        </div>
      </div>
    </Chapter>
  );
}
