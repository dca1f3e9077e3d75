import { ArrowLeft } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { localePath } from '@/lib/i18n/routing';

export function BackToMission({ id }: { id: string }): ReactElement {
  const t = useTranslations('imports');
  return (
    <Link
      href={localePath(useLocale(), `/dashboard/missions/${id}`)}
      prefetch={false}
      className={buttonClass({ size: 'sm' })}
    >
      <ArrowLeft aria-hidden />
      {t('back', { id })}
    </Link>
  );
}
