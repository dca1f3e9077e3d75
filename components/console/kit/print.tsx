'use client';

import { Printer } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';

/** Puts a line at the foot of every printed page. A page's margins read only the root's properties. */
export function PageFooter({ text }: { text: string }): null {
  useEffect(() => {
    const { style } = document.documentElement;
    style.setProperty('--report-footer', JSON.stringify(text));
    return () => void style.removeProperty('--report-footer');
  }, [text]);
  return null;
}

export function PrintButton(): ReactElement {
  const t = useTranslations('report');
  return (
    <Button size="sm" variant="primary" onClick={() => window.print()}>
      <Printer aria-hidden />
      {t('print')}
    </Button>
  );
}
