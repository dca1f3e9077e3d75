import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DownloadLink } from '@/components/console/download-link';
import { ChoiceRow } from '@/components/console/flights/choice-row';
import { SensorName } from '@/components/console/flights/sensor-name';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { buttonClass } from '@/components/ui/button';
import { apiAddress, type Input } from '@/lib/api/client';
import type { ListedGap } from '@/lib/records/schemas/coverage';
import { gapId, useShownSensor } from './use-coverage';

export function GapRows({ gaps, tab }: { gaps: ListedGap[]; tab?: string }): ReactElement {
  const t = useTranslations('coverage');
  return (
    <ul aria-label={t('gaps.label')} className="border-t border-line">
      {gaps.map((gap) => (
        <ChoiceRow key={gapId(gap)} id={gapId(gap)} tab={tab}>
          <span className="flex items-center gap-2.5">
            <SensorName sensor={gap.sensor} /> <span className="text-muted">{gap.zoneId}</span>
          </span>{' '}
          <span className="font-medium">{t('m2', { m2: gap.areaM2 })}</span>
        </ChoiceRow>
      ))}
    </ul>
  );
}

type GapQuery = NonNullable<Input<'GET /missions/{id}/gaps/export'>['query']>;

/** Gaps as files for whoever plans the next flight, in each format. */
export function GapFiles({ label, query }: { label: string; query: GapQuery }): ReactElement {
  const t = useTranslations('coverage.gaps');
  const { mission } = useWorkspace();
  return (
    <div role="group" aria-label={label} className="flex flex-wrap items-center gap-2">
      <p className="min-w-0 flex-1 basis-20 text-xs text-muted">{label}</p>
      {(['kml', 'geojson'] as const).map((format) => (
        <DownloadLink
          key={format}
          className={buttonClass({ size: 'sm' })}
          href={apiAddress('GET /missions/{id}/gaps/export', {
            params: { id: mission.id },
            query: { ...query, format },
          })}
        >
          <Download aria-hidden />
          {t(format)}
        </DownloadLink>
      ))}
    </div>
  );
}

/** The gaps on show: in one file, and apart for planners that read only the first polygon. */
export function GapDownloads(): ReactElement {
  const t = useTranslations('coverage.gaps');
  const sensor = useShownSensor();
  return (
    <div className="grid gap-2">
      <GapFiles label={t('forPilot')} query={{ sensor }} />
      <GapFiles label={t('separate')} query={{ sensor, separate: 'true' }} />
    </div>
  );
}
