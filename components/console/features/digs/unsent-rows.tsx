import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useSyncExternalStore, type ReactElement } from 'react';
import { recall } from '@/components/console/kit/data/tab-memory';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { useSave } from '@/components/console/kit/data/use-save';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { isPassing, type Api } from '@/lib/api/client';
import type { Outcome } from '@/lib/records/dig-vocabulary';

/** A row of a paper sheet that has been typed. Sending it again stores nothing more. */
export interface TypedRow {
  listId: string;
  targetId: string;
  outcome: Outcome;
  title: string;
  send: (api: Api) => Promise<unknown>;
}

interface UnsentRow {
  row: TypedRow;
  why: string;
  /** The server said no, so waiting will not help. */
  isRefused: boolean;
  /** One person's rows are never sent in the next one's name. */
  person: unknown;
}

// Kept outside React, so that the rows outlive the dialog and the page that they were typed on.
const NONE: UnsentRow[] = [];
let unsent = NONE;
const underWay = new Set<TypedRow>();
const watchers = new Set<() => void>();

const askFirst = (event: Event): void => event.preventDefault();

function keep(rows: UnsentRow[]): void {
  unsent = rows;
  if (rows.length > 0) window.addEventListener('beforeunload', askFirst);
  else window.removeEventListener('beforeunload', askFirst);
  watchers.forEach((watcher) => watcher());
}

function watch(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

export function forgetRow(row: TypedRow): void {
  keep(unsent.filter((each) => each.row !== row));
}

/** The typed rows that failed to save, live ordnance first. A row stays among them until it is saved. */
export function useUnsentRows(): { rows: UnsentRow[]; send: (row: TypedRow) => Promise<void> } {
  const explain = useErrorText();
  const { save } = useSave({ queue: 'type-up', keepsFailures: true });
  const all = useSyncExternalStore(
    watch,
    () => unsent,
    () => NONE,
  );

  async function send(row: TypedRow): Promise<void> {
    if (underWay.has(row)) return;
    underWay.add(row);
    const person = recall('person');
    const isSaved = await save(row.title, (api) =>
      row.send(api).catch((error: Error) => {
        const failed = { row, person, why: explain(error), isRefused: !isPassing(error) };
        const isKnown = unsent.some((each) => each.row === row);
        keep(
          isKnown ? unsent.map((each) => (each.row === row ? failed : each)) : [...unsent, failed],
        );
        throw error;
      }),
    );
    underWay.delete(row);
    if (isSaved) forgetRow(row);
  }

  const isLive = ({ row }: UnsentRow): number => Number(row.outcome === 'ordnance');
  const own = all.filter(({ person }) => person === recall('person'));
  return { rows: own.sort((a, b) => isLive(b) - isLive(a)), send };
}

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
