import { useSyncExternalStore } from 'react';
import { recall } from '@/components/console/data/tab-memory';
import { useExplain } from '@/components/console/data/use-explain';
import { useSave } from '@/components/console/data/use-save';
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

export interface UnsentRow {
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
  const explain = useExplain();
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
