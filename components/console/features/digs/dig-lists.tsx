import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Slot } from '@/components/console/workspace/feature';
import { ChoiceRow } from '@/components/console/workspace/links';
import { Empty } from '@/components/ui/empty';
import { Notice } from '@/components/ui/notice';
import { ListStatus } from './badges';
import { DigAlerts } from './findings-list';
import { IssueButton } from './issue-dialog';
import { useDigLists } from './queries';

/** The mission's dig lists, each with its progress. */
export function DigLists(): ReactElement {
  const t = useTranslations('digStage.lists');
  const { data, error } = useDigLists();
  const lists = data?.items ?? [];
  return (
    <>
      <IssueButton className="mx-4 my-2.5 shrink-0" />
      <DigAlerts />
      {error && (
        <Notice tone="fault" className="m-3">
          {error}
        </Notice>
      )}
      {!data && !error && <Empty title={t('loading')} />}
      {data && lists.length === 0 && <Empty title={t('none')} text={t('noneText')} />}
      {lists.length > 0 && (
        <ul aria-label={t('label')} className="min-h-0 flex-1 overflow-y-auto border-t border-line">
          {lists.map(({ id, name, status, progress, teams }) => (
            <ChoiceRow key={id} id={id}>
              <span className="truncate">
                <span className="font-medium text-accent">{id}</span> {name}
              </span>
              <ListStatus status={status} />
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
