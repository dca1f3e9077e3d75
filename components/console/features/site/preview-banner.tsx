import { useLocale } from 'next-intl';
import type { ReactElement } from 'react';
import { translator } from '@/lib/i18n/catalogues';
import { localePath, type Locale } from '@/lib/i18n/routing';
import { pageNames, type PageName } from '@/lib/site/pages';

/** Says that the page below is a preview, and leads to the previews of the others. */
export function PreviewBanner({ page }: { page: PageName | 'post' }): ReactElement {
  const locale = useLocale();
  const other = locale === 'en' ? 'uk' : 'en';
  const t = translator(locale);
  const address = (language: Locale, name: typeof page): string =>
    localePath(language, `/dashboard/site/preview/${name}`);
  return (
    <nav aria-label={t('siteEditor.preview.action')} className="bg-accent text-sm text-on-accent">
      <div className="page-width flex flex-wrap gap-x-4 py-2 *:py-1 [&>a]:underline">
        <p className="w-full font-semibold">{t('siteEditor.preview.notice')}</p>
        {pageNames.map((name) => (
          <a
            key={name}
            href={address(locale, name)}
            aria-current={name === page ? 'page' : undefined}
            className="aria-[current]:font-semibold aria-[current]:no-underline"
          >
            {t(`site.pages.${name}`)}
          </a>
        ))}
        <a href={address(other, page)} lang={other} className="ml-auto">
          {translator(other)('site.language.name')}
        </a>
      </div>
    </nav>
  );
}
