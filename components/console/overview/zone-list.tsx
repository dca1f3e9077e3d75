import { MapIcon } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/console-link';
import { ClearTerms } from '@/components/console/coverage/basis';
import { Status } from '@/components/console/status';
import { Coordinates, Dash, Time } from '@/components/console/values';
import { buttonClass } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';
import { Panel } from '@/components/ui/panel';
import { localePath } from '@/lib/i18n/routing';
import type { ConsoleView } from '@/lib/survey/views/console';
import { SampleMapButton } from './sample-map-button';
import { SelectableRow } from './selectable-row';

export function ZoneList({ view }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.zones');
  const home = localePath(useLocale(), '/dashboard');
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
              href={view.sample ? null : `${home}?mission=${missionId}&zone=${id}`}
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
