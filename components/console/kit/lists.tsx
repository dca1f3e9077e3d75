import type { ReactElement, ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';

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

/** Why something could not be read or saved, if it could not. */
export function FaultNotice({
  error,
  className,
}: {
  error?: string | null;
  className?: string;
}): ReactNode {
  return error ? (
    <Notice tone="fault" className={className}>
      {error}
    </Notice>
  ) : null;
}
