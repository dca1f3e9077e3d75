'use client';

import { useMutation } from '@tanstack/react-query';
import { Download, Printer } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import { saveFile } from '@/components/ui/save-file';
import { fetchFile } from '@/lib/api/fetch-file';
import { useErrorText } from './data/use-api-query';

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

/** One way to take something away, in a dialog's list of them. `isPage` opens a page to print. */
export function DownloadRow({
  href,
  name,
  use,
  isPage,
}: Record<'href' | 'name' | 'use', string> & { isPage?: boolean }): ReactElement {
  const [Anchor, Icon] = isPage ? (['a', Printer] as const) : [DownloadLink, Download];
  return (
    <li>
      <Anchor
        href={href}
        className="flex items-center gap-3 px-3 py-2.5 -outline-offset-2 hover:bg-raised"
      >
        <span className="min-w-0 flex-1">
          <span className="block font-medium">{name}</span>{' '}
          <span className="text-muted">{use}</span>
        </span>
        <Icon aria-hidden className="size-4 shrink-0 text-accent" />
      </Anchor>
    </li>
  );
}
