import { UserCheck } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { useWorkspace } from '@/components/console/workspace/context';
import type { TargetVersion } from './use-verdicts';

/** Time to notice that the target is another one. */
const LOOK_MS = 1500;

interface ColleagueVerdict {
  /** The last target that somebody else judged while it was on screen. */
  judged: TargetVersion | undefined;
  /** While it is true, a key or a tap was meant for that target, and must give no verdict. */
  isHeld: boolean;
  /** Starts the wait again, since whoever is still pressing keys has not looked up. */
  holdLonger: () => void;
}

/** Moves on from a target that a colleague judges while it is on screen. */
export function useColleagueVerdict(
  target: TargetVersion | undefined,
  isOwn: (target: TargetVersion) => boolean,
  forward: () => void,
): ColleagueVerdict {
  const openId = target?.status === 'UNREVIEWED' ? target.id : undefined;
  const [lastOpenId, setLastOpenId] = useState(openId);
  const [passed, setPassed] = useState<TargetVersion[]>([]);
  const [presses, setPresses] = useState<number | null>(null);

  if (openId !== lastOpenId) {
    setLastOpenId(openId);
    // Only once for each, so that a reviewer can go back and look at it.
    const isNews = target && target.id === lastOpenId && !passed.some(({ id }) => id === target.id);
    if (isNews && !isOwn(target)) {
      setPassed([...passed, target]);
      setPresses(0);
    }
  }

  const judged = passed.at(-1);
  const moveOn = useEffectEvent(() => {
    // A dialog would go with its target, and take what is typed in it.
    if (!document.querySelector('dialog[open]')) forward();
  });
  useEffect(() => {
    if (judged) moveOn();
  }, [judged]);

  const shownId = target?.id;
  useEffect(() => {
    if (presses === null || !shownId) return;
    const timer = setTimeout(() => setPresses(null), LOOK_MS);
    return () => clearTimeout(timer);
  }, [presses, shownId]);

  return {
    judged,
    isHeld: presses !== null,
    holdLonger: () => setPresses((count) => (count === null ? null : count + 1)),
  };
}

/** Says who gave a target its verdict. */
export function JudgedBy({ target: { id, status } }: { target: TargetVersion }): ReactElement {
  const t = useTranslations();
  const { data } = useApiQuery('GET /missions/{id}/history', {
    params: { id: useWorkspace().mission.id },
    query: { target: id, limit: 50 },
  });
  const by = data?.items.find(({ action }) => action === 'detection-reviewed')?.by;
  return (
    <>
      <UserCheck aria-hidden className="size-4 shrink-0" />
      <span className="min-w-0 wrap-anywhere">
        {t('layers.colleague.judged', {
          id,
          by: by ?? t('layers.colleague.somebody'),
          status: t(`console.status.${status}`),
        })}
      </span>
    </>
  );
}
