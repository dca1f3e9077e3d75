import type { ComponentProps, ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { translator } from '@/lib/i18n/catalogues';
import { hasNews } from '@/lib/site/content/news';
import { services } from '@/lib/site/pages';
import { Icon } from './icon';
import { LanguageSwitch, PageLink, type Place } from './links';
import { Logo } from './logo';
import { MobileMenu } from './mobile-menu';
import { ServicesMenu } from './services-menu';

const current = 'hover:text-accent aria-[current]:text-accent';

/** A link that says when it leads to the page being shown. */
function NavigationLink({
  from,
  ...link
}: { from: Place } & Omit<ComponentProps<typeof PageLink>, 'locale'>): ReactElement {
  const here = link.page === from.page && !from.path;
  return <PageLink locale={from.locale} aria-current={here ? 'page' : undefined} {...link} />;
}

function WideNavigation(place: Place): ReactElement {
  const t = translator(place.locale);
  return (
    <nav
      aria-label={t('site.header.navigation')}
      className="hidden shrink-0 items-center pl-4 text-[0.9375rem] lg:flex"
    >
      <ServicesMenu
        label={
          <>
            {t('site.pages.services')}
            <Icon name="chevron" className="size-3.5 motion-safe:transition" />
          </>
        }
      >
        <ul className="border border-line bg-surface p-2 shadow-2xl shadow-black/40">
          {services.map((page) => (
            <li key={page}>
              <NavigationLink
                page={page}
                from={place}
                className={`block px-4 py-3 font-medium hover:bg-raised ${current}`}
              >
                {t(`site.pages.${page}`)}{' '}
                <span className="mt-0.5 block text-sm font-normal text-muted">
                  {t(`site.hints.${page}`)}
                </span>
              </NavigationLink>
            </li>
          ))}
          <li className="mt-2 border-t border-line pt-2">
            <NavigationLink
              page="requestSurvey"
              from={place}
              className={`flex items-center justify-between px-4 py-3 text-sm hover:bg-raised ${current}`}
            >
              {t('site.pages.requestSurvey')}
              <Icon name="arrow" />
            </NavigationLink>
          </li>
          <li>
            <NavigationLink
              page="services"
              from={place}
              className={`flex items-center justify-between px-4 py-3 text-sm hover:bg-raised ${current}`}
            >
              {t('site.header.allServices')}
              <Icon name="arrow" />
            </NavigationLink>
          </li>
        </ul>
      </ServicesMenu>
      <NavigationLink page="exampleSurvey" from={place} className={`px-4 py-3 ${current}`}>
        {t('site.header.example')}
      </NavigationLink>
      <NavigationLink page="about" from={place} className={`px-4 py-3 ${current}`}>
        {t('site.header.about')}
      </NavigationLink>
      {hasNews() && (
        <NavigationLink page="news" from={place} className={`px-4 py-3 ${current}`}>
          {t('site.pages.news')}
        </NavigationLink>
      )}
      <NavigationLink page="contact" from={place} className={`px-4 py-3 ${current}`}>
        {t('site.pages.contact')}
      </NavigationLink>
      <LanguageSwitch {...place} className="mr-6 ml-3 border-l border-line py-1 pl-7 text-sm" />
      <NavigationLink page="login" from={place} className={buttonClass()}>
        {t('site.pages.login')}
      </NavigationLink>
    </nav>
  );
}

function NarrowNavigation(place: Place): ReactElement {
  const t = translator(place.locale);
  const row = `block border-t border-line py-4 text-xl ${current}`;
  return (
    <MobileMenu
      text={{
        menu: t('site.header.menu'),
        open: t('site.header.open'),
        close: t('site.header.close'),
      }}
      icons={{
        open: <Icon name="menu" className="size-6" />,
        close: <Icon name="close" className="size-5" />,
      }}
    >
      <nav aria-label={t('site.header.navigation')} className="flex grow flex-col">
        <NavigationLink page="services" from={place} className={row}>
          {t('site.pages.services')}
        </NavigationLink>
        <ul className="mb-5 border-l border-line">
          {services.map((page) => (
            <li key={page}>
              <NavigationLink
                page={page}
                from={place}
                className={`block py-2.5 pl-5 text-muted ${current}`}
              >
                {t(`site.pages.${page}`)}
              </NavigationLink>
            </li>
          ))}
        </ul>
        <NavigationLink page="requestSurvey" from={place} className={row}>
          {t('site.pages.requestSurvey')}
        </NavigationLink>
        <NavigationLink page="exampleSurvey" from={place} className={row}>
          {t('site.pages.exampleSurvey')}
        </NavigationLink>
        <NavigationLink page="about" from={place} className={row}>
          {t('site.header.about')}
        </NavigationLink>
        {hasNews() && (
          <NavigationLink page="news" from={place} className={row}>
            {t('site.pages.news')}
          </NavigationLink>
        )}
        <NavigationLink page="contact" from={place} className={row}>
          {t('site.pages.contact')}
        </NavigationLink>
        <LanguageSwitch {...place} className="mt-auto py-4" />
        <NavigationLink
          page="login"
          from={place}
          className={buttonClass({ variant: 'primary', size: 'lg' })}
        >
          {t('site.pages.login')}
        </NavigationLink>
      </nav>
    </MobileMenu>
  );
}

export function Header(place: Place): ReactElement {
  return (
    <header data-theme="dark" className="site-header z-10 border-b border-line">
      <a
        href="#content"
        className="absolute top-3 left-3 z-10 bg-accent px-4 py-3 font-medium text-on-accent not-focus:sr-only"
      >
        {translator(place.locale)('site.skip')}
      </a>
      <div className="page-width flex h-18 items-center justify-between">
        <PageLink page="home" locale={place.locale} className="flex py-2">
          <Logo />
        </PageLink>
        <WideNavigation {...place} />
        <NarrowNavigation {...place} />
      </div>
    </header>
  );
}
