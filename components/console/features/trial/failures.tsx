import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { Time } from '@/components/console/kit/values';
import { Textarea } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import type { QualityFailure } from '@/lib/records/schemas/trial';
import { textLimits } from '@/lib/records/vocabulary';

const fields = ['cause', 'action'] as const;

function ResolutionDialog({
  id,
  number,
  onClose,
}: {
  id: string;
  number: number;
  onClose(): void;
}): ReactElement {
  const t = useTranslations('trial.failures');
  return (
    <FormDialog
      deliberate
      title={`${t('name', { number })} · ${id}`}
      submitLabel={t('save')}
      onClose={onClose}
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
    </FormDialog>
  );
}

interface FailuresProps {
  missionId: string;
  failures: QualityFailure[];
  canResolve: boolean;
}

/** The quality checks that did not pass, newest first. */
export function Failures({ missionId, failures, canResolve }: FailuresProps): ReactElement | null {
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
            {!resolution && canResolve && (
              <DialogButton
                variant="primary"
                dialog={(close) => (
                  <ResolutionDialog id={missionId} number={number} onClose={close} />
                )}
              >
                {t('resolve')}
              </DialogButton>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
