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

/** A console page's one `h1`, with a line under it and its actions as the children. */
export function PageHeading({
  title,
  lead,
  children,
}: {
  title: ReactNode;
  lead?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
      <div className="min-w-0">
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {lead && <div className="mt-1 text-sm text-muted">{lead}</div>}
      </div>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </div>
  );
}

/** What a list shows when it has nothing, with any way forward as the children. */
export function Empty({
  title,
  text,
  children,
}: {
  title: string;
  text?: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="grid flex-1 content-center justify-items-center gap-1.5 px-6 py-10 text-center">
      <p className="text-sm font-medium">{title}</p>
      {text && <p className="max-w-sm text-sm text-muted">{text}</p>}
      {children && <div className="mt-3 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
