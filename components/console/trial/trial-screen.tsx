'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { Time } from '@/components/console/values';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import type { Trial } from '@/lib/records/schemas/trial';
import { DigCurve } from '@/lib/report/dig-curve';
import { curveSentence, rateGroups, supportSentence, trialCaveats } from '@/lib/report/trial-words';
import { Failures } from './failures';
import { TrialFigures, TrialRates } from './figures';
import { MissesPanel } from './misses-panel';
import { SeedsPanel } from './seeds-panel';
import { SettleLater } from './settle-finds';
import { TrialActions } from './trial-actions';

interface TrialScreenProps {
  mission: { id: string; example: boolean };
  /** As the server rendered the page. */
  initial: Trial;
  isAdmin: boolean;
}

export function TrialScreen({ mission, initial, isAdmin }: TrialScreenProps): ReactElement {
  const t = useTranslations();
  const { id } = mission;
  const { data: trial, error } = useApiQuery(
    'GET /missions/{id}/trial',
    { params: { id } },
    { initial },
  );
  if (!trial) return <Notice tone="fault">{error}</Notice>;
  const { revealed, haloM, detectionRate } = trial;
  const canEdit = isAdmin && !revealed;

  return (
    <>
      <Notice>
        {revealed
          ? t.rich('trial.page.revealed', {
              by: revealed.by,
              time: () => <Time value={revealed.at} />,
            })
          : t('trial.page.hidden')}
      </Notice>
      {canEdit && <TrialActions missionId={id} trial={trial} />}
      {isAdmin && revealed && trial.unsettled.length > 0 && (
        <SettleLater missionId={id} finds={trial.unsettled} />
      )}
      <Failures missionId={id} failures={trial.failures} canResolve={isAdmin} />
      <Panel title={t('trial.page.score')}>
        <div className="grid gap-5 p-4">
          <p className="max-w-3xl text-base font-medium">{supportSentence(trial, t)}</p>
          {trialCaveats(trial, t).map((caveat) => (
            <Notice key={caveat}>{caveat}</Notice>
          ))}
          {detectionRate && <TrialFigures trial={trial} t={t} />}
          <p className="max-w-3xl text-xs leading-relaxed text-muted">
            {t('trial.method', { haloM })}
          </p>
        </div>
      </Panel>
      {detectionRate && (
        <>
          <MissesPanel mission={mission} trial={trial} />
          <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[3fr_2fr]">
            {rateGroups(trial, t).length > 0 && (
              <Panel title={t('trial.page.rates')}>
                <div className="p-4">
                  <TrialRates trial={trial} t={t} />
                </div>
              </Panel>
            )}
            <Panel title={t('trial.curve.title')}>
              <div className="grid max-w-xl gap-3 p-4 text-sm">
                <DigCurve trial={trial} t={t} />
                <p>{curveSentence(trial, t)}</p>
                <p className="text-xs text-muted">{t('trial.curve.note')}</p>
              </div>
            </Panel>
          </div>
          <SeedsPanel missionId={id} trial={trial} canEdit={canEdit} />
        </>
      )}
    </>
  );
}
