'use client';

import { useTranslations } from 'next-intl';
import type { ComponentType, ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { lazyPart } from '@/components/ui/lazy-part';

export function MapLoading(): ReactElement {
  const t = useTranslations('console.map');
  return (
    <p className="grid h-full place-items-center bg-ground text-sm text-muted">{t('loading')}</p>
  );
}

function MapFailed({ retry }: { retry(): void }): ReactElement {
  const t = useTranslations('console.map');
  return (
    <div className="grid h-full place-content-center justify-items-center gap-3 bg-ground p-4">
      <p role="alert" className="text-center text-sm text-muted">
        {t('failed')}
      </p>
      <Button onClick={retry}>{t('retry')}</Button>
    </div>
  );
}

/** A map of the console. It says when it is loading, and offers another try when it fails. */
export function lazyMap<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  return lazyPart(load, { Loading: MapLoading, Failed: MapFailed });
}
