import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useHasWaitingPicks } from '@/components/console/kit/magnetic-runs';
import { SensorName } from '@/components/console/kit/status';
import { useFlights, useWorkspace } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { StageStatus } from '@/components/console/workspace/navigation';
import { sensors, shownState } from '@/lib/records/flight-vocabulary';
import { ExclusionInspector } from './exclusions';
import { FlyOverview, ZoneCoverage } from './figures';
import { GapInspector, GapsList } from './gaps';
import { useShownSensor } from './queries';

function FlyStatus(): ReactElement {
  const t = useTranslations('mission.stages.fly');
  const { zones, canChange } = useWorkspace();
  const { data } = useFlights();
  const gaps = zones.reduce((sum, { gapCount }) => sum + gapCount, 0);
  const hasPicks = useHasWaitingPicks(canChange && data ? data.items : []);
  if (hasPicks) {
    const parts = [gaps > 0 && t('gaps', { count: gaps }), t('picks')];
    return <StageStatus state="todo">{parts.filter(Boolean).join(' · ')}</StageStatus>;
  }
  if (gaps > 0) return <StageStatus state="todo">{t('gaps', { count: gaps })}</StageStatus>;
  if (!data) return <StageStatus state="todo">…</StageStatus>;

  const waiting = data.items.filter((flight) => shownState(flight) !== 'COMPLETE').length;
  if (waiting > 0)
    return <StageStatus state="todo">{t('waiting', { count: waiting })}</StageStatus>;
  const unflown = zones.filter((zone) => !zone.surveyed).length;
  if (unflown > 0)
    return <StageStatus state="todo">{t('unflown', { count: unflown })}</StageStatus>;
  if (zones.length === 0)
    return <StageStatus state="todo">{t('flights', { count: data.items.length })}</StageStatus>;
  const isMeasured = zones.every(({ basis }) => basis === 'measured');
  return <StageStatus state="done">{t(isMeasured ? 'done' : 'declared')}</StageStatus>;
}

const marks = {
  gap: 'M1 1H15V11H1ZM1 7L7 1M3 11L13 1M9 11L15 5',
  notSurveyed: 'M1 1H15V11H1ZM1 7L7 1M3 11L13 1M9 11L15 5M1 5L7 11M3 1L13 11M9 1L15 7',
  passed: 'M0 6H2M5 6H7M10 6H12M15 6H16',
};

/** Explains the map's gaps and exclusions, where there are any. In the Fly stage it also picks a sensor. */
function CoverageKey(): ReactElement | null {
  const t = useTranslations('coverage.map');
  const { zones, summary, stage, mode, address } = useWorkspace();
  const shown = useShownSensor();
  const { data } = useFlights();
  const flown = sensors.filter(
    (sensor) =>
      stage === 'fly' &&
      !mode &&
      (sensor === shown ||
        data?.items.some((flight) => flight.sensor === sensor && (flight.track ?? flight.layers))),
  );
  const present = {
    gap: zones.some(({ gapCount }) => gapCount > 0),
    notSurveyed: summary.excludedM2 > 0,
    passed: flown.length > 0,
  };
  const keys = (Object.keys(marks) as (keyof typeof marks)[]).filter((name) => present[name]);
  if (keys.length === 0) return null;

  return (
    <div className="mb-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-[0.6875rem] tracking-wide text-muted">
      {flown.length > 0 && (
        <div role="group" aria-label={t('sensors')} className="-ml-2 flex flex-wrap">
          {[undefined, ...flown].map((sensor) => (
            <button
              key={sensor ?? 'all'}
              type="button"
              aria-pressed={sensor === shown}
              onClick={() => address.go({ flown: sensor }, { replace: true })}
              className="flex min-h-7 cursor-pointer items-center rounded-sm border border-transparent px-2 text-xs tracking-normal hover:text-ink aria-pressed:border-edge aria-pressed:bg-raised aria-pressed:text-ink"
            >
              {sensor ? <SensorName sensor={sensor} /> : t('all')}
            </button>
          ))}
        </div>
      )}
      {keys.map((name) => (
        <span key={name} className="flex items-center gap-1.5">
          <svg
            aria-hidden
            viewBox="0 0 16 12"
            className={name === 'notSurveyed' ? 'h-3' : 'h-3 text-ink'}
          >
            <path d={marks[name]} fill="none" stroke="currentColor" />
          </svg>
          {t(name)}
        </span>
      ))}
    </div>
  );
}

export const coverageFeature: Feature = {
  stage: {
    name: 'fly',
    Status: FlyStatus,
    lists: ['flights', 'gaps', 'zones', 'history'],
    hasBegun: ({ mission }) => mission.basis !== 'declared',
    slots: { overview: FlyOverview },
  },
  lists: { gaps: { List: GapsList } },
  layers: [{ load: async () => (await import('./coverage-layer')).CoverageLayer }],
  inspectors: { G: GapInspector, X: ExclusionInspector },
  slots: { mapKey: CoverageKey, zoneSections: ZoneCoverage },
};
