import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { Notice } from '@/components/ui/notice';
import type { SkippedRows } from '@/lib/records/schemas/flight';
import { useWorkspace } from './context';

const ROWS_SHOWN = 20;

/** Which rows they are, and why each was skipped. */
function RowList({ importId, missing, firstMissing }: SkippedRows): ReactElement {
  const t = useTranslations('flights.skipped');
  const params = { id: useWorkspace().mission.id };
  const { data, error } = useApiQuery('GET /missions/{id}/imports', { params });
  if (error) return <Notice tone="fault">{error}</Notice>;
  const shown = (data?.items.find(({ id }) => id === importId)?.skipped ?? [])
    .filter((_, place) => firstMissing?.includes(place) ?? true)
    .slice(0, ROWS_SHOWN);
  return (
    <ul
      aria-label={t('rows')}
      tabIndex={0}
      className="grid h-32 content-start gap-1 overflow-y-auto rounded-sm border border-line p-2.5 text-[0.8125rem] wrap-anywhere"
    >
      {shown.map(({ at, reason }, index) => (
        <li key={index}>
          <span className="font-medium">{at}</span> <span className="text-muted">{reason}</span>
        </li>
      ))}
      {data && missing > shown.length && <li>{t('more', { count: missing - shown.length })}</li>}
    </ul>
  );
}

/** The rows that one import skipped, and the way to waive them. */
export function SkippedRowsNotice({ rows }: { rows: SkippedRows }): ReactElement {
  const t = useTranslations('flights.skipped');
  const { mission, canChange } = useWorkspace();
  const { importId, flightId, filename, missing: count, waiver } = rows;
  return (
    <Notice tone={waiver ? undefined : 'caution'}>
      <p>
        {waiver
          ? t('waived', { ...waiver, filename, count })
          : t('missing', { filename, count, flight: flightId ?? 'none' })}
      </p>
      {canChange && !waiver && (
        <SecondStepButton
          className="mt-2"
          label={t('waive')}
          subject={importId}
          needsReason
          seen={importId}

          onSubmit={(api, reason) =>
            api('POST /missions/{id}/imports/{importId}/waiver', {
              params: { id: mission.id, importId },
              body: { reason },
            })
          }
        >
          <p className="wrap-anywhere">{t('waiveText', { filename, count })}</p>
          <RowList {...rows} />
        </SecondStepButton>
      )}
    </Notice>
  );
}
