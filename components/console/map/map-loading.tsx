'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';

export function MapLoading(): ReactElement {
  const t = useTranslations('console.map');
  return (
    <p className="grid h-full place-items-center bg-ground text-sm text-muted">{t('loading')}</p>
  );
}
