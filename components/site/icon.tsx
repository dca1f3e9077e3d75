import { clsx } from 'clsx';
import type { ReactElement } from 'react';

// The console's icon set runs in the browser. These few render on the server and cost no script.
const paths = {
  arrow: 'M3 10h14m-5-5l5 5-5 5',
  down: 'M10 3v14m-5-5l5 5 5-5',
  chevron: 'M5 8l5 5 5-5',
  menu: 'M2 6h16M2 14h16',
  close: 'M4 4l12 12m0-12L4 16',
  check: 'M3 10.5l4.5 4.5L17 5',
  wave: 'M2 11c3-5 5-4 8-1s5 4 8-1',
  warning: 'M10 2.5l8.5 15h-17zM10 8v4m0 2.5v.5',
  notice: 'M10 2a8 8 0 100 16 8 8 0 000-16zm0 4v5m0 2.5v.5',
};

export type IconName = keyof typeof paths;

export function Icon({
  name,
  className = 'size-4',
}: {
  name: IconName;
  className?: string;
}): ReactElement {
  return (
    <svg viewBox="0 0 20 20" aria-hidden="true" className={clsx('line-icon', className)}>
      <path d={paths[name]} />
    </svg>
  );
}
