'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { Time } from '@/components/console/kit/values';
import { Textarea } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import type { Translator } from '@/lib/i18n/catalogues';
import type { QualityFailure, Trial, TrialScore } from '@/lib/records/schemas/trial';
import { textLimits } from '@/lib/records/vocabulary';
import { DigCurve, RateBar } from '@/lib/report/trial-charts';
import {
  curveSentence,
  rateGroups,
  rateWords,
  supportSentence,
  trialCaveats,
  trialFigures,
} from '@/lib/report/trial-words';
import { MissesPanel } from './misses-panel';
import { SeedFiles } from './seed-files';
import { SeedsPanel } from './seeds-panel';
import { SettleLater, TrialActions } from './trial-actions';

const fields = ['cause', 'action'] as const;

function ResolveButton({ id, number }: { id: string; number: number }): ReactElement {
  const t = useTranslations('trial.failures');
  return (
    <FormButton
      size="md"
      variant="primary"
      label={t('resolve')}
      deliberate
      title={`${t('name', { number })} · ${id}`}
      submitLabel={t('save')}
      onSubmit={(api, value) =>
        api('PUT /missions/{id}/trial/failures/{number}/resolution', {
          params: { id, number: String(number) },
          body: { cause: value('cause'), action: value('action') },
        })
      }
    >
      <p>{t('text')}</p>
      {fields.map((name) => (
        <Textarea
          key={name}
          name={name}
          rows={3}
          required
          label={t(name)}
          maxLength={textLimits.notes}
        />
      ))}
    </FormButton>
  );
}

interface FailuresProps {
  missionId: string;
  failures: QualityFailure[];
  canResolve: boolean;
}

/** The quality checks that did not pass, newest first. */
function Failures({ missionId, failures, canResolve }: FailuresProps): ReactElement | null {
  const t = useTranslations('trial.failures');
  if (failures.length === 0) return null;
  return (
    <Panel title={t('title')}>
      <ul className="divide-y divide-line text-sm wrap-anywhere">
        {failures.toReversed().map(({ number, at, zoneId, by, seeds, resolution }) => (
          <li key={number} className="grid justify-items-start gap-2 p-4">
            <h3 className="font-medium">{t('name', { number })}</h3>
            <p>
              {t.rich('attempt', { by, zone: zoneId, time: () => <Time value={at} /> })}{' '}
              {seeds.map(({ ref, fault }) => t(`faults.${fault}`, { ref })).join(' ')}
            </p>
            {resolution ? (
              <>
                <dl className="grid gap-x-4 gap-y-1 sm:grid-cols-[auto_1fr]">
                  {fields.map((name) => (
                    <div key={name} className="col-span-full grid grid-cols-subgrid">
                      <dt className="text-muted">{t(name)}</dt>
                      <dd className="whitespace-pre-line">{resolution[name]}</dd>
                    </div>
                  ))}
                </dl>
                <p className="text-xs text-muted">
                  {resolution.by} · <Time value={resolution.at} />
                </p>
              </>
            ) : (
              <Notice tone="fault">{t('stops')}</Notice>
            )}
            {!resolution && canResolve && <ResolveButton id={missionId} number={number} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

interface Props {
  trial: TrialScore;
  t: Translator;
}

function TrialFigures({ trial, t }: Props): ReactElement {
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(9.5rem,1fr))] gap-x-6 gap-y-5">
      {trialFigures(trial, t).map(({ label, value, detail }) => (
        <div key={label} className="row-span-3 grid grid-rows-subgrid gap-y-1">
          <dt className="self-end text-xs font-medium text-muted">{label}</dt>
          <dd className="text-2xl font-semibold tracking-tight tabular-nums">{value ?? '—'}</dd>
          <dd className="text-xs leading-relaxed text-muted">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The rates by sensor, model and depth, side by side where there is room. */
function TrialRates({ trial, t }: Props): ReactElement {
  return (
    <div className="grid gap-4">
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(18rem,100%),1fr))] items-start gap-x-8 gap-y-5">
        {rateGroups(trial, t).map(({ title, rows }) => (
          <table key={title} className="w-full table-fixed text-sm tabular-nums">
            <caption className="pb-1.5 text-left text-xs font-medium text-muted">{title}</caption>
            <tbody>
              {rows.map(({ label, rate, detail }) => {
                const { percent, count, interval } = rateWords(rate, t);
                return (
                  <tr key={label} className="border-t border-line align-top">
                    <th scope="row" className="py-2 pr-3 text-left font-medium wrap-anywhere">
                      {label} <span className="block text-xs font-normal text-muted">{detail}</span>
                    </th>
                    <td className="w-20 py-2">
                      {percent} <span className="block text-xs text-muted">{count}</span>
                    </td>
                    <td className="w-[36%] py-2 pr-1">
                      <div className="py-1 text-accent">
                        <RateBar rate={rate} />
                      </div>
                      <span className="block text-xs text-muted">{interval}</span>
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        ))}
      </div>
      <p className="text-xs text-muted">{t('trial.groups.key')}</p>
    </div>
  );
}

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
      {isAdmin && <SeedFiles missionId={id} />}
    </>
  );
}
