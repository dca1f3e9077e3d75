import { useLocale } from 'next-intl';
import type { ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import type { PageName } from '@/lib/site/pages';
import { Icon } from './icon';
import { PageLink } from './page-link';

interface Props {
  page: PageName;
  variant?: 'primary' | 'secondary';
  children: string;
}

export function ActionLink({ page, variant = 'primary', children }: Props): ReactElement {
  return (
    <PageLink page={page} locale={useLocale()} className={buttonClass({ variant, size: 'lg' })}>
      {children}
      {variant === 'primary' && <Icon name="arrow" />}
    </PageLink>
  );
}
