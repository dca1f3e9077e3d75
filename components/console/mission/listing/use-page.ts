import { useState } from 'react';
import { useApiQuery, type Reading } from '@/components/console/data/use-api-query';
import { useWorkspace } from '@/components/console/mission/frame/context';
import type { Answer } from '@/lib/api/client';
import type { Detection, DetectionFilters } from '@/lib/records/schemas/detection';
import type { MissionView } from '@/lib/survey/views/mission';

export const filterNames = ['status', 'category', 'zone', 'q'] as const;

export type ShownTarget = Answer<'GET /targets/{id}'>;
export type Listed = ShownTarget | Detection;

export function isTarget(item: Listed): item is ShownTarget {
  return 'priority' in item;
}

export interface Paging {
  /** What the list and the map show. */
  kind: 'targets' | 'detections';
  /** Whether the page is in review mode, whose list holds only unreviewed targets. */
  reviewing: boolean;
  /** Only those that are set, and none beside a list that has no controls for them. */
  filters: DetectionFilters;
  cursor: string | undefined;
  /** Changes when the list is another list: other filters, or another page. */
  listKey: string;
  page: Reading<{ items: Listed[]; next: string | null; total: number; totalIsExact?: boolean }>;
}

/** The page of targets or detections that the address asks for. */
export function usePage(served: MissionView): Paging {
  const { mission, address, stage, shown, canChange } = useWorkspace();
  const kind = address.get('tab') === 'detections' ? 'detections' : 'targets';
  const reviewing =
    canChange && kind === 'targets' && stage === 'review' && address.get('mode') === 'review';
  // The server has checked the address that the page opened with, and the page writes only sound ones.
  const usable = (name: string): string | undefined =>
    address.get(name) === served.ignored[name] ? undefined : address.get(name);
  const filters: DetectionFilters = Object.fromEntries(
    filterNames.flatMap((name) => (usable(name) ? [[name, usable(name)]] : [])),
  );
  const listed: DetectionFilters = reviewing ? { ...filters, status: 'UNREVIEWED' } : filters;
  const cursor = usable('cursor');
  const keyOf = (of: string, given: DetectionFilters, from?: string): string =>
    JSON.stringify([of, ...filterNames.map((name) => given[name]), from]);
  const listKey = keyOf(reviewing ? 'review' : kind, listed, cursor);

  // What the server sent is out of date by the time anyone comes back to its filters.
  const [asServed, setAsServed] = useState(true);
  const matches = listKey === keyOf(served.kind, served.filters, served.cursor);
  if (asServed && !matches) setAsServed(false);
  const page = useApiQuery(
    `GET /missions/{id}/${kind}`,
    { params: { id: mission.id }, query: { ...listed, cursor } },
    { initial: asServed && matches ? served.page : undefined, keepPrevious: true },
  );
  const inForce = reviewing || shown === 'targets' || shown === 'detections';
  return { kind, reviewing, filters: inForce ? filters : {}, cursor, listKey, page };
}
