import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Answer, Api } from '@/lib/api/client';
import type { Finding } from '@/lib/records/schemas/finding';

const route = 'GET /missions/{id}/findings';

/** The findings that closing some targets could take out of the queue. Null if there are surely none. */
export type Waiting = Finding[] | null;

function waitingIn({ items, next }: Answer<typeof route>, ids: string[]): Waiting {
  const closing = new Set(ids);
  const waiting = items.filter(
    ({ targetId, itemTargetId }) => closing.has(targetId) || closing.has(itemTargetId ?? targetId),
  );
  return waiting.length > 0 || next !== null ? waiting : null;
}

interface WaitingFindings {
  /** Undefined until the queue has answered. A queue that cannot be read may hold anything. */
  at: (ids: string[]) => Waiting | undefined;
  /** Asks the server, for a verdict that came before the queue's answer. */
  read: (api: Api, ids: string[]) => Promise<Waiting>;
}

export function useWaitingFindings(): WaitingFindings {
  const { mission, canChange } = useWorkspace();
  const input = { params: { id: mission.id }, query: { state: 'queued', limit: 500 } } as const;
  const { data, error } = useApiQuery(route, canChange ? input : null);
  return {
    at: (ids) => (data ? waitingIn(data, ids) : error ? [] : undefined),
    read: async (api, ids) => waitingIn(await api(route, input), ids),
  };
}
