import { translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { company, contactDetails, shownCompany } from './company';
import { absoluteUrl, pageUrl } from './metadata';
import { isService, trailTo, type PageName } from './pages';

/** What search engines are told about a page, as schema.org things. It repeats only what the site says. */
export function structuredData(page: PageName, locale: Locale): Record<string, unknown>[] {
  const t = translator(locale);
  const { email, phone, address } = contactDetails(locale);
  // The default links lead to no page of the company's.
  const sameAs = shownCompany
    .get()
    ?.social?.map(({ url }) => url)
    .filter((url) => new URL(url).pathname !== '/');
  const organisation = {
    '@type': 'Organization',
    name: company.name,
    url: absoluteUrl('/'),
    logo: absoluteUrl(company.details.logo?.src ?? '/apple-icon.png'),
    description: t('site.footer.summary'),
    ...(email && { email }),
    ...(phone && { telephone: phone }),
    ...(address && { address }),
    ...(sameAs?.length && { sameAs }),
  };
  const breadcrumb = {
    '@type': 'BreadcrumbList',
    itemListElement: trailTo(page).map((step, index) => ({
      '@type': 'ListItem',
      position: index + 1,
      name: t(`site.pages.${step}`),
      item: pageUrl(step, locale),
    })),
  };
  const things: Record<string, unknown>[] = [organisation];
  if (page !== 'home') things.push(breadcrumb);
  if (isService(page)) {
    things.push({
      '@type': 'Service',
      name: t(`site.pages.${page}`),
      description: t(`meta.${page}.description`),
      url: pageUrl(page, locale),
      provider: organisation,
    });
  }
  return things.map((thing) => ({ '@context': 'https://schema.org', ...thing }));
}
