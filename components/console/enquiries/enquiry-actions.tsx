'use client';

import { Reply, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useAction, type Api } from '@/components/console/api';
import { DialogButton } from '@/components/console/dialog-button';
import { FormDialog } from '@/components/console/form-dialog';
import { Button, buttonClass } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { InboxItem } from '@/lib/enquiries/inbox';
import { company } from '@/lib/site/company';
import { replyLink } from './address';

/** The buttons of each state, with the state that each leads to. */
const moves = {
  new: [
    ['handle', 'handled'],
    ['spam', 'spam'],
  ],
  handled: [['reopen', 'new']],
  spam: [['restore', 'new']],
} as const;

export function EnquiryActions({
  item: { reference, name, email, source, state, decision },
  onDone,
}: {
  item: InboxItem;
  onDone: (outcome: string) => void;
}): ReactElement {
  const t = useTranslations('enquiries.actions');
  const { run, pending, error } = useAction();
  const path = `/enquiries/${reference}`;
  const undecided = source === 'client-portal' && state !== 'spam' && decision !== 'approved';

  type Name = 'approve' | 'decline' | 'erase' | (typeof moves)[typeof state][number][0];
  const call =
    (action: Name, ...request: Parameters<Api>) =>
    (api: Api): Promise<void> =>
      api(...request).then(() => onDone(t(`${action}.done`, { name, email })));
  const decline = call('decline', 'POST', `${path}/decision`, { decision: 'declined' });

  return (
    <div className="col-span-full flex flex-wrap items-center gap-2 border-t border-line px-4 py-2.5">
      {undecided && (
        <DialogButton
          size="sm"
          variant="primary"
          dialog={(close) => (
            <FormDialog
              title={t('approve.title')}
              submitLabel={t('approve.confirm')}
              onClose={close}
              onSubmit={call('approve', 'POST', `${path}/decision`, { decision: 'approved' })}
            >
              <p className="wrap-anywhere">{t('approve.text', { email })}</p>
            </FormDialog>
          )}
        >
          {t('approve.label')}
        </DialogButton>
      )}
      {undecided && !decision && (
        <Button size="sm" aria-disabled={pending} onClick={() => pending || run(decline)}>
          {t('decline.label')}
        </Button>
      )}
      <a
        href={replyLink(email, t('replySubject', { company: company.name, reference }))}
        className={buttonClass({ size: 'sm' })}
      >
        <Reply aria-hidden />
        {t('reply')}
      </a>
      {moves[state].map(([action, next]) => (
        <Button
          key={action}
          size="sm"
          aria-disabled={pending}
          onClick={() => pending || run(call(action, 'PATCH', path, { state: next }))}
        >
          {t(`${action}.label`)}
        </Button>
      ))}
      <DialogButton
        size="sm"
        variant="quiet"
        className="ml-auto"
        dialog={(close) => (
          <FormDialog
            title={t('erase.title')}
            submitLabel={t('erase.confirm')}
            onClose={close}
            onSubmit={call('erase', 'DELETE', path)}
          >
            <p className="wrap-anywhere">{t('erase.text', { name })}</p>
          </FormDialog>
        )}
      >
        <Trash2 aria-hidden />
        {t('erase.label')}
      </DialogButton>
      {error && (
        <Notice tone="fault" className="w-full">
          {error}
        </Notice>
      )}
    </div>
  );
}
