'use client';

import { useParams } from 'next/navigation';
import type { ReactElement } from 'react';
import { Button, buttonClass } from '@/components/ui/button';
import en from '@/lib/i18n/messages/en/error-page.json' with { type: 'json' };
import uk from '@/lib/i18n/messages/uk/error-page.json' with { type: 'json' };
import { localePath, toLocale, type Locale } from '@/lib/i18n/routing';
import { DeadEnd } from './dead-end';

export interface ErrorProps {
  error: unknown;
  retry: () => void;
}

export const texts: Record<Locale, typeof en> = { en, uk };

/** The error page. The message and stack may quote private records, so only developers see them. */
export function ErrorNotice({ error, retry }: ErrorProps): ReactElement {
  const locale = toLocale(useParams<{ locale?: string }>()?.locale);
  const text = texts[locale];
  const { digest, message, stack } = Object(error) as Partial<Error> & { digest?: string };
  return (
    <DeadEnd
      label={digest ? `${text.reference}: ${digest}` : `${text.status}: 500`}
      title={text.title}
      text={text.text}
    >
      <div className="mt-9 flex flex-wrap gap-3">
        <Button variant="primary" size="lg" onClick={() => retry()}>
          {text.retry}
        </Button>
        <a href={localePath(locale, '/')} className={buttonClass({ size: 'lg' })}>
          {text.home}
        </a>
      </div>
      {process.env.NODE_ENV === 'development' && (
        <pre className="mt-9 bg-raised p-4 text-xs wrap-anywhere whitespace-pre-wrap">
          {`${message ?? String(error)}\n\n${stack ?? ''}`}
        </pre>
      )}
    </DeadEnd>
  );
}
