'use client';

import { useMutation } from '@tanstack/react-query';
import { useLocale, useTranslations } from 'next-intl';
import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { saveFile } from '@/components/ui/save-file';
import { fetchFile } from '@/lib/api/fetch-file';
import { useErrorText } from './data/use-error-text';

interface DownloadLinkProps {
  /** An endpoint that answers with `fileResponse`. */
  href: string;
  className?: string;
  children: ReactNode;
}

/** A link that saves a file only once all of it has arrived, and otherwise says why not. */
export function DownloadLink({ href, className, children }: DownloadLinkProps): ReactElement {
  const t = useTranslations('console.download');
  const locale = useLocale();
  const explain = useErrorText();
  const { mutate, isPending, error } = useMutation({
    networkMode: 'always',
    async mutationFn() {
      const file = await fetchFile(locale, href);
      if (!file) throw new Error(t('cut'));
      saveFile(file);
    },
  });

  function start(event: MouseEvent): void {
    event.preventDefault();
    if (!isPending) mutate();
  }

  return (
    <div>
      <a href={href} download aria-busy={isPending} className={className} onClick={start}>
        {children}
      </a>
      {isPending && (
        <p role="status" className="px-3 py-1 text-sm text-muted">
          {t('preparing')}
        </p>
      )}
      {error && (
        <Notice tone="fault" className="mt-2 max-w-prose">
          {explain(error)}
        </Notice>
      )}
    </div>
  );
}
