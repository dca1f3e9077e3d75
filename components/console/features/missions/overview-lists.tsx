import { clsx } from 'clsx';
import { ArrowRight, MapIcon } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { ArchivedBadge, InventedBadge, Status } from '@/components/console/kit/status';
import {
  ClearTerms,
  Coordinates,
  Dash,
  Declared,
  ProgressBar,
  Time,
} from '@/components/console/kit/values';
import { buttonClass } from '@/components/ui/button';
import { Empty, Panel } from '@/components/ui/panel';
import { localePath } from '@/lib/i18n/routing';
import type { ConsoleView } from '@/lib/survey/views/console';
import { MissionSearch } from './mission-search';
import { SampleMapButton } from './overview-buttons';

/** The home's address with these choices, and with the list's filters as they are. */
function useHomeAddress({ filters }: ConsoleView): (choices: Record<string, string>) => string {
  const home = localePath(useLocale(), '/dashboard');
  const kept = Object.entries(filters).filter(([, value]) => value);
  return (choices) => `${home}?${new URLSearchParams([...kept, ...Object.entries(choices)])}`;
}

interface RowProps {
  /** Where choosing the row leads; null on the sample, whose figures are fixed. */
  href: string | null;
  selected: boolean;
  id: string;
  name: string | null;
  badges: ReactNode;
  children: ReactNode;
}

/** A mission or zone in a list. The whole row chooses it; links inside need `relative` to sit above that. */
function SelectableRow({ href, selected, id, name, badges, children }: RowProps): ReactElement {
  const title = (
    <>
      <span className="font-semibold whitespace-nowrap tabular-nums">{id}</span>{' '}
      <span className="ml-1 wrap-anywhere">{name}</span>
    </>
  );
  return (
    <li
      className={clsx(
        'relative grid grid-cols-1 gap-2 border-b border-l-2 border-b-line py-3.5 pr-4 pl-3.5',
        selected ? 'border-l-accent bg-raised/60' : 'border-l-transparent',
        href && 'hover:bg-raised/60',
      )}
    >
      <div className="flex items-start justify-between gap-3 text-sm">
        {href ? (
          <ConsoleLink
            href={href}
            scroll={false}
            aria-current={selected || undefined}
            className="min-w-0 after:absolute after:inset-0"
          >
            {title}
          </ConsoleLink>
        ) : (
          <p className="min-w-0">{title}</p>
        )}
        <div className="flex flex-wrap justify-end gap-1.5">{badges}</div>
      </div>
      {children}
    </li>
  );
}

/** The search, and the way into the archive and out again. It says what still counts from there. */
function MissionFinder({ view: { filters, archive } }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('office');
  const home = localePath(useLocale(), '/dashboard');
  const link = 'inline-flex min-h-6 items-center text-accent underline';
  return (
    <div className="grid gap-2 border-b border-line px-4 py-3 text-[0.8125rem]">
      <MissionSearch home={home} filters={filters} />
      <div className="flex flex-wrap items-center gap-x-4 empty:hidden">
        {(filters.q || filters.archived) && (
          <ConsoleLink href={home} scroll={false} className={link}>
            {t('search.clear')}
          </ConsoleLink>
        )}
        {archive.missions > 0 && (
          <p>
            <ConsoleLink
              href={`${home}?archived=true`}
              scroll={false}
              aria-current={filters.archived === 'true' || undefined}
              className={`${link} aria-[current]:text-ink aria-[current]:no-underline`}
            >
              {t('archive.list', { count: archive.missions })}
            </ConsoleLink>{' '}
            {archive.openTargets > 0 && (
              <span className="text-hazard">
                {t('archive.threats', { count: archive.openTargets })}
              </span>
            )}
          </p>
        )}
      </div>
    </div>
  );
}

function NoMissionFound({ filters: { q, archived } }: Pick<ConsoleView, 'filters'>): ReactElement {
  const t = useTranslations('office.search');
  return <Empty title={t(q ? 'none' : archived === 'true' ? 'noneArchived' : 'allArchived')} />;
}

/** Both links keep their place on every page, so a second tap never lands on the other. */
function MissionPager({ view }: { view: ConsoleView }): ReactElement {
  const { page, pages } = view.allMissions;
  const address = useHomeAddress(view);
  const t = useTranslations('console.missions');
  const step = (to: number, label: string): ReactElement => {
    const isPastEnd = to < 1 || to > pages;
    return (
      <ConsoleLink
        href={address({ page: String(isPastEnd ? page : to) })}
        scroll={false}
        aria-disabled={isPastEnd || undefined}
        className={buttonClass({ size: 'sm' })}
      >
        {label}
      </ConsoleLink>
    );
  };
  return (
    <nav aria-label={t('pages')} className="flex items-center justify-between gap-2 px-4 pt-3">
      {step(page - 1, t('newer'))}
      <p aria-live="polite" className="text-center text-[0.8125rem] text-muted tabular-nums">
        {t('page', { page, pages })}
      </p>
      {step(page + 1, t('older'))}
    </nav>
  );
}

export function MissionList({ view }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.missions');
  const home = localePath(useLocale(), '/dashboard');
  const address = useHomeAddress(view);
  const { total, active, page, pages } = view.allMissions;
  return (
    <Panel
      title={t('title')}
      aside={<p className="text-[0.8125rem] text-muted">{t('active', { count: active })}</p>}
    >
      {!view.sample && total > 0 && <MissionFinder view={view} />}
      {total === 0 ? (
        <Empty title={t('none')} text={view.canChange ? undefined : t('noneShared')} />
      ) : view.missions.length === 0 ? (
        <NoMissionFound filters={view.filters} />
      ) : (
        <ul key={page} className="max-h-[26rem] flex-1 overflow-y-auto">
          {view.missions.map(({ id, location, status, openTargets, progress, basis, ...more }) => (
            <SelectableRow
              key={id}
              id={id}
              name={location}
              href={view.sample ? null : address({ mission: id })}
              selected={id === view.missionId}
              badges={
                <>
                  {more.example && <InventedBadge kind="example" />}
                  {more.archivedAt && <ArchivedBadge />}
                  <Status status={status} />
                </>
              }
            >
              <p className="text-[0.8125rem] wrap-anywhere text-muted empty:hidden">
                {[more.client, more.funder, more.region].filter(Boolean).join(' · ')}
              </p>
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
      {pages > 1 && <MissionPager view={view} />}
      <p className="mt-auto px-4 py-3 text-xs leading-relaxed text-muted">{t('method')}</p>
    </Panel>
  );
}

export function ZoneList({ view }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.zones');
  const home = localePath(useLocale(), '/dashboard');
  const address = useHomeAddress(view);
  const mapView = view.sample ? (
    <SampleMapButton zones={view.sample.shapes} />
  ) : (
    view.missionId && (
      <ConsoleLink
        href={`${home}/missions/${view.missionId}?tab=zones`}
        className={buttonClass({ size: 'sm' })}
      >
        <MapIcon aria-hidden />
        {t('mapView')}
      </ConsoleLink>
    )
  );

  return (
    <Panel title={t('title')} aside={mapView}>
      {view.zones.length === 0 ? (
        <Empty title={t('none')} text={view.canChange ? t('noneText') : undefined} />
      ) : (
        <ul className="max-h-[26rem] flex-1 overflow-y-auto">
          {view.zones.map(({ id, missionId, name, status, centre, lastScanAt, ...terms }) => (
            <SelectableRow
              key={id}
              id={id}
              name={name}
              href={view.sample ? null : address({ mission: missionId, zone: id })}
              selected={id === view.zoneId}
              badges={<Status status={status} />}
            >
              <p className="text-[0.8125rem]">
                <Coordinates position={centre} />
              </p>
              <ClearTerms zone={{ status, ...terms }} />
              <div className="flex justify-between gap-3 text-[0.8125rem] text-muted">
                <p>
                  {t('lastScan')}{' '}
                  {lastScanAt ? (
                    <Time value={lastScanAt} style={view.sample ? 'time' : 'dateTime'} />
                  ) : (
                    <Dash />
                  )}
                </p>
                {!view.sample && <p className="whitespace-nowrap">{missionId}</p>}
              </div>
            </SelectableRow>
          ))}
        </ul>
      )}
      <p className="mt-auto px-4 py-3 text-xs leading-relaxed text-muted">
        {view.unlistedZones > 0 && (
          <span className="block text-ink">{t('more', { count: view.unlistedZones })}</span>
        )}
        {t('clearMeaning')}
      </p>
    </Panel>
  );
}
