'use client';

import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { InboxItem } from '@/lib/enquiries/inbox';
import { useRefreshWhileSending } from './delivery-status';
import { EnquiryCard } from './enquiry-card';

/** The enquiries, or the children when there are none. */
export function EnquiryList({
  items,
  children,
}: {
  items: InboxItem[];
  children: ReactNode;
}): ReactElement {
  const [outcome, setOutcome] = useState('');
  const list = useRef<HTMLDivElement>(null);
  useRefreshWhileSending(items.map(({ delivery }) => delivery));

  function report(text: string): void {
    setOutcome(text);
    // The pressed button is about to go, with or without its card.
    list.current?.focus({ preventScroll: true });
  }

  return (
    <div ref={list} tabIndex={-1} className="grid grid-cols-1 gap-3 outline-none">
      {outcome && (
        <div className="sticky top-2 z-10 bg-ground">
          <Notice tone="ok">{outcome}</Notice>
        </div>
      )}
      {items.map((item) => (
        <EnquiryCard key={item.reference} item={item} onDone={report} />
      ))}
      {items.length === 0 && (
        <div className="rounded-md border border-dashed border-line">{children}</div>
      )}
    </div>
  );
}
