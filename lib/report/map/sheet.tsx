import type { ReactElement, ReactNode } from 'react';
import type { Translator } from '@/lib/i18n/catalogues';
import type { MapFrame } from './frame';
import { halo, inks } from './marks';

interface SheetProps {
  frame: MapFrame;
  /** What a screen reader says in place of the map. */
  label: string;
  t: Translator;
  children: ReactNode;
}

/**
 * A printable map, with its grid, scale bar and north arrow. It has no tiles, so it prints sharply
 * and tells no third party where the hazards are.
 */
export function MapSheet({ frame, label, t, children }: SheetProps): ReactElement {
  const { width, height, parallels, meridians } = frame;
  const { metres, length } = frame.scale;
  const grid = [
    ...parallels.map(({ at }) => `M0 ${at}H${width}`),
    ...meridians.map(({ at }) => `M${at} 0V${height}`),
  ];
  return (
    <svg role="img" aria-label={label} viewBox={`0 0 ${width} ${height}`} fontSize={10}>
      <path d={grid.join('')} stroke={inks.line} strokeWidth={0.5} />
      {children}
      <g fill={inks.muted} fontSize={8} {...halo}>
        {parallels.map(({ at, label: degrees }) => (
          <text key={degrees} x={4} y={at - 3}>
            {degrees}
          </text>
        ))}
        {meridians.map(({ at, label: degrees }) => (
          <text key={degrees} x={at + 3} y={11}>
            {degrees}
          </text>
        ))}
      </g>
      <g transform={`translate(${width - 14} ${height - 10})`} fill={inks.ink} textAnchor="middle">
        <path d={`M0-4V0H${-length}v-4`} fill="none" stroke={inks.ink} strokeWidth={1.25} />
        <text x={-length / 2} y={-5} {...halo}>
          {metres < 1000
            ? t('targets.metres', { value: metres })
            : t('report.km', { value: metres / 1000 })}
        </text>
        <path d="M0-36l4.5 15-4.5-4-4.5 4z" />
        <text y={-40} {...halo}>
          {t('console.radar.north')}
        </text>
      </g>
      <rect width={width} height={height} fill="none" stroke={inks.edge} strokeWidth={1.5} />
    </svg>
  );
}
