'use client';

import { Ban, Check, CircleDot, Reply, Trash2, UserCheck, UserX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useId, useRef, type ReactElement, type ReactNode } from 'react';
import { useSession } from '@/components/console/kit/data/provider';
import { useSave } from '@/components/console/kit/data/use-save';
import { DeliveryStatus, useRefreshWhileSending } from '@/components/console/kit/delivery-status';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { PhoneLink } from '@/components/console/kit/phone-link';
import { Time } from '@/components/console/kit/values';
import { Badge } from '@/components/ui/badge';
import { Button, buttonClass } from '@/components/ui/button';
import type { Api } from '@/lib/api/client';
import type { InboxItem } from '@/lib/enquiries/inbox';
import { EnquiryField, MissionActions } from './make-mission';

/** The buttons of each state, with the state that each leads to. */
const moves = {
  new: [
    ['handle', 'handled'],
    ['spam', 'spam'],
  ],
  handled: [['reopen', 'new']],
  spam: [['restore', 'new']],
} as const;

function EnquiryActions({ item }: { item: InboxItem }): ReactElement {
  const { reference, name, email, source, state, decision, missionId } = item;
  const t = useTranslations('enquiries.actions');
  const { save, saving } = useSave();
  const { companyName: company = '' } = useSession();
  const params = { reference };
  const undecided = source === 'client-portal' && state !== 'spam' && decision !== 'approved';

  const decide = (verdict: 'approved' | 'declined') => (api: Api) =>
    api('POST /enquiries/{reference}/decision', { params, body: { decision: verdict } });
  const moveTo = (next: InboxItem['state']) => (api: Api) =>
    api('PATCH /enquiries/{reference}', { params, body: { state: next } });

  return (
    <div className="col-span-full flex flex-wrap items-center gap-2 border-t border-line px-4 py-2.5">
      <MissionActions item={item} />
      {undecided && (
        <FormButton
          variant="primary"
          label={t('approve.label')}
          title={t('approve.title', params)}
          submitLabel={t('approve.confirm')}
          onSubmit={decide('approved')}
        >
          <p className="wrap-anywhere">{t('approve.text', { email })}</p>
        </FormButton>
      )}
      {undecided && !decision && (
        <Button
          size="sm"
          aria-disabled={saving}
          onClick={() => saving || save(t('decline.what', { name }), decide('declined'))}
        >
          {t('decline.label')}
        </Button>
      )}
      <a
        href={replyLink(email, t('replySubject', { company, reference }))}
        className={buttonClass({ size: 'sm' })}
      >
        <Reply aria-hidden />
        {t('reply')}
      </a>
      {moves[state].map(([action, next]) => (
        <Button
          key={action}
          size="sm"
          aria-disabled={saving}
          onClick={() => saving || save(t(`${action}.what`, { name }), moveTo(next))}
        >
          {t(`${action}.label`)}
        </Button>
      ))}
      <FormButton
        variant="quiet"
        className="ml-auto"
        icon={Trash2}
        label={t('erase.label')}
        title={t('erase.title', params)}
        submitLabel={t('erase.confirm')}
        onSubmit={(api) => api('DELETE /enquiries/{reference}', { params })}
      >
        <p className="wrap-anywhere">{t('erase.text', { name })}</p>
        {missionId && <p>{t('erase.mission', { id: missionId })}</p>}
      </FormButton>
    </div>
  );
}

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
          {item.phone && (
            <p className="text-sm wrap-anywhere text-muted">
              <PhoneLink phone={item.phone} />
            </p>
          )}
        </div>
        {item.field && (
          <div className="my-4">
            <EnquiryField item={item} />
          </div>
        )}
        {item.place && (
          <p className="mt-2 max-w-[75ch] text-sm wrap-anywhere whitespace-pre-wrap">
            <span className="text-muted">{t('place')}</span> {item.place}
          </p>
        )}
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

/** Every part is escaped, so a visitor's address cannot add recipients or a body of its own. */
function replyLink(email: string, subject: string): string {
  const address = email.split('@').map(encodeURIComponent).join('@');
  return `mailto:${address}?subject=${encodeURIComponent(subject)}`;
}
