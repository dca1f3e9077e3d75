import { clsx } from 'clsx';
import type { ComponentProps, ReactElement, ReactNode } from 'react';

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

/** `right` heads a column of figures, and `unseen` is for screen readers alone. False leaves it out. */
type Column = string | { right: string } | { unseen: string } | false;

export function TableHead({ columns }: { columns: readonly Column[] }): ReactElement {
  const cell = (column: Column, index: number): ReactNode => {
    if (column === false) return null;
    if (typeof column === 'string')
      return (
        <th key={index} scope="col">
          {column}
        </th>
      );
    return (
      <th key={index} scope="col" className="text-right">
        {'right' in column ? column.right : <span className="sr-only">{column.unseen}</span>}
      </th>
    );
  };
  return (
    <thead>
      <tr>{columns.map(cell)}</tr>
    </thead>
  );
}
