'use client';

import type { ReactElement } from 'react';
import { ErrorNotice, type ErrorProps } from '@/components/site/error-notice';

export default function ErrorPage(props: ErrorProps): ReactElement {
  return (
    <main data-theme="dark" className="grid min-h-dvh items-center">
      <ErrorNotice {...props} />
    </main>
  );
}
