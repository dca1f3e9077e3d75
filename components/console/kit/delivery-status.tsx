'use client';

import { Clock, MailCheck, MailX, RotateCw } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { Api } from '@/lib/api/client';
import type { Delivery } from '@/lib/mail/outbox';
import { useLivePage } from './data/refresh';
import { useSave } from './data/use-save';
import { Time } from './values';

const REFRESH_MS = 3000;

const looks = {
  sent: { tone: 'ok', Icon: MailCheck },
  waiting: { tone: 'neutral', Icon: Clock },
  failed: { tone: 'fault', Icon: MailX },
} as const;

/** Reads the page again after each save, and every few seconds while any of its mail is waiting. */
export function useRefreshWhileSending(deliveries: (Delivery | null)[]): void {
  const waiting = deliveries.some((delivery) => delivery?.state === 'waiting');
  useLivePage({ pollMs: waiting ? REFRESH_MS : undefined });
}

/** How a mail has fared. One that has failed shows the server's reply, and can be tried again. */
export function DeliveryStatus({
  delivery: { state, attempts, lastError, nextAttemptAt, deliveredTo },
  label,
  resend,
}: {
  delivery: Delivery;
  /** Its state, in words that say whom the mail is for. */
  label: string;
  resend: (api: Api) => Promise<unknown>;
}): ReactElement {
  const t = useTranslations('enquiries.delivery');
  const { save, saving } = useSave();
  const { tone, Icon } = looks[state];
  return (
    <div className="grid justify-items-start gap-1.5 text-xs text-muted">
      <Badge tone={tone} icon={<Icon aria-hidden />}>
        {label}
      </Badge>
      {lastError && (
        <>
          <p className="wrap-anywhere">{t('error', { attempts, reply: lastError })}</p>
          {deliveredTo.length > 0 && (
            <p className="wrap-anywhere">{t('reached', { addresses: deliveredTo.join(', ') })}</p>
          )}
          {nextAttemptAt && (
            <p>{t.rich('next', { time: () => <Time value={nextAttemptAt} style="clock" /> })}</p>
          )}
          <Button
            size="sm"
            aria-disabled={saving}
            onClick={() => saving || save(t('retrying'), resend)}
          >
            <RotateCw aria-hidden />
            {t('retry')}
          </Button>
        </>
      )}
    </div>
  );
}
