import { useApiQuery } from '@/components/console/data/use-api-query';
import { useWorkspace } from '@/components/console/mission/frame/context';
import type { Finding } from '@/lib/records/schemas/finding';

/** Gives the waiting findings that closing these records could take out of the queue, or null if there are none. */
export type WaitingAt = (items: { id: string; targetId?: string | null }[]) => Finding[] | null;

export function useWaitingFindings(): WaitingAt {
  const { mission, canChange } = useWorkspace();
  const { data, error } = useApiQuery(
    'GET /missions/{id}/findings',
    canChange ? { params: { id: mission.id }, query: { state: 'queued', limit: 500 } } : null,
  );
  return (items) => {
    // A detection that does not name its target may belong to any.
    const ids = new Set(items.map(({ id, targetId }) => (id.startsWith('T-') ? id : targetId)));
    const waiting = (data?.items ?? []).filter(
      ({ targetId, itemTargetId }) =>
        ids.has(undefined) || ids.has(targetId) || ids.has(itemTargetId ?? targetId),
    );
    const mayBeMore = data ? data.next !== null : Boolean(error);
    return waiting.length > 0 || mayBeMore ? waiting : null;
  };
}
