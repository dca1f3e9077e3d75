import { clsx } from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { ConsoleLink } from '@/components/console/console-link';

interface RowProps {
  /** Where choosing the row leads; null on the sample, whose figures are fixed. */
  href: string | null;
  selected: boolean;
  id: string;
  name: string | null;
  badges: ReactNode;
  children: ReactNode;
}

/** A mission or zone in a list. The whole row chooses it; links inside need `relative` to sit above that. */
export function SelectableRow({
  href,
  selected,
  id,
  name,
  badges,
  children,
}: RowProps): ReactElement {
  const title = (
    <>
      <span className="font-semibold whitespace-nowrap tabular-nums">{id}</span>{' '}
      <span className="ml-1 wrap-anywhere">{name}</span>
    </>
  );
  return (
    <li
      className={clsx(
        'relative grid grid-cols-1 gap-2 border-b border-l-2 border-b-line py-3.5 pr-4 pl-3.5',
        selected ? 'border-l-accent bg-raised/60' : 'border-l-transparent',
        href && 'hover:bg-raised/60',
      )}
    >
      <div className="flex items-start justify-between gap-3 text-sm">
        {href ? (
          <ConsoleLink
            href={href}
            scroll={false}
            aria-current={selected || undefined}
            className="min-w-0 after:absolute after:inset-0"
          >
            {title}
          </ConsoleLink>
        ) : (
          <p className="min-w-0">{title}</p>
        )}
        <div className="flex flex-wrap justify-end gap-1.5">{badges}</div>
      </div>
      {children}
    </li>
  );
}
