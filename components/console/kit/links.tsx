'use client';

import { ArrowLeft } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import Link, { useLinkStatus } from 'next/link';
import { usePathname, useSearchParams } from 'next/navigation';
import type { ComponentProps, ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { withReturn } from '@/lib/access/return-path';
import { localePath } from '@/lib/i18n/routing';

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

/** Leads to the sign-in page, and from there back to this address. */
export function SignInLink(props: ComponentProps<'a'>): ReactElement {
  const here = `${usePathname()}?${useSearchParams() ?? ''}`;
  return <a href={localePath(useLocale(), withReturn('/sign-in', here))} {...props} />;
}

export function BackToMission({ id }: { id: string }): ReactElement {
  const t = useTranslations('imports');
  return (
    <Link
      href={localePath(useLocale(), `/dashboard/missions/${id}`)}
      prefetch={false}
      className={buttonClass({ size: 'sm' })}
    >
      <ArrowLeft aria-hidden />
      {t('back', { id })}
    </Link>
  );
}

/** The way through a list that is read newest first. Each address is `null` where it has ended. */
export function Pager({
  newest,
  older,
}: Record<'newest' | 'older', string | null>): ReactElement | null {
  const t = useTranslations('enquiries.pager');
  if (!newest && !older) return null;
  const look = buttonClass({ size: 'sm' });
  return (
    <nav aria-label={t('label')} className="flex justify-end gap-2">
      {newest && (
        <Link href={newest} prefetch={false} className={look}>
          {t('newest')}
        </Link>
      )}
      {older && (
        <Link href={older} prefetch={false} className={look}>
          {t('older')}
        </Link>
      )}
    </nav>
  );
}
