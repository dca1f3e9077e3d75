import { useLocale } from 'next-intl';
import type { ReactElement } from 'react';
import { NotFound } from '@/components/site/not-found';

export default function NewsNotFound(): ReactElement {
  return <NotFound locale={useLocale()} />;
}
