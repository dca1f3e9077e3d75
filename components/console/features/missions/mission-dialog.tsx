'use client';

import { useLocale, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactElement } from 'react';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import { LabelInputs, readLabels } from '@/components/console/kit/forms/mission-labels';
import {
  BoundaryOrPosition,
  PositionAndRadius,
  readPlace,
} from '@/components/console/kit/forms/mission-place';
import { Input } from '@/components/ui/field';
import { localePath } from '@/lib/i18n/routing';
import type { Mission } from '@/lib/records/schemas/mission';
import { textLimits } from '@/lib/records/vocabulary';

/** Plans a mission and opens it, or edits the one given. */
export function MissionDialog({
  mission: current,
  onClose,
}: {
  mission?: Mission;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('mission.form');
  const locale = useLocale();
  const router = useRouter();
  // As it was when the form opened, so that a colleague's change since then is refused, not overwritten.
  const [mission] = useState(current);
  return (
    <FormDialog
      title={mission ? t('edit', { id: mission.id }) : t('new')}
      submitLabel={t(mission ? 'save' : 'create')}
      onClose={onClose}
      onSubmit={async (api, value) => {
        const details = {
          location: value('location'),
          ...readLabels(value),
          ...readPlace(value),
        };
        if (mission)
          return api('PATCH /missions/{id}', {
            params: { id: mission.id },
            body: { ...details, version: mission.version },
          });
        const { id } = await api('POST /missions', { body: details });
        router.push(localePath(locale, `/dashboard/missions/${id}`));
      }}
    >
      <Input
        name="location"
        label={t('location')}
        required
        maxLength={textLimits.name}
        defaultValue={mission?.location}
      />
      {mission ? <PositionAndRadius initial={mission} /> : <BoundaryOrPosition />}
      <LabelInputs initial={mission} />
    </FormDialog>
  );
}
