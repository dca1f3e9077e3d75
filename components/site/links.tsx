import { useLocale } from 'next-intl';
import type { ComponentProps, ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { translator } from '@/lib/i18n/catalogues';
import { localePath, locales, type Locale } from '@/lib/i18n/routing';
import { pagePaths, type PageName } from '@/lib/site/pages';
import { Icon } from './icon';

/** Where the visitor is. */
export interface Place {
  locale: Locale;
  /** Left out on the 404 page. */
  page?: PageName;
  /** For what lies below its page, as a post does. */
  path?: string;
}

type Props = { page: PageName; locale: Locale } & Omit<ComponentProps<'a'>, 'href'>;

/**
 * A plain link to a public page, so the browser itself keeps the history. With `next/link`, Back to
 * an entry made by a `#` link would change the address and leave the wrong page showing.
 */
export function PageLink({ page, locale, ...props }: Props): ReactElement {
  return <a href={localePath(locale, pagePaths[page])} {...props} />;
}

interface ActionLinkProps {
  page: PageName;
  variant?: 'primary' | 'secondary';
  children: string;
}

export function ActionLink({ page, variant = 'primary', children }: ActionLinkProps): ReactElement {
  return (
    <PageLink page={page} locale={useLocale()} className={buttonClass({ variant, size: 'lg' })}>
      {children}
      {variant === 'primary' && <Icon name="arrow" />}
    </PageLink>
  );
}

export function ArrowLink({ page, children }: Omit<ActionLinkProps, 'variant'>): ReactElement {
  return (
    <PageLink
      page={page}
      locale={useLocale()}
      className="inline-flex items-center gap-2 py-2.5 font-medium text-accent hover:underline"
    >
      {children}
      <Icon name="arrow" />
    </PageLink>
  );
}

/** Each other language, named in itself. The system font spares English pages the Cyrillic one. */
export function LanguageSwitch({
  locale,
  page = 'home',
  path = pagePaths[page],
  className,
}: Place & { className: string }): ReactElement[] {
  return locales
    .filter((other) => other !== locale)
    .map((other) => (
      <a
        key={other}
        href={localePath(other, path)}
        lang={other}
        hrefLang={other}
        className={`${className} font-[system-ui] text-muted hover:text-ink`}
      >
        {translator(other)('site.language.name')}
      </a>
    ));
}
