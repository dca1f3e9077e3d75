import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { forgetRow, useUnsentRows, type TypedRow } from './use-unsent-rows';

/** A browser says when its own network returns, but not when the server does. */
const RETRY_MS = 15_000;

/** Names the typed rows that are not saved. Type up can go back to a refused row of its own list. */
export function UnsentRows({
  goBack,
}: {
  goBack?: { listId: string; to: (row: TypedRow) => void };
}): ReactElement | null {
  const t = useTranslations();
  const { rows, send } = useUnsentRows();
  if (rows.length === 0) return null;
  const waiting = rows.find(({ isRefused }) => !isRefused);
  return (
    <Notice tone="fault">
      <span className="grid max-h-48 gap-2 overflow-y-auto" tabIndex={0}>
        {rows.map(({ row, why, isRefused }, index) => (
          <span key={index} className="flex flex-wrap items-center gap-2">
            <span className={row.outcome === 'ordnance' ? 'font-semibold' : undefined}>
              {t('digStage.typeUp.unsaved', {
                id: row.targetId,
                outcome: t(`digs.outcomes.${row.outcome}`),
              })}{' '}
              {isRefused && why}
            </span>
            {isRefused &&
              (goBack?.listId === row.listId ? (
                <Button size="sm" onClick={() => goBack.to(row)}>
                  {t('digStage.typeUp.goBack')}
                </Button>
              ) : (
                <Button size="sm" onClick={() => forgetRow(row)}>
                  {t('digStage.typeUp.discard')}
                </Button>
              ))}
          </span>
        ))}
      </span>
      {waiting && <span className="mt-2 block">{t('digStage.typeUp.willResend')}</span>}
      <span className="mt-2 block">
        <Button onClick={() => rows.forEach(({ row }) => void send(row))}>
          {t('digStage.typeUp.sendAll')}
        </Button>
      </span>
    </Notice>
  );
}

/** Shows them on every page of the console, and sends them again until they arrive. */
export function UnsentRowsTray(): ReactElement | null {
  const { rows, send } = useUnsentRows();
  const resend = useEffectEvent(() => {
    for (const { row, isRefused } of rows) if (!isRefused) void send(row);
  });
  const hasRows = rows.length > 0;
  useEffect(() => {
    if (!hasRows) return;
    const onChance = (): void => resend();
    const timer = setInterval(onChance, RETRY_MS);
    window.addEventListener('online', onChance);
    return () => {
      clearInterval(timer);
      window.removeEventListener('online', onChance);
    };
  }, [hasRows]);
  if (!hasRows) return null;
  return (
    <div className="pointer-events-auto w-full rounded-md bg-raised shadow-2xl">
      <UnsentRows />
    </div>
  );
}
