import { useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { NumberInput, Options } from '@/components/console/kit/forms/fields';
import {
  mayAwaitPicks,
  runAddress,
  runState,
  RunStatus,
  useRuns,
} from '@/components/console/kit/magnetic-runs';
import { Time } from '@/components/console/kit/values';
import { useFlights, useWorkspace } from '@/components/console/workspace/context';
import { Section } from '@/components/console/workspace/inspector';
import { AddressLink } from '@/components/console/workspace/navigation';
import { buttonClass } from '@/components/ui/button';
import { Choice, Choices, Select } from '@/components/ui/field';
import { FaultNotice } from '@/components/ui/notice';
import type { Flight } from '@/lib/records/schemas/flight';
import type { MagneticRun } from '@/lib/records/schemas/magnetic-run';

const units = ['nT', 'µT'] as const;

/** Starts a run from an earlier one's settings, and asks what that one could not tell. */
export function NewRunButton({
  flightId,
  earlier,
}: {
  flightId: string;
  earlier?: MagneticRun;
}): ReactElement {
  const t = useTranslations('magnetic.settings');
  const { address } = useWorkspace();
  const settings = earlier?.isOfEarlierLog ? undefined : earlier?.settings;
  const isQuestion = earlier !== undefined && runState(earlier) === 'question';
  const asked = earlier?.error?.columns;
  const columns =
    isQuestion && Array.isArray(asked) ? asked.map(String) : (settings?.readingColumns ?? []);

  return (
    <FormButton
      label={t(isQuestion ? 'answer' : earlier ? 'again' : 'first')}
      variant={isQuestion ? 'primary' : 'secondary'}
      title={t('title', { flight: flightId })}
      submitLabel={t('start')}
      onSubmit={async (api, value, form) => {
        const readingColumns = form.getAll('readingColumns').map(String);
        if (isQuestion && columns.length > 0 && readingColumns.length === 0)
          throw new Error(t('noColumn'));
        const run = await api('POST /flights/{id}/magnetic-runs', {
          params: { id: flightId },
          body: {
            sensorHeightM: Number(value('sensorHeightM')) || undefined,
            readingColumns: readingColumns.length > 0 ? readingColumns : undefined,
            unit: units.find((unit) => unit === value('unit')),
          },
        });
        address.go({ layer: undefined, pick: undefined, ...runAddress(run) });
      }}
    >
      {columns.length > 0 && (
        <Choices legend={t('columns')}>
          <p className="mb-1 text-xs text-muted">{t('columnsHint')}</p>
          <div className="grid max-h-56 overflow-y-auto sm:grid-cols-2">
            {columns.map((column, index) => (
              <Choice
                key={index}
                name="readingColumns"
                value={column}
                defaultChecked={settings?.readingColumns?.includes(column)}
              >
                {column}
              </Choice>
            ))}
          </div>
        </Choices>
      )}
      {(isQuestion || settings?.unit) && (
        <Select name="unit" label={t('unit')} required defaultValue={settings?.unit ?? ''}>
          <option value="">{t('chooseUnit')}</option>
          <Options values={units} labelOf={(unit) => t(unit === 'nT' ? 'nano' : 'micro')} />
        </Select>
      )}
      <NumberInput
        name="sensorHeightM"
        label={t('height')}
        hint={t('heightHint')}
        min={0.01}
        max={20}
        defaultValue={settings?.sensorHeightM}
      />
      <p className="text-muted">{t('changesNothing')}</p>
    </FormButton>
  );
}

/** Who started a run, and with which settings and method. */
export function RunOrigin({ run }: { run: MagneticRun }): ReactElement {
  const t = useTranslations('magnetic.settings');
  const { sensorHeightM, readingColumns, unit } = run.settings;
  const settings = [
    sensorHeightM && t('heightGiven', { m: sensorHeightM }),
    readingColumns?.join(', '),
    unit && t(unit === 'nT' ? 'nano' : 'micro'),
  ].filter(Boolean);
  return (
    <p className="text-xs wrap-anywhere text-muted">
      {settings.join(' · ') || t('none')} · {t('method')} <code>{run.method}</code>
      <br />
      <Time value={run.createdAt} /> · {run.createdBy}
    </p>
  );
}

function RunLink({ run }: { run: MagneticRun }): ReactNode {
  const t = useTranslations('magnetic');
  if (run.state !== 'READY') return null;
  const isWaiting = runState(run) === 'READY';
  return (
    <AddressLink
      to={{ pick: undefined, ...runAddress(run) }}
      className={`${buttonClass({ size: 'sm', variant: isWaiting ? 'primary' : 'secondary' })} ml-auto`}
    >
      {t(isWaiting ? 'preview' : 'open')} <span className="sr-only">{run.id}</span>
    </AddressLink>
  );
}

function RunList({ flight }: { flight: Flight }): ReactElement {
  const t = useTranslations('magnetic');
  const { data, error } = useRuns(flight.id);
  const isWaiting = mayAwaitPicks(flight) && data?.items.some((run) => runState(run) === 'READY');
  return (
    <Section title={t('runs')}>
      <FaultNotice error={error} />
      {isWaiting && <p>{t('waiting')}</p>}
      {mayAwaitPicks(flight) && data?.items.some((run) => run.accepted && !run.isOfEarlierLog) && (
        <p>{t('takenBack')}</p>
      )}
      {data?.items.length === 0 && <p className="text-muted">{t('noRun')}</p>}
      <ul className="grid grid-cols-1 gap-2 empty:hidden">
        {data?.items.map((run) => (
          <li key={run.id} className="grid grid-cols-1 gap-1.5 rounded-sm border border-line p-2">
            <RunStatus run={run}>
              <RunLink run={run} />
            </RunStatus>
            <RunOrigin run={run} />
          </li>
        ))}
      </ul>
      {data && <NewRunButton flightId={flight.id} earlier={data.items[0]} />}
    </Section>
  );
}

export function FlightRuns({ flight }: { flight: Flight }): ReactNode {
  const { canChange } = useWorkspace();
  return (
    canChange && flight.sensor === 'magnetometer' && flight.track && <RunList flight={flight} />
  );
}

function WaitingRun({ flightId }: { flightId: string }): ReactNode {
  const t = useTranslations('magnetic');
  const run = useRuns(flightId).data?.items.find((one) => !one.isOfEarlierLog);
  if (!run) return null;
  return (
    <div className="grid grid-cols-1 gap-1 border-t border-line px-4 py-2.5">
      <p className="text-[0.8125rem] font-medium">{t('title', { flight: flightId })}</p>
      <RunStatus run={run}>
        <RunLink run={run} />
        {runState(run) === 'question' && <NewRunButton flightId={flightId} earlier={run} />}
      </RunStatus>
    </div>
  );
}

/** Under the Fly stage's lists: the latest run of each flight that awaits its picks. */
export function WaitingRuns(): ReactNode {
  const { stage, canChange } = useWorkspace();
  return stage === 'fly' && canChange && <WaitingList />;
}

function WaitingList(): ReactElement {
  const flights = useFlights().data?.items.filter(mayAwaitPicks) ?? [];
  return (
    <div
      tabIndex={0}
      className="mt-auto max-h-2/5 shrink-0 overflow-y-auto -outline-offset-2 empty:hidden"
    >
      {flights.toReversed().map(({ id }) => (
        <WaitingRun key={id} flightId={id} />
      ))}
    </div>
  );
}
