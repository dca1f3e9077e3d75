'use client';

import { useEffect, useSyncExternalStore, type ReactNode } from 'react';
import { defaultLocale, locales, type Locale } from '@/lib/i18n/routing';

const never = (): (() => void) => () => {};
const localeOfAddress = (): Locale =>
  locales.find((locale) => locale === window.location.pathname.split('/')[1]) ?? defaultLocale;

/** One prerendered 404 page serves every bad address, so the browser picks its language. */
export function MissingPath({
  versions,
}: {
  versions: Record<string, { title: string; page: ReactNode }>;
}): ReactNode {
  const locale = useSyncExternalStore(never, localeOfAddress, () => defaultLocale);

  useEffect(() => {
    console.error('404: there is no page at', window.location.pathname);
  }, []);

  useEffect(() => {
    document.documentElement.lang = locale;
  }, [locale]);

  return (
    <>
      <title>{versions[locale]?.title}</title>
      {versions[locale]?.page}
    </>
  );
}
