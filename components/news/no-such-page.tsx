import { notFound } from 'next/navigation';
import { useLocale } from 'next-intl';
import { Suspense, type ReactElement } from 'react';
import { NotFound } from '@/components/site/not-found';

function Status404(): never {
  notFound();
}

/** A bare `notFound()` gives a page that is blank without JavaScript. Inside a boundary it only sets the status. */
export function NoSuchPage(): ReactElement {
  return (
    <Suspense fallback={<NotFound locale={useLocale()} />}>
      <Status404 />
    </Suspense>
  );
}
