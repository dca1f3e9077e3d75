import type { ReactElement } from 'react';
import type { Passage } from '@/components/site/notes';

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
