'use client';

import { useQueryClient } from '@tanstack/react-query';
import { LockKeyhole, WifiOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  useSyncExternalStore,
  type ReactElement,
  type ReactNode,
} from 'react';
import { useSession } from '@/components/console/kit/data/provider';
import {
  lastReadAt,
  STALE_MS,
  useRefresh,
  useRevision,
} from '@/components/console/kit/data/refresh';
import { noteSignedIn, wasSignedIn } from '@/components/console/kit/data/tab-memory';
import { SignInLink } from '@/components/console/kit/links';
import { Time } from '@/components/console/kit/values';
import { buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';

/** Has the screen read again when a record changes, and says so loudly when it cannot be kept current. */
function StaleWarning(): ReactElement | null {
  const t = useTranslations('console.stale');
  const client = useQueryClient();
  const refresh = useRefresh();
  const { data: revision, dataUpdatedAt } = useRevision({ poll: true });
  const [staleSince, setStaleSince] = useState<number | null>(null);
  // The last moment at which the screen is known to have matched the records.
  const currentAt = useRef(0);

  // The first answer counts too: a record may have changed since the server rendered the page.
  useEffect(() => {
    if (revision) void refresh();
  }, [revision, refresh]);

  const judge = useEffectEvent(() => {
    if (document.hidden) return;
    const reading = client.isFetching({
      queryKey: ['records'],
      predicate: ({ state }) => state.isInvalidated || state.fetchFailureCount > 0,
    });
    currentAt.current ||= Date.now();
    currentAt.current = Math.max(currentAt.current, reading ? lastReadAt(client) : dataUpdatedAt);
    setStaleSince(Date.now() - currentAt.current > STALE_MS ? currentAt.current : null);
  });
  useEffect(() => {
    const timer = setInterval(judge, 1000);
    return () => clearInterval(timer);
  }, []);

  if (staleSince === null) return null;
  // It lies over the header, so that nothing under a finger moves when it comes or goes.
  return (
    <div
      role="alert"
      className="pointer-events-none fixed inset-x-0 top-0 z-1100 flex min-h-12 items-center justify-center gap-3 bg-fault px-4 py-1.5 text-sm text-on-accent shadow-xl print:hidden"
    >
      <WifiOff aria-hidden className="size-5 shrink-0" />
      <p>
        <strong className="font-semibold">{t('title')}</strong>{' '}
        {t.rich('text', { time: () => <Time value={staleSince} style="clock" /> })}
      </p>
    </div>
  );
}

function SessionEnded(): ReactElement {
  const t = useTranslations('console.session');
  const client = useQueryClient();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    client.removeQueries({ queryKey: ['records'] });
    heading.current?.focus();
  }, [client]);

  // The mailed link opens another tab. This one, which holds the drafts, follows when that has signed in.
  const [endedAt] = useState(Date.now);
  const { dataUpdatedAt } = useRevision({ poll: true });
  useEffect(() => {
    if (dataUpdatedAt > endedAt) window.location.reload();
  }, [dataUpdatedAt, endedAt]);

  return (
    <div className="mx-auto grid max-w-md justify-items-center gap-3 px-4 py-24 text-center">
      <LockKeyhole aria-hidden className="size-8 text-muted" />
      <h1 ref={heading} tabIndex={-1} className="text-xl font-semibold outline-none">
        {t('title')}
      </h1>
      <p className="mb-2 text-sm leading-relaxed text-muted">{t('text')}</p>
      <SignInLink className={buttonClass({ variant: 'primary' })}>{t('signIn')}</SignInLink>
    </div>
  );
}

const neverChanges = (): (() => void) => () => {};

/** Shows a console page for as long as its session lasts, and then says that the session has ended. */
export function SessionGate({ children }: { children: ReactNode }): ReactElement {
  const t = useTranslations('console.session');
  const { personId, ended } = useSession();
  const hadSession = useSyncExternalStore(neverChanges, wasSignedIn, () => false);
  useEffect(() => {
    if (personId) noteSignedIn(personId);
  }, [personId]);

  if (ended) return <SessionEnded />;
  return (
    <>
      {personId && <StaleWarning />}
      {!personId && hadSession && (
        <Notice tone="fault">
          {t('sample')} <SignInLink className="text-link">{t('signIn')}</SignInLink>
        </Notice>
      )}
      {children}
    </>
  );
}
