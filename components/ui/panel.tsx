import { clsx } from 'clsx';
import { useId, type ReactElement, type ReactNode } from 'react';

interface PanelProps {
  title: string;
  /** Shown opposite the title: a count, or a button. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A titled region. Its body has no padding, so that lists and tables reach its edges. */
export function Panel({ title, aside, className, children }: PanelProps): ReactElement {
  const id = useId();
  return (
    <section
      aria-labelledby={id}
      className={clsx('flex min-w-0 flex-col rounded-md border border-line bg-surface', className)}
    >
      <div className="flex min-h-13 flex-wrap items-center justify-between gap-x-3 gap-y-1 border-b border-line px-4 py-2">
        <h2 id={id} className="text-sm font-semibold">
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
