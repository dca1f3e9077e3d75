import { useTranslations } from 'next-intl';
import { useState } from 'react';
import { useApiQuery, type QueryResult } from '@/components/console/kit/data/use-api-query';
import type { Detection, DetectionFilters } from '@/lib/records/schemas/detection';
import { useWorkspace, type ShownTarget } from './context';
import { listQueryKey, listQueryOf } from './filters';

interface SteadyRows<Item> {
  /** A row that has `left` is no longer in the list's answer, and holds the item as it last was. */
  rows: { item: Item; left: boolean }[];
  /** The `listKey` that the rows belong to. It lags while another list is being read. */
  rowsKey: string;
  /** Drops the rows that have left, and takes the server's order. */
  tidy: () => void;
}

/**
 * Keeps a list still under a finger. While `listKey` stays the same, a row keeps its place even if
 * it leaves the filter or changes rank, and new rows go to the end. Leave `items` undefined while
 * they are being read.
 */
function useSteadyRows<Item extends { id: string }>(
  listKey: string,
  items: Item[] | undefined,
): SteadyRows<Item> {
  const asRows = (list: Item[] = []): SteadyRows<Item>['rows'] =>
    list.map((item) => ({ item, left: false }));
  const [held, setHeld] = useState({ listKey, items, rows: asRows(items) });

  if (items && (items !== held.items || listKey !== held.listKey)) {
    const unseen = new Map(items.map((item) => [item.id, item]));
    const kept = (listKey === held.listKey ? held.rows : []).map(({ item }) => {
      const latest = unseen.get(item.id);
      unseen.delete(item.id);
      return { item: latest ?? item, left: !latest };
    });
    setHeld({ listKey, items, rows: [...kept, ...asRows([...unseen.values()])] });
  }
  return {
    rows: held.rows,
    rowsKey: held.listKey,
    tidy: () => setHeld({ ...held, rows: asRows(held.items) }),
  };
}

interface Kinds {
  targets: ShownTarget;
  detections: Detection;
}

export interface Records<Item> extends SteadyRows<Item> {
  page: QueryResult<{ items: Item[]; next: string | null; total: number; totalIsExact?: boolean }>;
  cursor: string | undefined;
  /** Changes when the list is another list: other filters, or another page. */
  listKey: string;
  /** The chosen record, if it is of this kind. */
  chosen: { data?: Item; error?: string };
}

interface Options {
  /** What the ids of this kind start with. */
  idPrefix: string;
  /** While it is false there are no rows, and only the chosen record is read. */
  enabled: boolean;
  /** Takes the place of the address's status filter. */
  status?: DetectionFilters['status'];
}

const NO_ITEMS: never[] = [];

/** The page of records that the address asks for, and the chosen one, which need not be on it. */
export function useRecords<Kind extends keyof Kinds>(
  kind: Kind,
  { idPrefix, enabled, status }: Options,
): Records<Kinds[Kind]> {
  type Item = Kinds[Kind];
  const t = useTranslations('console.saves');
  const { mission, served, address, chosen: id } = useWorkspace();
  const { filters: asked, sort, cursor } = listQueryOf(address, served);
  const filters = status ? { ...asked, status } : asked;
  const queryKey = listQueryKey({ filters, sort, cursor });
  const listKey = `${enabled} ${status} ${queryKey}`;

  // What the server sent is out of date by the time anyone comes back to its filters.
  const [asServed, setAsServed] = useState(true);
  const isServed = asServed && enabled && served.kind === kind && queryKey === listQueryKey(served);
  if (asServed && !isServed) setAsServed(false);

  // The compiler cannot tell that a kind's two routes answer with that kind's records.
  const path: keyof Kinds = kind;
  const page = useApiQuery(
    `GET /missions/{id}/${path}`,
    enabled
      ? {
          params: { id: mission.id },
          query: { ...filters, ...(kind === 'targets' && { sort }), cursor },
        }
      : null,
    { initial: isServed ? served.page : undefined, keepPrevious: true },
  ) as Records<Item>['page'];
  const items = page.previous ? undefined : page.data?.items;
  const steady = useSteadyRows<Item>(listKey, enabled ? items : NO_ITEMS);

  const row = steady.rows.find(({ item }) => item.id === id);
  const read = useApiQuery(
    `GET /${path}/{id}`,
    id?.startsWith(idPrefix) && (!row || row.left) ? { params: { id } } : null,
  ) as QueryResult<Item>;
  const found = read.gone ? undefined : (read.data ?? row?.item);
  const chosen =
    found && found.missionId !== mission.id
      ? { error: t('gone') }
      : { data: found, error: read.error };

  return { ...steady, page, cursor, listKey, chosen };
}
