import { clsx } from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import type { Passage } from './picture';

interface Props {
  title: string;
  text?: string;
  id?: string;
  tone?: 'surface';
  /** Puts the heading in the left half and the content in the right. */
  split?: boolean;
  children?: ReactNode;
}

export function Section({ title, text, id, tone, split, children }: Props): ReactElement {
  return (
    <section
      id={id}

      className={clsx('py-16 lg:py-28', tone === 'surface' && 'bg-surface')}
    >
      <div
        className={clsx(
          'page-width grid grid-cols-1 gap-x-8 gap-y-10 lg:gap-y-16',
          split && 'lg:grid-cols-2',
        )}
      >
        <div
          className={clsx(
            'grid content-start gap-x-8 gap-y-5',
            split ? 'lg:max-w-lg' : 'lg:grid-cols-2',
          )}
        >
          <h2 className="type-title">{title}</h2>
          {text && <p className="max-w-2xl type-lead lg:pt-1.5">{text}</p>}
        </div>
        {children && <div>{children}</div>}
      </div>
    </section>
  );
}

/** Titled paragraphs, one under another between rules. */
export function RuledList({ items }: { items: Passage[] }): ReactElement {
  return (
    <ul className="divide-y divide-line border-t border-ink">
      {items.map(({ title, text }) => (
        <li key={title} className="py-7 last:pb-0">
          <h3 className="type-heading">{title}</h3>
          <p className="mt-2 max-w-xl type-body">{text}</p>
        </li>
      ))}
    </ul>
  );
}

/** Titled paragraphs, two abreast. */
export function PairedList({ items }: { items: Passage[] }): ReactElement {
  return (
    <ul className="grid gap-x-8 gap-y-10 md:grid-cols-2 lg:gap-y-14">
      {items.map(({ title, text }) => (
        <li key={title} className="border-t border-line pt-6">
          <h3 className="type-heading lg:text-2xl">{title}</h3>
          <p className="mt-3 max-w-lg type-body">{text}</p>
        </li>
      ))}
    </ul>
  );
}

/** Stages along a line: downwards on a phone, across on a wide screen. */
export function Timeline({ stages }: { stages: Passage[] }): ReactElement {
  return (
    <ol className="grid gap-x-8 lg:grid-cols-4">
      {stages.map(({ title, text }) => (
        <li
          key={title}
          className="relative border-edge pb-9 pl-7 before:absolute before:top-0 before:-left-1.5 before:size-3 before:rounded-full before:bg-accent last:pb-0 max-lg:border-l max-lg:last:border-transparent lg:border-t lg:pt-8 lg:pb-0 lg:pl-0 lg:not-last:-mr-8 lg:not-last:pr-8 lg:before:-top-1.5 lg:before:left-0"
        >
          <h3 className="type-heading max-lg:-mt-2">{title}</h3>
          <p className="mt-2 type-body">{text}</p>
        </li>
      ))}
    </ol>
  );
}
