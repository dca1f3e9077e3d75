'use client';

import { Printer } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DownloadRow } from '@/components/console/kit/download-link';
import { AccessDialog } from '@/components/console/kit/forms/access-dialog';
import { ViewButton } from '@/components/console/kit/forms/dialogs';
import { useWorkspace } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { ChoiceRow } from '@/components/console/workspace/navigation';
import { FaultNotice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/panel';
import { apiAddress } from '@/lib/api/client';
import { localePath } from '@/lib/i18n/routing';
import { digListFormats, separatorFor } from '@/lib/records/file-vocabulary';
import type { DigListSummary } from '@/lib/records/schemas/dig-list';
import { ListStatus } from './badges';
import { DigAlerts } from './findings-list';
import { IssueButton } from './issue-dialog';
import { useDigLists } from './queries';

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
  const text = useWorkspace().canShare ? t('text') : `${t('text')} ${t('missing')}`;
  const hasList = (id: string): boolean => list.teams.some((team) => team.id === id);

  return (
    <AccessDialog
      title={t('title', { id: list.id })}
      submitLabel={t('save')}
      onClose={onClose}
      groups={[
        {
          words: { text, legend: t('which'), none: t('none') },
          people: data?.items.map((team) => ({ ...team, hasAccess: hasList(team.id) })),
          error,
          setAccess: (api, personId, given) =>
            api(`${given ? 'PUT' : 'DELETE'} /dig-lists/{id}/team/{personId}`, {
              params: { id: list.id, personId },
            }),
        },
      ]}
    />
  );
}

/** A button that offers a dig list on paper and as files. */
export function ListDownloads({ listId }: { listId: string }): ReactElement {
  const t = useTranslations('digSheets.downloads');
  const locale = useLocale();
  const separator = separatorFor(locale) === 'semicolon' ? 'semicolon' : undefined;

  return (
    <ViewButton icon={Printer} label={t('open')} title={t('title', { id: listId })}>
      <ul className="divide-y divide-line rounded-sm border border-line text-sm">
        <DownloadRow
          isPage
          href={localePath(locale, `/dashboard/dig-lists/${listId}/sheet`)}
          name={t('sheet.name')}
          use={t('sheet.use')}
        />
        {digListFormats.map((format) => (
          <DownloadRow
            key={format}
            name={t(`${format}.name`)}
            use={t(`${format}.use`)}
            href={apiAddress('GET /dig-lists/{id}/export', {
              params: { id: listId },
              query: { format, separator: format === 'csv' ? separator : undefined },
            })}
          />
        ))}
      </ul>
      <p className="mt-3 text-sm text-muted">{t('note')}</p>
    </ViewButton>
  );
}

/** The mission's dig lists, each with its progress. */
export function DigLists(): ReactElement {
  const t = useTranslations('digStage.lists');
  const { data, error } = useDigLists();
  const lists = data?.items ?? [];
  return (
    <>
      <IssueButton className="mx-4 my-2.5 shrink-0" />
      <DigAlerts />
      <FaultNotice error={error} className="m-3" />
      {!data && !error && <Empty title={t('loading')} />}
      {data && lists.length === 0 && <Empty title={t('none')} text={t('noneText')} />}
      {lists.length > 0 && (
        <ul aria-label={t('label')} className="min-h-0 flex-1 overflow-y-auto border-t border-line">
          {lists.map(({ id, name, status, stopped, progress, teams }) => (
            <ChoiceRow key={id} id={id}>
              <span className="truncate">
                <span className="font-medium text-accent">{id}</span> {name}
              </span>
              <ListStatus status={status} stopped={stopped} />
              <svg aria-hidden className="col-span-full h-1 w-full rounded-full bg-line">
                <rect
                  width={`${(100 * progress.done) / progress.total}%`}
                  height="100%"
                  className="fill-accent"
                />
              </svg>
              <span className="col-span-full truncate text-xs text-muted">
                {[
                  t('progress', progress),
                  progress.queued > 0 && t('queued', { count: progress.queued }),
                  ...teams.map(({ email }) => email),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
            </ChoiceRow>
          ))}
        </ul>
      )}
      {lists.length > 0 && <Slot name="belowDigLists" />}
    </>
  );
}
