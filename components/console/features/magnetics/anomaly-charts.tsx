import { useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { ScaleKey } from '@/components/console/kit/layer-names';
import type { ShownTarget } from '@/components/console/workspace/context';
import { FaultNotice } from '@/components/ui/notice';
import { eastNorthM } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { anomalyColours } from '@/lib/records/layer-vocabulary';
import type { AnomalyView, MagneticPick } from '@/lib/records/schemas/magnetic-run';

/** The anomaly map's colour for a value from -1 to 1. */
function colourOf(share: number): string {
  const place = ((share + 1) / 2) * (anomalyColours.length - 1);
  const below = Math.min(Math.floor(place), anomalyColours.length - 2);
  const percent = Math.round(100 * (place - below));
  return `color-mix(in srgb, ${anomalyColours[below + 1]} ${percent}%, ${anomalyColours[below]})`;
}

type Grid = AnomalyView['measuredNt'];
type SearchCircle = Position & { searchRadiusM: number };

interface ChartsProps {
  view: AnomalyView;
  pick: MagneticPick;
  circle: SearchCircle;
}

/** A square of ground, 100 units wide, with north up. */
function GroundSquare({
  name,
  grid,
  limitNt,
  view,
  pick,
  circle,
}: ChartsProps & { name: string; grid: Grid | null; limitNt: number }): ReactElement {
  const t = useTranslations('magnetic.charts');
  const perM = 100 / view.sideM;
  const { eastM, northM } = eastNorthM(pick, circle);
  const barM = view.sideM > 8 ? 2 : 1;
  const cells = grid?.flatMap((row, y) =>
    row.map(
      (nT, x) =>
        nT !== null && (
          <rect
            key={`${x} ${y}`}
            {...{ x, y }}
            width={1.05}
            height={1.05}
            fill={colourOf(nT / limitNt)}
          />
        ),
    ),
  );
  return (
    <div className="min-w-0">
      <p className="mb-0.5 text-xs text-muted">{name}</p>
      <svg viewBox="0 0 100 100" className="w-full rounded-xs bg-muted">
        {grid && (
          <g transform={`scale(${100 / grid.length})`} shapeRendering="crispEdges">
            {cells}
          </g>
        )}
        <g className="fill-none stroke-ground drop-shadow-[0_0_1px_#fff]" strokeWidth={0.8}>
          <circle
            cx={50 + eastM * perM}
            cy={50 - northM * perM}
            r={circle.searchRadiusM * perM}
            strokeDasharray="3 2.5"
          />
          <path d={`M47 50h6M50 47v6M5 92v3h${barM * perM}v-3M93 16V5l-2.5 4m2.5-4l2.5 4`} />
        </g>
        <g className="fill-ground text-[8px] drop-shadow-[0_0_1px_#fff]">
          <text x={5} y={89}>
            {t('metres', { m: barM })}
          </text>
          <text x={89} y={13} textAnchor="end">
            {t('north')}
          </text>
        </g>
      </svg>
    </div>
  );
}

const PLOT = { left: 34, right: 296, top: 6, bottom: 66 };

/** The readings along the nearest line, and what the dipole would give there. */
function Profile({ profile }: Pick<AnomalyView, 'profile'>): ReactElement {
  const t = useTranslations('magnetic.charts');
  const values = profile.flatMap(({ measuredNt, fittedNt }) => [measuredNt, fittedNt ?? 0]);
  const [low, high] = [Math.floor(Math.min(0, ...values)), Math.ceil(Math.max(1, ...values))];
  const reachM = Math.max(1, ...profile.map(({ alongM }) => Math.abs(alongM)));
  const x = (m: number): number =>
    PLOT.left + ((m + reachM) / (2 * reachM)) * (PLOT.right - PLOT.left);
  const y = (nT: number): number =>
    PLOT.bottom - ((nT - low) / (high - low)) * (PLOT.bottom - PLOT.top);
  const fitted = profile.flatMap(({ alongM, fittedNt }) =>
    fittedNt === null ? [] : `${x(alongM)},${y(fittedNt)}`,
  );
  const tickM = Math.floor(reachM);
  return (
    <svg viewBox="0 0 300 80" className="w-full fill-muted text-[10px]">
      <path
        d={`M${PLOT.left} ${y(0)}H${PLOT.right}M${x(0)} ${PLOT.top}V${PLOT.bottom}`}
        className="stroke-line"
      />
      {[low, high].map((nT) => (
        <text key={nT} x={PLOT.left - 4} y={y(nT) + 3} textAnchor="end">
          {nT}
        </text>
      ))}
      {(
        [
          [-tickM, 'start'],
          [0, 'middle'],
          [tickM, 'end'],
        ] as const
      ).map(([m, anchor]) => (
        <text key={m} x={x(m)} y={79} textAnchor={anchor}>
          {t('metres', { m })}
        </text>
      ))}
      <path
        d={profile.map(({ alongM, measuredNt }) => `M${x(alongM)} ${y(measuredNt)}h0`).join('')}
        strokeWidth={2.5}
        strokeLinecap="round"
        className="stroke-ink"
      />
      <polyline points={fitted.join(' ')} strokeWidth={1.25} className="fill-none stroke-accent" />
    </svg>
  );
}

/** A pick's measured and fitted anomaly on one scale, and the profile of its nearest line. */
export function AnomalyCharts(props: ChartsProps): ReactElement {
  const t = useTranslations('magnetic.charts');
  const { view, pick, circle } = props;
  const { measuredNt, fittedNt, profile, sideM, lineOffsetM } = view;
  const measured = measuredNt.flat().filter((nT) => nT !== null);
  const [low, high] = [Math.min(0, ...measured), Math.max(0, ...measured)];
  const fitted = fittedNt?.flat().map((nT) => Math.abs(nT ?? 0)) ?? [];
  const limitNt = Math.ceil(Math.max(1, -low, high, ...fitted));
  const line = t(fittedNt ? 'line' : 'lineAlone', { m: Math.abs(lineOffsetM) });

  return (
    <figure className="grid max-w-sm grid-cols-1 gap-1.5">
      <div
        role="img"
        aria-label={t('alternative', { sideM, low, high, radiusM: circle.searchRadiusM })}
        className="grid grid-cols-2 gap-2"
      >
        <GroundSquare {...props} name={t('measured')} grid={measuredNt} limitNt={limitNt} />
        <GroundSquare
          {...props}
          name={fittedNt ? t('fitted') : t('noFit')}
          grid={fittedNt}
          limitNt={limitNt}
        />
      </div>
      <p className="flex flex-wrap justify-between gap-x-3 text-[0.6875rem] text-muted">
        <ScaleKey scale={{ low: -limitNt, high: limitNt, unit: 'nT', colours: anomalyColours }} />
        {t('circle', { m: circle.searchRadiusM })}
      </p>
      {profile.length > 0 && (
        <div
          role="img"
          aria-label={t('profile', {
            nT: Math.max(...profile.map((at) => Math.abs(at.measuredNt))),
          })}
        >
          <Profile profile={profile} />
        </div>
      )}
      <figcaption className="text-[0.6875rem] text-muted">
        {profile.length > 0 && line} {fittedNt && t('explains', { fit: pick.fit })}
      </figcaption>
    </figure>
  );
}

/** What a magnetometer saw at a target, for each run's pick in it. */
export function TargetAnomalies({ target }: { target: ShownTarget }): ReactNode {
  const wasSeen = target.detections.some(
    ({ sensor, flightId }) => sensor === 'magnetometer' && flightId,
  );
  const { data, error } = useApiQuery(
    'GET /targets/{id}/anomalies',
    wasSeen ? { params: { id: target.id } } : null,
  );
  return (
    <>
      <FaultNotice error={error} />
      {data?.items.map((anomaly) => (
        <AnomalyCharts
          key={anomaly.detectionId}
          view={anomaly}
          pick={anomaly.pick}
          circle={target}
        />
      ))}
    </>
  );
}
