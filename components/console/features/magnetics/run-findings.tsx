import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DownloadLink } from '@/components/console/kit/download-link';
import { Time } from '@/components/console/kit/values';
import { Facts, Section } from '@/components/console/workspace/inspector';
import { AddressLink } from '@/components/console/workspace/navigation';
import { buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { apiAddress } from '@/lib/api/client';
import type {
  MagneticRun,
  ReachTrial,
  RunFigures,
  RunPreview,
} from '@/lib/records/schemas/magnetic-run';
import { NewRunButton, RunOrigin } from './flight-runs';
import { useOpenRun } from './provider';

export interface ReadyRun {
  run: MagneticRun;
  figures: RunFigures;
  preview: RunPreview;
}

/** How many simulated items of each size and depth the present threshold finds. */
function Reach({ trials, hasHeight }: { trials: ReachTrial[]; hasHeight: boolean }): ReactElement {
  const t = useTranslations('magnetic.reach');
  const { thresholdNt } = useOpenRun();
  const valuesOf = (name: 'momentAm2' | 'depthM'): number[] =>
    [...new Set(trials.map((trial) => trial[name]))].sort((a, b) => a - b);
  const depths = valuesOf('depthM');
  function cell(momentAm2: number, depthM: number): ReactElement {
    const trial = trials.find((one) => one.momentAm2 === momentAm2 && one.depthM === depthM);
    const found = trial?.foundNt.filter((nT) => nT >= thresholdNt).length ?? 0;
    return <td key={depthM}>{trial && t('found', { found, planted: trial.planted })}</td>;
  }

  return (
    <Section title={t('title')}>
      {trials.length === 0 ? (
        <p>{t('none')}</p>
      ) : (
        <table className="w-full text-right text-xs tabular-nums [&_:is(td,th)]:py-1 [&_tbody_tr]:border-t [&_tbody_tr]:border-line [&_th]:font-medium [&_th]:text-muted">
          <caption className="text-left text-muted">
            {t(hasHeight ? 'belowGround' : 'belowSensor', { nT: thresholdNt })}
          </caption>
          <thead>
            <tr>
              <th scope="col" className="text-left">
                {t('size')}
              </th>
              {depths.map((m) => (
                <th key={m} scope="col">
                  {t('depth', { m })}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {valuesOf('momentAm2').map((moment) => (
              <tr key={moment}>
                <th scope="row" className="text-left">
                  {t('moment', { moment })}
                </th>
                {depths.map((depth) => cell(moment, depth))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p>{t('plastic')}</p>
    </Section>
  );
}

function Acceptance({
  accepted,
}: {
  accepted: NonNullable<MagneticRun['accepted']>;
}): ReactElement {
  const t = useTranslations('magnetic.accepted');
  const { by, at, added, kept, superseded, dropped, reason, isCurrent } = accepted;
  return (
    <Notice tone={isCurrent ? 'ok' : 'accent'}>
      <div className="grid justify-items-start gap-1 text-[0.8125rem]">
        <p>
          {t('counts', { added, kept, superseded })} {!isCurrent && t('replaced')}
        </p>
        {dropped.length > 0 && <p>{t('dropped', { numbers: dropped.join(', ') })}</p>}
        {reason && <p>{t('reason', { reason })}</p>}
        <p className="text-xs text-muted">
          <Time value={at} /> · {by}
        </p>
        <AddressLink
          to={{
            stage: 'review',
            tab: undefined,
            mode: undefined,
            run: undefined,
            pick: undefined,
            layer: undefined,
            chosen: undefined,
          }}
          className="py-0.5 text-link"
        >
          {t('review')}
        </AddressLink>
      </div>
    </Notice>
  );
}

/** What a run found out about its flight, and what it could have missed. */
export function RunFindings({ run, figures, preview }: ReadyRun): ReactElement {
  const t = useTranslations('magnetic');
  const { isOverruled } = useOpenRun();
  const { noiseNt, lagS, rateHz, probes, sensorHeightM, earthField, warnings } = figures;
  return (
    <>
      {isOverruled && <Notice tone="fault">{t('accepted.elsewhere')}</Notice>}
      {run.accepted && <Acceptance accepted={run.accepted} />}
      {!run.layerId && <Notice>{t('noLayer')}</Notice>}
      {run.isOfEarlierLog && <Notice>{t('earlierLog')}</Notice>}
      {(warnings.length > 0 || preview.unsearched) && (
        <Notice tone="caution">
          <ul className="grid gap-1.5 text-[0.8125rem]">
            {preview.unsearched && (
              <li>{t('unsearched', { m2: Math.ceil(preview.unsearchedM2) })}</li>
            )}
            {warnings.map((warning) => (
              <li key={warning}>{t(`warnings.${warning}`)}</li>
            ))}
          </ul>
        </Notice>
      )}
      <Reach trials={run.reach} hasHeight={sensorHeightM !== null} />
      <Section title={t('figures.title')}>
        <Facts
          facts={[
            [t('figures.noise'), t('nT', { nT: noiseNt })],
            [
              t('figures.lag'),
              warnings.includes('lag-unknown')
                ? t('figures.unknown')
                : t('figures.seconds', { lagS }),
            ],
            [
              t('figures.height'),
              sensorHeightM === null
                ? t('figures.unknown')
                : t('reach.depth', { m: sensorHeightM }),
            ],
            [t('figures.readings'), t('figures.rate', { rateHz, probes })],
            [t('figures.field'), t('nT', { nT: Math.round(earthField.nT) })],
            [t('figures.direction'), t('figures.angles', earthField)],
          ]}
        />
        <RunOrigin run={run} />
      </Section>
      <div className="flex flex-wrap items-start gap-2">
        <DownloadLink
          href={apiAddress('GET /magnetic-runs/{id}/map', { params: { id: run.id } })}
          className={buttonClass({ size: 'sm' })}
        >
          <Download aria-hidden />
          {t('download')}
        </DownloadLink>
        <NewRunButton flightId={run.flightId} earlier={run} />
      </div>
    </>
  );
}
