'use client';

import { Ban, Check, CircleDot, UserCheck, UserX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useId, useRef, type ReactElement, type ReactNode } from 'react';
import { DeliveryStatus, useRefreshWhileSending } from '@/components/console/kit/delivery-status';
import { Time } from '@/components/console/kit/values';
import { Badge } from '@/components/ui/badge';
import type { InboxItem } from '@/lib/enquiries/inbox';
import { EnquiryActions } from './enquiry-actions';

const icons = {
  new: <CircleDot aria-hidden />,
  handled: <Check aria-hidden />,
  spam: <Ban aria-hidden />,
  approved: <UserCheck aria-hidden />,
  declined: <UserX aria-hidden />,
};

function EnquiryCard({ item }: { item: InboxItem }): ReactElement {
  const t = useTranslations('enquiries');
  const id = useId();
  const { reference, state, decision, delivery } = item;
  return (
    <article
      aria-labelledby={id}
      tabIndex={-1}
      className="grid grid-cols-1 rounded-md border border-line bg-surface md:grid-cols-[1fr_16rem]"
    >
      <div className="min-w-0 p-4">
        <div className="flex flex-wrap items-baseline gap-x-3">
          <h2 id={id} className="font-semibold wrap-anywhere">
            {item.name}
          </h2>
          <p className="text-sm wrap-anywhere text-muted">{item.email}</p>
        </div>
        <p className="mt-2 max-w-[75ch] text-sm leading-relaxed wrap-anywhere whitespace-pre-wrap">
          {item.message}
        </p>
      </div>
      <div className="grid content-start gap-2 border-line px-4 pb-4 text-xs text-muted md:border-l md:pt-4">
        <div className="flex flex-wrap gap-1.5">
          <Badge tone={state === 'new' ? 'accent' : 'neutral'} icon={icons[state]}>
            {t(`states.${state}`)}
          </Badge>
          {decision && (
            <Badge tone={decision === 'approved' ? 'ok' : 'neutral'} icon={icons[decision]}>
              {t(`decisions.${decision}`)}
            </Badge>
          )}
        </div>
        <p className="leading-relaxed">
          <span className="text-ink">{t(`sources.${item.source}`)}</span> ·{' '}
          <span className="whitespace-nowrap tabular-nums">{reference}</span>
          <br />
          <Time value={item.receivedAt} />
        </p>
        {delivery ? (
          <DeliveryStatus
            delivery={delivery}
            label={t(`delivery.${delivery.state}`)}
            resend={(api) => api('POST /enquiries/{reference}/resend', { params: { reference } })}
          />
        ) : (
          <p>{t('delivery.none')}</p>
        )}
      </div>
      <EnquiryActions item={item} />
    </article>
  );
}

/** The enquiries, or the children when there are none. */
export function EnquiryList({
  items,
  children,
}: {
  items: InboxItem[];
  children: ReactNode;
}): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  const lastFocus = useRef<{ control: Element; card: HTMLElement | null }>(null);
  useRefreshWhileSending(items.map(({ delivery }) => delivery));

  // A pressed button goes once it has worked. Its card takes the focus, or the list if that went too.
  useEffect(() => {
    if (!lastFocus.current || document.activeElement !== document.body) return;
    const { control, card } = lastFocus.current;
    if (!control.isConnected)
      (card?.isConnected ? card : list.current)?.focus({ preventScroll: true });
  }, [items]);

  return (
    <div
      ref={list}
      tabIndex={-1}
      onFocus={({ target }) => {
        lastFocus.current = { control: target, card: target.closest('article') };
      }}
      className="grid grid-cols-1 gap-3 outline-none"
    >
      {items.map((item) => (
        <EnquiryCard key={item.reference} item={item} />
      ))}
      {items.length === 0 && (
        <div className="rounded-md border border-dashed border-line">{children}</div>
      )}
    </div>
  );
}
