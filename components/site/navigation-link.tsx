'use client';

import { usePathname } from 'next/navigation';
import type { ComponentProps, ReactElement } from 'react';
import { localePath, type Locale } from '@/lib/i18n/routing';
import { pagePaths, withoutLocale } from '@/lib/site/pages';
import { PageLink } from './page-link';

/** The public page being shown, or undefined on the 404 page. */
function useCurrentPath(): string | undefined {
  const path = withoutLocale(usePathname());
  return Object.values(pagePaths).find((known) => known === path);
}

/** A link that says when it leads to the page being shown. */
export function NavigationLink(props: ComponentProps<typeof PageLink>): ReactElement {
  const current = useCurrentPath() === pagePaths[props.page];
  return <PageLink aria-current={current ? 'page' : undefined} {...props} />;
}

/** The same page in another language. */
export function LanguageLink({
  locale,
  ...props
}: { locale: Locale } & ComponentProps<'a'>): ReactElement {
  const href = localePath(locale, useCurrentPath() ?? '/');
  return <a href={href} lang={locale} hrefLang={locale} {...props} />;
}
