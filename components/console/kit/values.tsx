'use client';

import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement, ReactNode } from 'react';
import { formatPosition } from '@/lib/geo/format';
import type { Position } from '@/lib/geo/position';
import type { Basis } from '@/lib/records/flight-vocabulary';
import type { ZoneBrief } from '@/lib/records/schemas/zone';
import { clearTerms, type ZoneBasis } from '@/lib/report/clear-terms';
import { shownShare } from '@/lib/report/shown-share';
import { useDisplaySettings } from './display-settings';

/** A position, written as Config asks. */
export function Coordinates({ position }: { position: Position }): ReactElement {
  return (
    <span className="tabular-nums">
      {formatPosition(position, useDisplaySettings().coordinates)}
    </span>
  );
}

const hoursAndMinutes = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const styles = {
  time: hoursAndMinutes,
  clock: { ...hoursAndMinutes, second: '2-digit' },
  dateTime: { ...hoursAndMinutes, day: 'numeric', month: 'short', year: 'numeric' },
} as const;

/** A moment, in UTC or local time as Config asks, with the zone named. */
export function Time({
  value,
  style = 'dateTime',
}: {
  value: string | number;
  style?: keyof typeof styles;
}): ReactElement {
  const format = useFormatter();
  const t = useTranslations('console.common');
  const { time } = useDisplaySettings();
  const timeZone = time === 'utc' ? 'UTC' : Intl.DateTimeFormat().resolvedOptions().timeZone;
  const date = new Date(value);
  return (
    <span className="tabular-nums">
      {/* Node and browsers ship different versions of the locale data. */}
      <time dateTime={date.toISOString()} suppressHydrationWarning>
        {format.dateTime(date, { ...styles[style], timeZone })}
      </time>{' '}
      {t(time)}
    </span>
  );
}

/** Stands for a figure that has nothing to be computed from. */
export function Dash(): ReactElement {
  const t = useTranslations('console.common');
  return (
    <span role="img" aria-label={t('noValue')} className="text-muted">
      —
    </span>
  );
}

/** A share. One that is neither all nor nothing is never rounded to 100% or 0%. */
export function Percent({
  value,
  decimals = 0,
}: {
  value: number | null | undefined;
  decimals?: number;
}): ReactElement {
  const format = useFormatter();
  if (value === null || value === undefined) return <Dash />;
  const shown = shownShare(value, decimals);
  return <>{format.number(shown, { style: 'percent', maximumFractionDigits: decimals })}</>;
}

export function Area({ m2 }: { m2: number }): ReactElement {
  const t = useTranslations('console.common');
  return <>{m2 < 1e6 ? t('m2', { value: Math.round(m2) }) : t('km2', { value: m2 / 1e6 })}</>;
}

export function ProgressBar({
  label,
  value,
  children,
}: {
  label: string;
  value: number | null;
  /** Goes after the figure. */
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="flex items-center gap-3">
      <div
        {...(value !== null && {
          role: 'progressbar',
          'aria-label': label,
          'aria-valuenow': Math.floor(value * 100 + 1e-6),
        })}
        className="h-1 flex-1 overflow-hidden rounded-full bg-line"
      >
        {/* An attribute, not a style: the console's security policy need allow no inline ones. */}
        <svg aria-hidden className="h-full w-full">
          <rect width={`${(value ?? 0) * 100}%`} height="100%" className="fill-accent" />
        </svg>
      </div>
      <span className="w-10 text-right text-[0.8125rem] tabular-nums">
        <Percent value={value} />
      </span>
      {children}
    </div>
  );
}

/** Goes beside any figure of coverage, and says so if somebody typed it. */
export function Declared({ basis }: { basis: Basis }): ReactElement | null {
  const t = useTranslations('console.basis');
  if (basis === 'measured') return null;
  return <span className="text-xs font-normal whitespace-nowrap text-muted"> {t(basis)}</span>;
}

/** Goes under a zone's status. CLEAR is never shown without it. */
export function ClearTerms({
  zone,
  className = 'whitespace-normal',
}: {
  zone: ZoneBasis & Pick<ZoneBrief, 'status'>;
  className?: string;
}): ReactElement | null {
  const t = useTranslations();
  if (zone.status !== 'CLEAR') return null;
  return (
    <span className={`block text-xs font-normal text-muted ${className}`}>
      {clearTerms(zone, t)}
    </span>
  );
}
