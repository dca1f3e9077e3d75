import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { TargetAnomalies } from './anomaly-charts';
import { FlightRuns, WaitingRuns } from './flight-runs';
import { OpenRunProvider } from './provider';
import { RunPane } from './run-pane';

const marks = {
  taken: <circle cx={8} cy={6} r={4.5} strokeWidth={2} />,
  under: <circle cx={8} cy={6} r={3} opacity={0.6} />,
  dropped: <circle cx={8} cy={6} r={4.5} strokeWidth={1.5} strokeDasharray="2 3" />,
  unsearched: <path d="M1 1H15V11H1ZM1 7L7 1M3 11L13 1M9 11L15 5" />,
};

function PicksKey(): ReactElement | null {
  const t = useTranslations('magnetic.key');
  if (useWorkspace().mode !== 'picks') return null;
  return (
    <p className="mt-1 flex flex-wrap gap-x-3 gap-y-1 text-[0.6875rem] text-muted">
      {(Object.keys(marks) as (keyof typeof marks)[]).map((name) => (
        <span key={name} className="flex items-center gap-1.5">
          <svg
            aria-hidden
            viewBox="0 0 16 12"
            className="h-3.5 shrink-0 rounded-xs bg-ink fill-none stroke-ground"
          >
            {marks[name]}
          </svg>
          {t(name)}
        </span>
      ))}
    </p>
  );
}

export const magneticsFeature: Feature = {
  Provider: OpenRunProvider,
  layers: [{ load: async () => (await import('./picks-layer')).PicksLayer, stages: ['fly'] }],
  modes: [{ name: 'picks', stage: 'fly', Pane: RunPane, hasLargeMap: true }],
  slots: {
    layerKeys: PicksKey,
    belowList: WaitingRuns,
    flightSections: FlightRuns,
    targetCharts: TargetAnomalies,
  },
};
