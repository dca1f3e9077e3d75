import { clsx } from 'clsx';
import type { ComponentProps, ReactElement } from 'react';

/** A dense table of plain `th` and `td`, which scrolls inside its own box. `className` is for the box. */
export function Table({
  label,
  className,
  ...props
}: { label: string } & ComponentProps<'table'>): ReactElement {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className={clsx('relative scroll-pt-10 overflow-auto -outline-offset-2', className)}
    >
      <table
        className="w-full text-left text-[0.8125rem] tabular-nums [&_:is(td,th)]:px-2 [&_:is(td,th)]:py-1.5 [&_:is(td,th):first-child]:pl-4 [&_:is(td,th):last-child]:pr-4 [&_tbody_tr]:border-t [&_tbody_tr]:border-line [&_thead]:sticky [&_thead]:top-0 [&_thead]:z-1 [&_thead]:bg-surface [&_thead_th]:h-9 [&_thead_th]:text-xs [&_thead_th]:font-medium [&_thead_th]:text-muted"
        {...props}
      />
    </div>
  );
}
