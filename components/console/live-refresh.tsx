'use client';

import { WifiOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  useTransition,
  type ReactElement,
} from 'react';
import { ApiError, useApi } from './api';
import { Time } from './values';

const POLL_MS = 2500;
const STALE_MS = 8000;

/** Keeps a server-rendered page current by polling, and says so loudly when it cannot. */
export function LiveRefresh({ revision }: { revision: string }): ReactElement | null {
  const t = useTranslations('console.stale');
  const api = useApi();
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  const [staleSince, setStaleSince] = useState<number | null>(null);
  // The last moment at which the screen is known to have matched the records.
  const currentAt = useRef(0);

  useEffect(() => {
    currentAt.current = Date.now();
  }, [revision]);

  const judge = useEffectEvent(() =>
    setStaleSince(Date.now() - currentAt.current > STALE_MS ? currentAt.current : null),
  );

  const poll = useEffectEvent(async () => {
    if (document.hidden) return;
    try {
      const latest = await api<{ revision: string }>(
        'GET',
        '/revision',
        undefined,
        AbortSignal.timeout(STALE_MS),
      );
      if (latest.revision === revision) currentAt.current = Date.now();
      else if (!refreshing) startRefresh(() => router.refresh());
      judge();
    } catch (error) {
      // The session has ended: the records must leave the screen.
      if (error instanceof ApiError && error.status === 401) window.location.reload();
    }
  });

  useEffect(() => {
    const onVisible = (): void => void poll();
    const timers = [
      setInterval(onVisible, POLL_MS),
      setInterval(() => document.hidden || judge(), 1000),
    ];
    document.addEventListener('visibilitychange', onVisible);
    return () => {
      timers.forEach(clearInterval);
      document.removeEventListener('visibilitychange', onVisible);
    };
  }, []);

  if (staleSince === null) return null;
  return (
    <div
      role="alert"
      className="sticky top-2 z-30 flex gap-3 rounded-sm bg-fault px-4 py-3 text-on-accent shadow-xl"
    >
      <WifiOff aria-hidden className="mt-0.5 size-5 shrink-0" />
      <p>
        <strong className="font-semibold">{t('title')}</strong>{' '}
        {t.rich('text', { time: () => <Time value={staleSince} style="clock" /> })}
      </p>
    </div>
  );
}
