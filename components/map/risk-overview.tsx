import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import { settings } from '@/lib/settings';
import type { RiskZone } from '@/lib/site/risk-zones';
import { HatchingPatterns } from './hatching';
import { RiskExplorer } from './risk-explorer';
import { useMapView } from './use-map-view';
import { ZoneSources } from './zone-sources';

const OFFICIAL_MAP = 'mine.dsns.gov.ua';

function SafetyAdvice(): ReactElement {
  const { title, steps, official } = useMessages().site.safety;
  return (
    <div className="border-t-2 border-hazard bg-ground p-6 lg:p-8">
      <h3 className="type-heading">{title}</h3>
      <ol className="mt-5 grid list-decimal gap-3 pl-5 *:pl-2 marker:font-medium marker:text-hazard">
        {Object.values(steps).map((step) => (
          <li key={step}>{step}</li>
        ))}
      </ol>
      <p className="mt-6 border-t border-line pt-5 type-body">
        {official}{' '}
        <a href={`https://${OFFICIAL_MAP}/`} className="text-link">
          {OFFICIAL_MAP}
        </a>
      </p>
    </div>
  );
}

/** The public map with its warning, table and safety advice. */
export function RiskOverview({ zones }: { zones: RiskZone[] }): ReactElement {
  const { overview } = useMessages().riskMapping;
  const view = useMapView(zones, settings().mapTileUrl);
  return (
    <>
      <p className="mb-5 flex gap-3 font-medium">
        <Icon name="warning" className="mt-0.5 size-5 text-hazard" />
        {overview.warning}
      </p>
      <HatchingPatterns />
      <RiskExplorer
        view={view}
        aside={
          <div className="grid content-start gap-12">
            <SafetyAdvice />
            <ZoneSources zones={zones} />
          </div>
        }
      />
    </>
  );
}
