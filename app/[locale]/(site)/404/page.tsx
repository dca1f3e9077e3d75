import type { Metadata } from 'next';
import { useLocale } from 'next-intl';
import type { ReactElement } from 'react';
import { NotFound } from '@/components/site/not-found';

export const metadata: Metadata = { robots: { index: false } };

/**
 * proxy.ts answers a bad Ukrainian address with this page. Next.js has one 404 page for all
 * languages, and the page that `notFound()` leads to is blank without JavaScript.
 */
export default function NotFoundPage(): ReactElement {
  return <NotFound locale={useLocale()} />;
}
