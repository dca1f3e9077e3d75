'use client';

import { Settings } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/dialog-button';
import { Dialog } from '@/components/ui/dialog';
import { DisplayChoices } from './display-choices';
import { SensorKeys } from './sensor-keys';

export function ConfigButton({ admin }: { admin: boolean }): ReactElement {
  const t = useTranslations('config');
  return (
    <DialogButton
      size="sm"
      dialog={(close) => (
        <Dialog title={t('title')} onClose={close} wide={admin}>
          <DisplayChoices />
          {admin && <SensorKeys />}
        </Dialog>
      )}
    >
      <Settings aria-hidden />
      <span className="max-[22rem]:sr-only">{t('title')}</span>
    </DialogButton>
  );
}
