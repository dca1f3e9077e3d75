import { ArrowRight } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/console-link';
import { Declared } from '@/components/console/coverage/basis';
import { ProgressBar } from '@/components/console/progress-bar';
import { InventedBadge, Status } from '@/components/console/status';
import { Empty } from '@/components/ui/empty';
import { Panel } from '@/components/ui/panel';
import { localePath } from '@/lib/i18n/routing';
import type { ConsoleView } from '@/lib/survey/views/console';
import { MissionPager } from './mission-pager';
import { SelectableRow } from './selectable-row';

export function MissionList({ view }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.missions');
  const home = localePath(useLocale(), '/dashboard');
  const { active, page, pages } = view.allMissions;
  return (
    <Panel
      title={t('title')}
      aside={<p className="text-[0.8125rem] text-muted">{t('active', { count: active })}</p>}
    >
      {view.missions.length === 0 ? (
        <Empty title={t('none')} text={view.canChange ? undefined : t('noneShared')} />
      ) : (
        <ul key={page} className="max-h-[26rem] flex-1 overflow-y-auto">
          {view.missions.map(({ id, location, status, openTargets, progress, basis, example }) => (
            <SelectableRow
              key={id}
              id={id}
              name={location}
              href={view.sample ? null : `${home}?mission=${id}`}
              selected={id === view.missionId}
              badges={
                <>
                  {example && <InventedBadge kind="example" />}
                  <Status status={status} />
                </>
              }
            >
              <div className="flex items-center justify-between gap-3 text-[0.8125rem]">
                <p className={openTargets > 0 ? 'text-hazard' : 'text-muted'}>
                  {t('threats', { count: openTargets })}
                </p>
                {!view.sample && (
                  <ConsoleLink
                    href={`${home}/missions/${id}`}
                    aria-label={t('openNamed', { id })}
                    className="relative inline-flex min-h-6 items-center gap-1 font-medium text-accent hover:underline"
                  >
                    {t('open')}
                    <ArrowRight aria-hidden className="size-3.5" />
                  </ConsoleLink>
                )}
              </div>
              <ProgressBar label={t('progress', { id })} value={progress}>
                {progress !== null && <Declared basis={basis} />}
              </ProgressBar>
            </SelectableRow>
          ))}
        </ul>
      )}
      {pages > 1 && <MissionPager home={home} page={page} pages={pages} />}
      <p className="mt-auto px-4 py-3 text-xs leading-relaxed text-muted">{t('method')}</p>
    </Panel>
  );
}
