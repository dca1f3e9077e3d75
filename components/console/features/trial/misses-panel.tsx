import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { lazyMap } from '@/components/console/kit/map/lazy-map';
import { seedMarks } from '@/components/console/kit/map/palette';
import { Coordinates } from '@/components/console/kit/values';
import { Empty, Panel } from '@/components/ui/panel';
import type { Trial } from '@/lib/records/schemas/trial';
import { missCause } from '@/lib/report/trial-words';

const TrialMap = lazyMap(() => import('./trial-map').then((loaded) => loaded.TrialMap));

interface MissesPanelProps {
  mission: { id: string; example: boolean };
  trial: Trial;
}

/** The seeds on the map, beside the misses. Choosing a miss takes the map there. */
export function MissesPanel({ mission, trial }: MissesPanelProps): ReactElement {
  const t = useTranslations();
  const [chosen, setChosen] = useState<string>();
  return (
    <Panel
      title={t('trial.page.misses', { count: trial.missed.length })}
      aside={
        <ul className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted">
          {(['detected', 'dismissed', 'missed'] as const).map((result) => {
            const { radius, color, weight, fillColor } = seedMarks[result];
            return (
              <li key={result} className="flex items-center gap-1">
                <svg aria-hidden viewBox="-9 -9 18 18" className="size-4">
                  <circle r={radius} stroke={color} strokeWidth={weight} fill={fillColor} />
                </svg>
                {t(`trial.results.${result}`)}
              </li>
            );
          })}
          <li>{t('trial.page.hatched')}</li>
        </ul>
      }
    >
      <div className="grid grid-cols-1 lg:grid-cols-[3fr_2fr]">
        <div className="h-96 border-line max-lg:border-b lg:border-r">
          <TrialMap mission={mission} trial={trial} chosen={chosen} />
        </div>
        {trial.missed.length === 0 ? (
          <Empty
            title={
              trial.foundLater.length > 0
                ? t('trial.page.missedAtFirst', { refs: trial.foundLater.join(', ') })
                : t('trial.page.noMisses')
            }
            text={t(
              `trial.page.${trial.foundLater.length > 0 ? 'missedAtFirstText' : 'noMissesText'}`,
            )}
          />
        ) : (
          <ul className="max-h-96 overflow-y-auto text-sm">
            {trial.missed.map((seed) => {
              const { label, detail } = missCause(seed, t);
              return (
                <li key={seed.ref} className="border-b border-line">
                  <button
                    type="button"
                    aria-pressed={seed.ref === chosen}
                    onClick={() => setChosen(seed.ref === chosen ? undefined : seed.ref)}
                    className="grid w-full cursor-pointer gap-0.5 px-4 py-2.5 text-left wrap-anywhere -outline-offset-2 hover:bg-raised aria-pressed:bg-raised"
                  >
                    <span className="font-medium">{`${seed.ref} · ${label}`}</span>{' '}
                    <span className="text-muted">{detail}</span>{' '}
                    <span className="text-xs text-muted">
                      <Coordinates position={seed} /> {seed.model && `· ${seed.model}`}
                    </span>
                  </button>
                </li>
              );
            })}
          </ul>
        )}
      </div>
    </Panel>
  );
}
