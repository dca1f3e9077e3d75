import type { ReactElement } from 'react';
import type { Translator } from '@/lib/i18n/catalogues';
import type { DetectionRate, TrialScore } from '@/lib/records/schemas/trial';
import { curveSentence } from './trial-words';

const at = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** A rate as a dot on its interval, on a scale from 0 to 1. Give the figures in words beside it. */
export function RateBar({ rate: { value, low, high } }: { rate: DetectionRate }): ReactElement {
  return (
    <svg aria-hidden width="100%" height={12} overflow="visible" stroke="currentColor">
      <line x1="0" x2="100%" y1={6} y2={6} opacity={0.3} />
      {[0, 0.5, 1].map((tick) => (
        <line key={tick} x1={at(tick)} x2={at(tick)} y1={2} y2={10} opacity={0.3} />
      ))}
      <line x1={at(low)} x2={at(high)} y1={6} y2={6} strokeWidth={3} />
      <circle cx={at(value)} cy={6} r={4} fill="currentColor" />
    </svg>
  );
}

const [WIDTH, HEIGHT] = [440, 250];
const plot = { left: 44, right: WIDTH - 18, top: 34, bottom: HEIGHT - 42 };

/** The page's colours where it has them, and those of paper where it has none. */
const lines = [
  { name: 'seeds', colour: 'var(--color-accent, #0a6470)', dashes: undefined },
  { name: 'hazards', colour: 'var(--color-hazard, #b91c1c)', dashes: '5 3' },
] as const;

/** Round numbers from 0 up to the largest value, five or six at most. */
function ticksTo(largest: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(largest / 5)));
  const step = power * ([1, 2, 5].find((factor) => largest / (factor * power) <= 5) ?? 10);
  return Array.from({ length: Math.floor(largest / step) + 1 }, (_, index) => index * step);
}

/** Seeds and hazards found against digs made. It fills the width that it is given. */
export function DigCurve({ trial, t }: { trial: TrialScore; t: Translator }): ReactElement {
  const last = trial.curve.at(-1) ?? { digs: 0, seeds: 0, hazards: 0 };
  const [mostDigs, mostFound] = [Math.max(1, last.digs), Math.max(1, last.seeds, last.hazards)];
  const x = (digs: number): number =>
    Math.round(plot.left + ((plot.right - plot.left) * digs) / mostDigs);
  const y = (found: number): number =>
    Math.round(plot.bottom - ((plot.bottom - plot.top) * found) / mostFound);

  return (
    <svg
      role="img"
      aria-label={curveSentence(trial, t)}
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      width="100%"
      fontSize={12}
      fill="currentColor"
    >
      {ticksTo(mostFound).map((value) => (
        <g key={value} transform={`translate(0 ${y(value)})`}>
          <line x1={plot.left} x2={plot.right} stroke="currentColor" opacity={value ? 0.15 : 0.6} />
          <text x={plot.left - 8} y={4} textAnchor="end">
            {t('trial.number', { value })}
          </text>
        </g>
      ))}
      {ticksTo(mostDigs).map((value) => (
        <g key={value} transform={`translate(${x(value)} ${plot.bottom})`}>
          <line y2={4} stroke="currentColor" opacity={0.6} />
          <text y={18} textAnchor="middle">
            {t('trial.number', { value })}
          </text>
        </g>
      ))}
      <text x={(plot.left + plot.right) / 2} y={HEIGHT - 6} textAnchor="middle">
        {t('trial.curve.digs')}
      </text>
      {lines.map(({ name, colour, dashes }, index) => {
        const steps = trial.curve.map((point) => `H${x(point.digs)}V${y(point[name])}`);
        const keyX = plot.left + index * 210;
        return (
          <g key={name}>
            <path
              d={`M${keyX} 12h24M${x(0)} ${y(0)}${steps.join('')}`}
              fill="none"
              style={{ stroke: colour }}
              strokeWidth={2}
              strokeDasharray={dashes}
            />
            <text x={keyX + 30} y={16}>
              {t(`trial.curve.${name}`)}: {t('trial.number', { value: last[name] })}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
