'use client';

import { Reply, Trash2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useSave } from '@/components/console/kit/data/use-save';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { Button, buttonClass } from '@/components/ui/button';
import type { Api } from '@/lib/api/client';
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
}: {
  item: InboxItem;
}): ReactElement {
  const t = useTranslations('enquiries.actions');
  const { save, saving } = useSave();
  const params = { reference };
  const undecided = source === 'client-portal' && state !== 'spam' && decision !== 'approved';

  const decide = (verdict: 'approved' | 'declined') => (api: Api) =>
    api('POST /enquiries/{reference}/decision', { params, body: { decision: verdict } });
  const moveTo = (next: InboxItem['state']) => (api: Api) =>
    api('PATCH /enquiries/{reference}', { params, body: { state: next } });

  return (
    <div className="col-span-full flex flex-wrap items-center gap-2 border-t border-line px-4 py-2.5">
      {undecided && (
        <DialogButton
          size="sm"
          variant="primary"
          dialog={(close) => (
            <FormDialog
              title={t('approve.title', params)}
              submitLabel={t('approve.confirm')}
              onClose={close}
              onSubmit={decide('approved')}
            >
              <p className="wrap-anywhere">{t('approve.text', { email })}</p>
            </FormDialog>
          )}
        >
          {t('approve.label')}
        </DialogButton>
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
          aria-disabled={saving}
          onClick={() => saving || save(t(`${action}.what`, { name }), moveTo(next))}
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
            title={t('erase.title', params)}
            submitLabel={t('erase.confirm')}
            onClose={close}
            onSubmit={(api) => api('DELETE /enquiries/{reference}', { params })}
          >
            <p className="wrap-anywhere">{t('erase.text', { name })}</p>
          </FormDialog>
        )}
      >
        <Trash2 aria-hidden />
        {t('erase.label')}
      </DialogButton>
    </div>
  );
}
