import type { ReactElement } from 'react';
import { translator } from '@/lib/i18n/catalogues';
import { locales, type Locale } from '@/lib/i18n/routing';
import { LanguageLink } from './navigation-link';

/** Each other language, named in itself. The system font spares English pages the Cyrillic one. */
export function LanguageSwitch({
  locale,
  className,
}: {
  locale: Locale;
  className: string;
}): ReactElement[] {
  return locales
    .filter((other) => other !== locale)
    .map((other) => (
      <LanguageLink
        key={other}
        locale={other}
        className={`${className} font-[system-ui] text-muted hover:text-ink`}
      >
        {translator(other)('site.language.name')}
      </LanguageLink>
    ));
}
