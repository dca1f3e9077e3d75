import { useState } from 'react';

export interface SteadyRows<Item> {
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
export function useSteadyRows<Item extends { id: string }>(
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
