'use client';

import { useLocale, useTranslations } from 'next-intl';
import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import { useEffect, type ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { localePath } from '@/lib/i18n/routing';

/**
 * A `#` link makes a history entry that Next.js knows nothing of, and ignores on Back: the address
 * would change and the page would not. So the router is told of each such entry as it is reached.
 */
export function FollowAddress(): null {
  const router = useRouter();
  useEffect(() => {
    const follow = ({ state }: PopStateEvent): void => {
      if (!state) router.replace(window.location.href, { scroll: false });
    };
    window.addEventListener('popstate', follow);
    return () => window.removeEventListener('popstate', follow);
  }, [router]);
  return null;
}

/** The same page, with the same filters, in the other language. */
export function LanguageLink(): ReactElement {
  const t = useTranslations('console.shell');
  const other = useLocale() === 'en' ? 'uk' : 'en';
  const path = usePathname().replace(/^\/(en|uk)(?=\/)/, '');
  const query = useSearchParams().toString();
  return (
    <a
      href={localePath(other, path) + (query && `?${query}`)}
      lang={other}
      hrefLang={other}
      className={`ml-auto self-center ${buttonClass({ variant: 'quiet', size: 'sm' })}`}
    >
      <span className="sm:hidden">{t('otherLanguageShort')}</span>
      <span className="max-sm:hidden">{t('otherLanguage')}</span>
    </a>
  );
}
