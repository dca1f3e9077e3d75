'use client';

import { Download, Printer } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { FaultNotice } from '@/components/ui/notice';
import { useDownload } from './files/use-download';
import { ProgressBar } from './values';

interface DownloadLinkProps {
  /** An endpoint that answers with a file. */
  href: string;
  /** For a screen reader, where the link's text does not say enough. */
  label?: string;
  className?: string;
  children: ReactNode;
}

/** A link that saves a file only once all of it has arrived, and otherwise says why not. */
export function DownloadLink({
  href,
  label,
  className,
  children,
}: DownloadLinkProps): ReactElement {
  const t = useTranslations('console.download');
  const { start, isPending, share, fault } = useDownload(href);

  function onClick(event: MouseEvent): void {
    event.preventDefault();
    start();
  }

  return (
    <div>
      <a {...{ href, className, onClick }} download aria-label={label} aria-busy={isPending}>
        {children}
      </a>
      {isPending && (
        <div className="px-3 py-1 text-sm text-muted">
          {share === null ? (
            <p role="status">{t('preparing')}</p>
          ) : (
            <ProgressBar label={t('progress')} value={share} />
          )}
        </div>
      )}
      <FaultNotice error={fault} className="mt-2 max-w-prose" />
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
