import { RadarIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Panel } from '@/components/ui/panel';
import { RADAR_RANGE_M } from '@/lib/records/vocabulary';
import type { ConsoleView } from '@/lib/survey/views/console';
import { RadarScope } from './radar-scope';

export function RadarPanel({ view: { radar, zoneId } }: { view: ConsoleView }): ReactElement {
  const t = useTranslations('console.radar');
  const grouped = radar?.blips.some(({ count }) => count > 1);
  const reading =
    radar && zoneId
      ? t('reading', { count: radar.total, id: zoneId, range: RADAR_RANGE_M })
      : t('noZone');
  return (
    <Panel
      title={t('title')}
      aside={
        <RadarIcon
          aria-hidden
          className="size-4 text-accent motion-safe:animate-[spin_6s_linear_infinite]"
        />
      }
    >
      <figure className="grid flex-1 content-center justify-items-center gap-2 px-4 pt-4">
        <RadarScope blips={radar?.blips ?? []} label={reading} />
        <figcaption className="text-[0.8125rem] font-medium">
          {t('radius', { range: RADAR_RANGE_M })}
        </figcaption>
      </figure>
      <p className="px-4 py-3 text-xs leading-relaxed text-muted">
        {reading} {radar && t('key')} {grouped && t('grouped')}
      </p>
    </Panel>
  );
}
