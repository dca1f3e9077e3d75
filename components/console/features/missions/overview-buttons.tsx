'use client';

import { FlaskConical, MapIcon, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useSave } from '@/components/console/kit/data/use-save';
import { DialogButton, FormButton, ViewButton } from '@/components/console/kit/forms/dialogs';
import { lazyMap } from '@/components/console/kit/map/lazy-map';
import { InventedBadge } from '@/components/console/kit/status';
import { Button } from '@/components/ui/button';
import type { ZoneShape } from '@/lib/survey/views/console';
import { MissionDialog } from './mission-dialog';

export function NewMissionButton(): ReactElement {
  const t = useTranslations('mission.form');
  return (
    <DialogButton
      icon={Plus}
      size="md"
      variant="primary"
      reopenAs="new mission"
      dialog={(close) => <MissionDialog onClose={close} />}
    >
      {t('new')}
    </DialogButton>
  );
}

export function FirstMission(): ReactElement {
  const t = useTranslations('console.start');
  const { save, saving } = useSave();
  return (
    <section className="grid gap-4 rounded-md border border-accent/40 bg-surface p-5 sm:p-6">
      <div className="max-w-2xl">
        <h2 className="text-lg font-semibold">{t('title')}</h2>
        <p className="mt-1 text-sm leading-relaxed text-muted">{t('text')}</p>
      </div>
      <div className="flex flex-wrap gap-2">
        <NewMissionButton />
        <Button
          aria-disabled={saving}
          onClick={() => save(t('example'), (api) => api('POST /example'))}
        >
          <FlaskConical aria-hidden />
          {t(saving ? 'loading' : 'example')}
        </Button>
      </div>
    </section>
  );
}

export function RemoveExampleButton(): ReactElement {
  const t = useTranslations('console.start');
  return (
    <FormButton
      className="xl:-my-1.5"
      label={t('remove')}
      title={t('remove')}
      submitLabel={t('removeConfirm')}
      onSubmit={(api) => api('DELETE /example')}
    >
      <p>{t('removeText')}</p>
    </FormButton>
  );
}

const SampleMap = lazyMap(async () => (await import('./sample-map')).default);

export function SampleMapButton({ zones }: { zones: ZoneShape[] }): ReactElement {
  const t = useTranslations('console.zones');
  return (
    <ViewButton icon={MapIcon} label={t('mapView')} title={t('mapView')} wide>
      <div className="h-[min(32rem,60dvh)] overflow-hidden rounded-sm border border-line">
        <SampleMap zones={zones} />
      </div>
      <p className="mt-3 text-sm text-muted">
        <InventedBadge kind="sample" /> <span className="ml-1">{t('sampleMap')}</span>
      </p>
    </ViewButton>
  );
}
