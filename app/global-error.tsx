'use client';

import './globals.css';
import type { ReactElement } from 'react';
import { useRouteLocale, type ErrorProps } from '@/components/site/error-notice';
import { company } from '@/lib/site/company';
import ErrorPage from './[locale]/error';

export default function GlobalError(props: ErrorProps): ReactElement {
  return (
    <html lang={useRouteLocale()}>
      <body>
        <title>{company.name}</title>
        <ErrorPage {...props} />
      </body>
    </html>
  );
}
