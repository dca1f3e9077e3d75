import Link from 'next/link';
import type { ComponentProps, ReactElement } from 'react';
import { localePath, type Locale } from '@/lib/i18n/routing';
import { pagePaths, type PageName } from '@/lib/site/pages';

type Props = { page: PageName; locale: Locale } & Omit<ComponentProps<'a'>, 'href'>;

/** A link to a public page. Nothing is prefetched: many visitors are on a metered field connection. */
export function PageLink({ page, locale, ...props }: Props): ReactElement {
  return <Link href={localePath(locale, pagePaths[page])} prefetch={false} {...props} />;
}
