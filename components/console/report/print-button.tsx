'use client';

import { Printer } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';

export function PrintButton(): ReactElement {
  const t = useTranslations('report');
  return (
    <Button size="sm" variant="primary" onClick={() => window.print()}>
      <Printer aria-hidden />
      {t('print')}
    </Button>
  );
}
