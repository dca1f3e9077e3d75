import { useTranslations } from 'next-intl';
import Link from 'next/link';
import type { ReactElement } from 'react';
import { buttonClass } from '@/components/ui/button';

/** The way through a list that is read newest first. Each address is `null` where it has ended. */
export function Pager({
  newest,
  older,
}: Record<'newest' | 'older', string | null>): ReactElement | null {
  const t = useTranslations('enquiries.pager');
  if (!newest && !older) return null;
  const look = buttonClass({ size: 'sm' });
  return (
    <nav aria-label={t('label')} className="flex justify-end gap-2">
      {newest && (
        <Link href={newest} prefetch={false} className={look}>
          {t('newest')}
        </Link>
      )}
      {older && (
        <Link href={older} prefetch={false} className={look}>
          {t('older')}
        </Link>
      )}
    </nav>
  );
}
