import { getRequestConfig } from 'next-intl/server';
import { locale as rootLocale } from 'next/root-params';
import { catalogues } from './catalogues';
import { toLocale } from './routing';

export default getRequestConfig(async ({ locale: requested }) => {
  const locale = toLocale(requested ?? (await rootLocale()));
  return { locale, messages: catalogues[locale], timeZone: 'UTC' };
});
