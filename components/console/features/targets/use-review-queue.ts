import { useEffect, useEffectEvent, useState } from 'react';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { useTargets } from './provider';

export interface ReviewQueue {
  /** Undefined while the list is read, after its end, and while a verdict is known to be unsaved. */
  target: ShownTarget | undefined;
  upcoming: ShownTarget[];
  ended: boolean;
  forward: () => void;
  /** Undefined at the start of the list. */
  back: (() => void) | undefined;
  show: (id: string) => void;
  restart: () => void;
}

/** Goes down the unreviewed targets, from page to page. The one in hand is the page's chosen record. */
export function useReviewQueue(): ReviewQueue {
  const { address, choose, chosen: chosenId } = useWorkspace();
  const { rows, rowsKey, listKey, page, chosen, verdicts, tidy } = useTargets();
  const [passedAll, setPassedAll] = useState(false);
  const isRead = rowsKey === listKey && page.data !== undefined;
  const queue = isRead ? rows : [];
  const at = queue.findIndex(({ item }) => item.id === chosenId);
  const upcoming = queue
    .slice(at + 1)
    .flatMap(({ item, left }) => (left ? [] : [verdicts.latest(item)]))
    .filter(({ id, status }) => status === 'UNREVIEWED' && !verdicts.isSaving(id));

  const nextPage = page.data?.next;
  const isLast = isRead && upcoming.length === 0 && !nextPage;

  function show(id: string): void {
    setPassedAll(false);
    choose(id, { replace: true });
  }

  function chooseNext(): void {
    if (upcoming[0] || !nextPage) choose(upcoming[0]?.id, { replace: true });
    else address.go({ cursor: nextPage, chosen: undefined }, { replace: true });
  }

  function forward(): void {
    if (!isRead) return;
    setPassedAll(isLast);
    chooseNext();
  }

  // Which target is first is known only once the list has been read.
  const needsFirst = isRead && !isLast && !passedAll && !chosenId?.startsWith('T-');
  const begin = useEffectEvent(chooseNext);
  useEffect(() => {
    if (needsFirst) begin();
  }, [needsFirst, listKey]);

  const isHeldUp = verdicts.unsaved.length > 0;
  const target = isHeldUp ? undefined : chosen.data;
  const ended = (passedAll || isLast) && !chosenId?.startsWith('T-');
  const previous = ended ? queue.at(-1) : queue[at - 1];
  return {
    target,
    upcoming,
    ended,
    forward,
    back: isHeldUp ? undefined : previous && (() => show(previous.item.id)),
    show,
    restart() {
      tidy();
      setPassedAll(false);
      address.go({ cursor: undefined, chosen: undefined }, { replace: true });
    },
  };
}
