import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';
import { PageHeading } from '@/components/ui/panel';
import { localePath } from '@/lib/i18n/routing';

export default function ConsoleNotFound(): ReactElement {
  const t = useTranslations('console.notFound');
  return (
    <div className="mx-auto grid max-w-md justify-items-start gap-5 py-20">
      <PageHeading title={t('title')} lead={t('text')} />
      <a
        href={localePath(useLocale(), '/dashboard')}
        className={buttonClass({ variant: 'primary' })}
      >
        {t('back')}
      </a>
    </div>
  );
}
