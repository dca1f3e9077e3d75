import { useId, type ReactElement, type ReactNode } from 'react';

export function ReportSection({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <section aria-labelledby={id} className="mt-6">
      <div className="mb-2 break-inside-avoid break-after-avoid">
        <h2 id={id} className="border-b border-ink pb-1 text-base font-semibold">
          {title}
        </h2>
        {note && <p className="mt-1.5 text-xs text-muted">{note}</p>}
      </div>
      {children}
    </section>
  );
}

/** On paper its head repeats on each page. On a narrow screen it scrolls in its own box. */
export function ReportTable({
  label,
  headings,
  children,
}: {
  label: string;
  headings: string[];
  children: ReactNode;
}): ReactElement {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className="relative overflow-x-auto print:overflow-visible"
    >
      <table className="w-full min-w-xl text-left text-xs tabular-nums [&_:is(td,th)]:py-1 [&_:is(td,th)]:pr-3 [&_:is(td,th)]:align-top [&_:is(td,th):last-child]:pr-0 [&_tbody_th]:font-medium [&_tbody_th]:whitespace-nowrap [&_tr]:break-inside-avoid [&_tr]:border-b [&_tr]:border-line">
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col" className="font-medium text-muted">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
