'use client';

import Link, { useLinkStatus } from 'next/link';
import type { ComponentProps, ReactElement } from 'react';

function Loading(): ReactElement | false {
  const { pending } = useLinkStatus();
  return (
    pending && (
      <span
        aria-hidden
        className="fixed inset-x-0 top-0 z-50 h-0.5 bg-accent motion-safe:animate-pulse"
      />
    )
  );
}

/**
 * A link inside the console: never prefetched, as records change, and with a bar while its page loads.
 * A `loading.tsx` would do that too, but would send status 200 before a page could refuse with 404.
 */
export function ConsoleLink({ children, ...props }: ComponentProps<typeof Link>): ReactElement {
  return (
    <Link prefetch={false} {...props}>
      {children}
      <Loading />
    </Link>
  );
}
