'use client';

import { MapIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/dialog-button';
import { lazyMap } from '@/components/console/map/lazy-map';
import { InventedBadge } from '@/components/console/status';
import { Dialog } from '@/components/ui/dialog';
import type { ZoneShape } from '@/lib/survey/views/console';

const SampleMap = lazyMap(async () => (await import('./sample-map')).default);

export function SampleMapButton({ zones }: { zones: ZoneShape[] }): ReactElement {
  const t = useTranslations('console.zones');
  return (
    <DialogButton
      size="sm"
      dialog={(close) => (
        <Dialog title={t('mapView')} onClose={close} wide>
          <div className="h-[min(32rem,60dvh)] overflow-hidden rounded-sm border border-line">
            <SampleMap zones={zones} />
          </div>
          <p className="mt-3 text-sm text-muted">
            <InventedBadge kind="sample" /> <span className="ml-1">{t('sampleMap')}</span>
          </p>
        </Dialog>
      )}
    >
      <MapIcon aria-hidden />
      {t('mapView')}
    </DialogButton>
  );
}
