import { clsx } from 'clsx';
import type { ReactElement, ReactNode } from 'react';

interface FigureProps {
  label: string;
  /** What the figure rests on: a count, an interval, a mission. */
  detail?: ReactNode;
  /** How it is computed. */
  method: string;
  className?: string;
  children: ReactNode;
}

/** One entry of a `dl` of figures. */
export function Figure({ label, detail, method, className, children }: FigureProps): ReactElement {
  return (
    <div className={clsx('min-w-0 p-4', className)}>
      <dt className="text-[0.8125rem] font-medium text-muted">{label}</dt>
      <dd className="mt-1.5 flex flex-wrap items-baseline gap-x-3">
        <span className="text-3xl font-medium tracking-tight tabular-nums">{children}</span>
        {detail && <span className="text-[0.8125rem] text-muted tabular-nums">{detail}</span>}
      </dd>
      <dd className="mt-2 text-xs leading-relaxed text-muted">{method}</dd>
    </div>
  );
}
