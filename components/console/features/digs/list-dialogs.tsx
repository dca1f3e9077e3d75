'use client';

import { Download, Printer } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DownloadLink } from '@/components/console/kit/download-link';
import { AccessDialog } from '@/components/console/kit/forms/access-dialog';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { Dialog } from '@/components/ui/dialog';
import { apiAddress } from '@/lib/api/client';
import { localePath } from '@/lib/i18n/routing';
import { digListFormats } from '@/lib/records/file-vocabulary';
import type { DigListSummary } from '@/lib/records/schemas/dig-list';
import { separatorFor } from '@/lib/records/separators';

/** Gives a list to teams, and takes it back. */
export function TeamsDialog({
  list,
  onClose,
}: {
  list: DigListSummary;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('digStage.teams');
  const { data, error } = useApiQuery('GET /teams', {});
  const hasList = (id: string): boolean => list.teams.some((team) => team.id === id);

  return (
    <AccessDialog
      title={t('title', { id: list.id })}
      words={{ text: t('text'), legend: t('which'), none: t('none'), save: t('save') }}
      people={data?.items.map((team) => ({ ...team, hasAccess: hasList(team.id) }))}
      error={error}
      onClose={onClose}
      setAccess={(api, personId, given) =>
        api(`${given ? 'PUT' : 'DELETE'} /dig-lists/{id}/team/{personId}`, {
          params: { id: list.id, personId },
        })
      }
    />
  );
}

const ROW = 'flex items-center gap-3 px-3 py-2.5 -outline-offset-2 hover:bg-raised';

function Form({ form }: { form: 'sheet' | (typeof digListFormats)[number] }): ReactElement {
  const t = useTranslations('digSheets.downloads');
  const Icon = form === 'sheet' ? Printer : Download;
  return (
    <>
      <span className="min-w-0 flex-1">
        <span className="block font-medium">{t(`${form}.name`)}</span>{' '}
        <span className="text-muted">{t(`${form}.use`)}</span>
      </span>
      <Icon aria-hidden className="size-4 shrink-0 text-accent" />
    </>
  );
}

/** A button that offers a dig list on paper and as files. */
export function ListDownloads({ listId }: { listId: string }): ReactElement {
  const t = useTranslations('digSheets.downloads');
  const locale = useLocale();
  const separator = separatorFor(locale) === 'semicolon' ? 'semicolon' : undefined;

  const dialog = (close: () => void): ReactElement => (
    <Dialog title={t('title', { id: listId })} onClose={close}>
      <ul className="divide-y divide-line rounded-sm border border-line text-sm">
        <li>
          <a href={localePath(locale, `/dashboard/dig-lists/${listId}/sheet`)} className={ROW}>
            <Form form="sheet" />
          </a>
        </li>
        {digListFormats.map((format) => (
          <li key={format}>
            <DownloadLink
              href={apiAddress('GET /dig-lists/{id}/export', {
                params: { id: listId },
                query: { format, separator: format === 'csv' ? separator : undefined },
              })}
              className={ROW}
            >
              <Form form={format} />
            </DownloadLink>
          </li>
        ))}
      </ul>
      <p className="mt-3 text-sm text-muted">{t('note')}</p>
    </Dialog>
  );

  return (
    <DialogButton size="sm" dialog={dialog}>
      <Printer aria-hidden />
      {t('open')}
    </DialogButton>
  );
}
