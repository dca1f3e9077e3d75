import { RadarIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Panel } from '@/components/ui/panel';
import type { Radar } from '@/lib/records/schemas/summary';
import { RADAR_RANGE_M } from '@/lib/records/vocabulary';
import type { ConsoleView } from '@/lib/survey/views/console';

// The drawing's unit is the metre, with north up.
const EDGE = RADAR_RANGE_M + 80;
const rings = [0.2, 0.4, 0.6, 0.8, 1].map((share) => share * RADAR_RANGE_M);
const ticks = Array.from({ length: 72 }, (_, index) => index * 5);
const points = ['north', 'east', 'south', 'west'] as const;

function place(rangeM: number, bearingDeg: number): { x: number; y: number } {
  const angle = (bearingDeg * Math.PI) / 180;
  return { x: Math.round(rangeM * Math.sin(angle)), y: Math.round(-rangeM * Math.cos(angle)) };
}

function RadarScope({ blips, label }: { blips: Radar['blips']; label: string }): ReactElement {
  const t = useTranslations('console.radar');
  const confirmedOnTop = blips.toSorted(
    (a, b) => Number(a.status === 'CONFIRMED') - Number(b.status === 'CONFIRMED'),
  );
  const size = blips.length > 60 ? 0.6 : 1;
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`${-EDGE} ${-EDGE} ${2 * EDGE} ${2 * EDGE}`}
      className="aspect-square w-full max-w-80"
    >
      <circle r={RADAR_RANGE_M} className="fill-ground" />
      <g fill="none" strokeWidth={3} className="stroke-line">
        {rings.map((radius) => (
          <circle key={radius} r={radius} />
        ))}
        <path d={`M${-RADAR_RANGE_M} 0H${RADAR_RANGE_M}M0 ${-RADAR_RANGE_M}V${RADAR_RANGE_M}`} />
      </g>
      <g strokeWidth={3} className="stroke-edge">
        {ticks.map((bearing) => (
          <path
            key={bearing}
            d={`M0 ${-RADAR_RANGE_M}v${bearing % 30 ? -10 : -24}`}
            transform={`rotate(${bearing})`}
          />
        ))}
      </g>
      <g className="hidden fill-accent motion-safe:inline motion-safe:animate-[spin_6s_linear_infinite]">
        {[10, 20, 30, 40].map((width) => {
          const { x, y } = place(RADAR_RANGE_M, -width);
          return (
            <path
              key={width}
              opacity={0.045}
              d={`M0 0L${x} ${y}A${RADAR_RANGE_M} ${RADAR_RANGE_M} 0 0 1 0 ${-RADAR_RANGE_M}Z`}
            />
          );
        })}
      </g>
      <g fontSize={38} textAnchor="middle" dominantBaseline="central" className="fill-muted">
        {points.map((point, index) => (
          <text key={point} {...place(EDGE - 28, index * 90)}>
            {t(point)}
          </text>
        ))}
        {[rings[1], rings[3]].map((radius = 0) => (
          <text key={radius} x={radius} y={28} fontSize={32}>
            {radius}
          </text>
        ))}
      </g>
      {confirmedOnTop.map(({ rangeM, bearingDeg, status, count }, index) => {
        const { x, y } = place(rangeM, bearingDeg);
        return (
          <g key={index} transform={`translate(${x} ${y}) scale(${size})`}>
            <title>
              {t('blip', {
                count,
                range: Math.round(rangeM),
                bearing: Math.round(bearingDeg) % 360,
              })}
            </title>
            {status === 'CONFIRMED' ? (
              <path d="M0-22 20 13H-20Z" className="fill-hazard" />
            ) : (
              <circle r={14} className="fill-caution" />
            )}
          </g>
        );
      })}
    </svg>
  );
}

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
