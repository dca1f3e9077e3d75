'use client';

import './globals.css';
import { useParams } from 'next/navigation';
import { lazy, Suspense, type ReactElement } from 'react';
import type { ErrorProps } from '@/components/site/error-notice';
import { toLocale } from '@/lib/i18n/routing';
import { company } from '@/lib/site/company';

// Fetched when needed, or every page would carry the error page twice.
const ErrorPage = lazy(() => import('./[locale]/error'));

/** For a failure above the root layout, which `[locale]/error.tsx` cannot catch. */
export default function GlobalError(props: ErrorProps): ReactElement {
  return (
    <html lang={toLocale(useParams<{ locale?: string }>()?.locale)}>
      <body>
        <title>{company.name}</title>
        <Suspense>
          <ErrorPage {...props} />
        </Suspense>
      </body>
    </html>
  );
}
