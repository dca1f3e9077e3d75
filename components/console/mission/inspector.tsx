import { useId, type ReactElement, type ReactNode } from 'react';

/** The card of the selected record. Its heading takes the focus when a record is opened from a table. */
export function Inspector({
  title,
  status,
  actions,
  children,
}: {
  title: string;
  status: ReactNode;
  actions: ReactNode;
  children: ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <section aria-labelledby={id} className="rounded-md border border-line bg-surface">
      <div className="flex min-h-13 flex-wrap items-center gap-2 border-b border-line px-4 py-2">
        <h2
          id={id}
          tabIndex={-1}
          className="min-w-0 scroll-mb-32 text-sm font-semibold wrap-anywhere"
        >
          {title}
        </h2>
        {status}
        <div className="ml-auto flex flex-wrap gap-2">{actions}</div>
      </div>
      <div className="grid grid-cols-1 gap-4 p-4 text-[0.8125rem]">{children}</div>
    </section>
  );
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="grid grid-cols-1 gap-2">
      <h3 className="font-semibold">{title}</h3>
      {children}
    </div>
  );
}

/** Names and values. Those with no value are left out. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="grid grid-cols-1 gap-x-6 gap-y-2.5 min-[26rem]:grid-cols-2">
      {facts.map(([name, value], index) =>
        value === null ? null : (
          <div key={index} className="min-w-0 wrap-anywhere">
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="whitespace-pre-wrap">{value}</dd>
          </div>
        ),
      )}
    </dl>
  );
}

export function attributeText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function attributeFacts(attributes: Record<string, unknown>): [string, ReactNode][] {
  return Object.entries(attributes).map(([name, value]) => [
    name,
    value === null ? null : attributeText(value),
  ]);
}
