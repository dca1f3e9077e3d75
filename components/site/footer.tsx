import type { ReactElement, ReactNode } from 'react';
import { translator } from '@/lib/i18n/catalogues';
import { localePath } from '@/lib/i18n/routing';
import { company } from '@/lib/site/company';
import { hasNews } from '@/lib/site/content/news';
import { services, type PageName } from '@/lib/site/pages';
import { ContactDetails } from './contact-details';
import { Icon } from './icon';
import { LanguageSwitch, PageLink, type Place } from './links';
import { Logo } from './logo';

function Column({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="flex flex-col items-start text-[0.9375rem] *:py-1.5 [&>a:hover]:text-accent">
      <p className="mb-1 type-label text-muted">{title}</p>
      {children}
    </div>
  );
}

export function Footer(place: Place): ReactElement {
  const { locale } = place;
  const t = translator(locale);
  const links = (pages: readonly PageName[]): ReactElement[] =>
    pages.map((page) => (
      <PageLink key={page} page={page} locale={locale}>
        {t(`site.pages.${page}`)}
      </PageLink>
    ));
  return (
    <footer data-theme="dark">
      <div className="page-width grid gap-x-8 gap-y-12 py-16 lg:grid-cols-2 lg:py-20">
        <div className="max-w-sm">
          <Logo />
          <p className="mt-4 type-body">{t('site.footer.summary')}</p>
          <ContactDetails locale={locale} className="mt-5 text-[0.9375rem]" />
          <p className="mt-8 flex gap-3 text-sm leading-relaxed">
            <Icon name="warning" className="mt-0.5 size-5 text-caution" />
            {t('site.footer.emergency')}
          </p>
        </div>
        <nav
          id="site-links"
          aria-label={t('site.footer.navigation')}
          className="grid grid-cols-2 gap-8 sm:grid-cols-3"
        >
          <Column title={t('site.footer.company')}>
            {links(['home', 'services', 'about', 'contact'])}
            {hasNews() && links(['news'])}
          </Column>
          <Column title={t('site.footer.offer')}>{links([...services, 'exampleSurvey'])}</Column>
          <Column title={t('site.footer.clients')}>
            {links(['requestSurvey', 'login'])}
            <a href={localePath(locale, '/sign-in')}>{t('site.footer.signIn')}</a>
            <a href={localePath(locale, '/dashboard')}>{t('site.footer.console')}</a>
          </Column>
        </nav>
      </div>
      <div className="page-width">
        <div className="grid items-center gap-x-8 gap-y-2 border-t border-line py-6 text-sm text-muted lg:grid-cols-2">
          <p>
            {t('site.footer.copyright', { year: company.copyrightYear, company: company.name })}
          </p>
          <div className="flex flex-wrap gap-x-6 *:min-w-6 *:py-2 *:hover:text-ink">
            {links(['privacy', 'terms'])}
            {company.details.social.map(({ name, url }, index) => (
              <a key={index} href={url} rel="noreferrer">
                {name}
              </a>
            ))}
            <LanguageSwitch {...place} className="lg:hidden" />
          </div>
        </div>
      </div>
    </footer>
  );
}
