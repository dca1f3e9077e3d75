import { useApiQuery, type QueryResult } from '@/components/console/kit/data/use-api-query';
import { useWorkspace } from '@/components/console/workspace/context';
import type { DigList, DigListSummary } from '@/lib/records/schemas/dig-list';
import type { DigFigures } from '@/lib/records/schemas/finding';

export function useDigFigures(): QueryResult<DigFigures> {
  const { id } = useWorkspace().mission;
  return useApiQuery('GET /missions/{id}/digs', { params: { id } });
}

/** The mission's lists, or only those that hold a target. Clients may read none. */
export function useDigLists(target?: string): QueryResult<{ items: DigListSummary[] }> {
  const { mission, canChange } = useWorkspace();
  const input = { params: { id: mission.id }, query: { target } };
  return useApiQuery('GET /missions/{id}/dig-lists', canChange ? input : null);
}

/**
 * The list that the map draws: the chosen one, or the one from which the chosen target was opened.
 * Another mission's list counts as not there.
 */
export function useShownList(): QueryResult<DigList> {
  const { mission, chosen, address, canChange } = useWorkspace();
  const id = chosen?.startsWith('L-') ? chosen : chosen && address.get('list');
  const reading = useApiQuery('GET /dig-lists/{id}', id && canChange ? { params: { id } } : null);
  const isForeign = reading.data && reading.data.missionId !== mission.id;
  return isForeign || !canChange ? { gone: true, previous: false } : reading;
}
