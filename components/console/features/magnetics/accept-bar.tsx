import { useTranslations } from 'next-intl';
import { useId, type ReactElement } from 'react';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { NoteInput, NumberInput } from '@/components/console/kit/forms/fields';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import type { RunFigures } from '@/lib/records/schemas/magnetic-run';
import { useOpenRun } from './provider';
import type { ReadyRun } from './run-findings';

const STOPS_IN_A_DECADE = [10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, 80];

/** The slider's stops. Amplitudes span decades, so they widen as they rise. */
function thresholdStops({ lowestThresholdNt, defaultThresholdNt }: RunFigures): number[] {
  const round = [100, 10, 1, 0.1, 0.01]
    .flatMap((divisor) => STOPS_IN_A_DECADE.map((stop) => Number((stop / divisor).toPrecision(2))))
    .filter((nT) => nT > lowestThresholdNt && nT <= 30 * defaultThresholdNt);
  return [...new Set([lowestThresholdNt, defaultThresholdNt, ...round])].sort((a, b) => a - b);
}

function Threshold({ figures }: { figures: RunFigures }): ReactElement {
  const t = useTranslations('magnetic');
  const { thresholdNt, typed, isTypedValid, type } = useOpenRun();
  const id = useId();
  const stops = thresholdStops(figures);
  return (
    <div className="col-span-full flex flex-wrap items-center gap-x-3">
      <label htmlFor={id} className="font-medium">
        {t('threshold.label')}
      </label>
      <input
        id={id}
        type="range"
        min={0}
        max={stops.length - 1}
        value={stops.findLastIndex((nT) => nT <= thresholdNt)}
        aria-valuetext={t('nT', { nT: thresholdNt })}
        onChange={({ target }) => type(String(stops[target.valueAsNumber]))}
        className="h-8 w-20 flex-1 accent-accent"
      />
      <NumberInput
        hideLabel
        label={t('threshold.number')}
        min={figures.lowestThresholdNt}
        value={typed}
        aria-invalid={!isTypedValid}
        onChange={({ target }) => type(target.value)}
        className="w-20"
      />
    </div>
  );
}

/** The threshold, the count that it gives, and the way to accept them. */
export function AcceptBar({ run, figures, preview }: ReadyRun): ReactElement {
  const t = useTranslations('magnetic');
  const { canAccept, thresholdNt, isTypedValid, isSettled, fateOf, type, setChanging, choose } =
    useOpenRun();
  const { picks, wouldSupersede } = preview;
  const { defaultThresholdNt: defaultNt, lowestThresholdNt } = figures;
  const dropped = picks.filter((pick) => fateOf(pick) === 'dropped').map(({ number }) => number);
  const under = picks.filter((pick) => fateOf(pick) === 'under').length;
  const count = picks.length - under - dropped.length;
  const lost = picks.filter(
    ({ amplitudeNt }) => amplitudeNt >= defaultNt && amplitudeNt < thresholdNt,
  ).length;
  const needsReason = preview.needsReason || dropped.length > 0;

  async function accept(api: Api, reason?: string): Promise<void> {
    const params = { id: run.id };
    // What another window has accepted meanwhile is shown, and not replaced unseen.
    const { accepted } = await api('GET /magnetic-runs/{id}', { params });
    if (accepted?.at !== run.accepted?.at) throw new Error(t('accepted.elsewhere'));
    await api('POST /magnetic-runs/{id}/accept', {
      params,
      body: { thresholdNt, dropped, reason },
    });
    if (run.accepted) setChanging(false);
    choose(undefined);
  }

  return (
    <div className="sticky bottom-0 z-10 grid shrink-0 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-3 gap-y-1 border-t border-edge bg-surface px-4 py-2 text-[0.8125rem]">
      {canAccept && <Threshold figures={figures} />}
      <div>
        <p role="status" className="font-semibold tabular-nums">
          {isTypedValid
            ? t('threshold.count', { count, nT: thresholdNt })
            : t('threshold.lowest', { nT: lowestThresholdNt })}
        </p>
        <p className="text-xs text-muted">
          {t('threshold.others', { under, dropped: dropped.length })}{' '}
          {canAccept && (thresholdNt !== defaultNt || !isTypedValid) && (
            <button
              type="button"
              className="cursor-pointer text-link"
              onClick={() => type(String(defaultNt))}
            >
              {t('threshold.reset', { nT: defaultNt })}
            </button>
          )}
        </p>
      </div>
      <div className="flex flex-wrap justify-end gap-2">
        {run.accepted && !run.isOfEarlierLog && (
          <Button
            variant={canAccept ? 'quiet' : 'secondary'}
            onClick={() => setChanging(!canAccept)}
          >
            {t(canAccept ? 'accept.leave' : 'accept.change')}
          </Button>
        )}
        {canAccept && (
          <FormButton
            deliberate
            size="md"
            variant="primary"
            aria-disabled={!isSettled}
            label={t('accept.label')}
            title={t('accept.title', { run: run.id, flight: run.flightId })}
            submitLabel={t('accept.submit', { count })}
            onSubmit={(api, value) => accept(api, value('reason') || undefined)}
          >
            <p>{t('accept.meaning', { count, nT: thresholdNt })}</p>
            {(needsReason || wouldSupersede > 0 || preview.unsearched) && (
              <Notice tone="caution">
                <ul className="grid gap-1.5">
                  {thresholdNt > defaultNt && (
                    <li>{t('accept.raised', { nT: defaultNt, count: lost })}</li>
                  )}
                  {dropped.length > 0 && <li>{t('accept.dropped', { count: dropped.length })}</li>}
                  {wouldSupersede > 0 && (
                    <li>{t('accept.supersedes', { count: wouldSupersede })}</li>
                  )}
                  {preview.needsReason && thresholdNt <= defaultNt && wouldSupersede === 0 && (
                    <li>{t('accept.loosens')}</li>
                  )}
                  {preview.unsearched && (
                    <li>{t('unsearched', { m2: Math.ceil(preview.unsearchedM2) })}</li>
                  )}
                </ul>
              </Notice>
            )}
            <NoteInput
              name="reason"
              required={needsReason}
              label={t(needsReason ? 'accept.reason' : 'accept.note')}
              hint={t('accept.printed')}
            />
          </FormButton>
        )}
      </div>
    </div>
  );
}
