'use client';

import { Clock, MailCheck, MailX, RotateCw } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useEffect, type ReactElement } from 'react';
import { useAction } from '@/components/console/api';
import { Time } from '@/components/console/values';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Delivery } from '@/lib/mail/delivery';

const REFRESH_MS = 3000;

const looks = {
  sent: { tone: 'ok', Icon: MailCheck },
  waiting: { tone: 'neutral', Icon: Clock },
  failed: { tone: 'fault', Icon: MailX },
} as const;

/** Reads the page again while any of its mail is waiting, so that the outcome appears. */
export function useRefreshWhileSending(deliveries: (Delivery | null)[]): void {
  const router = useRouter();
  const waiting = deliveries.some((delivery) => delivery?.state === 'waiting');
  useEffect(() => {
    if (!waiting) return;
    const timer = setInterval(async () => {
      if (document.hidden) return;
      // Refreshing with the server away would replace the page with the browser's error.
      const health = await fetch('/api/health').catch(() => null);
      if (health?.ok) router.refresh();
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [router, waiting]);
}

/** How a mail has fared. One that has failed shows the server's reply, and can be tried again. */
export function DeliveryStatus({
  delivery: { state, attempts, lastError, nextAttemptAt },
  resendPath,
}: {
  delivery: Delivery;
  resendPath: string;
}): ReactElement {
  const t = useTranslations('enquiries.delivery');
  const { run, pending, error } = useAction();
  const { tone, Icon } = looks[state];
  return (
    <div className="grid justify-items-start gap-1.5 text-xs text-muted">
      <Badge tone={tone} icon={<Icon aria-hidden />}>
        {t(state)}
      </Badge>
      {lastError && (
        <>
          <p className="wrap-anywhere">{t('error', { attempts, reply: lastError })}</p>
          {nextAttemptAt && (
            <p>{t.rich('next', { time: () => <Time value={nextAttemptAt} style="clock" /> })}</p>
          )}
          <Button
            size="sm"
            aria-disabled={pending}
            onClick={() => pending || run((api) => api('POST', resendPath))}
          >
            <RotateCw aria-hidden />
            {t('retry')}
          </Button>
        </>
      )}
      {error && <Notice tone="fault">{error}</Notice>}
    </div>
  );
}
