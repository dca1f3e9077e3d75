import { useParams } from 'next/navigation';
import type { ReactElement } from 'react';
import { toLocale } from '@/lib/i18n/routing';
import { ErrorNotice, texts, type ErrorProps } from './error-notice';

/** The error page as a whole document, for when no layout is left standing. */
export default function ErrorDocument(props: ErrorProps): ReactElement {
  const locale = toLocale(useParams<{ locale?: string }>()?.locale);
  return (
    <html lang={locale}>
      <body>
        <title>{texts[locale].title}</title>
        <main data-theme="dark" className="grid min-h-dvh items-center">
          <ErrorNotice {...props} />
        </main>
      </body>
    </html>
  );
}
