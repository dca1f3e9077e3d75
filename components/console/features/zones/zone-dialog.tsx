'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import {
  CornersInput,
  NoteInput,
  NumberInput,
  PositionInput,
  readPosition,
  useReadCorners,
} from '@/components/console/kit/forms/fields';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { useWorkspace } from '@/components/console/workspace/context';
import { Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Position } from '@/lib/geo/position';
import { circleShape, cornersOf, partsOf, type Shape } from '@/lib/geo/shape';
import type { Zone } from '@/lib/records/schemas/zone';
import { textLimits } from '@/lib/records/vocabulary';

interface ZoneDialogProps {
  /** The one to edit. Without it, a new one is added. */
  zone?: Zone;
  /** Those clicked on the map. */
  corners?: Position[];
  onClose: () => void;
}

/** A zone's corners, if one list can hold them: it cannot hold parts or holes. */
function simpleCorners(zone: Zone | undefined): Position[] {
  return zone && partsOf(zone.geometry).flat().length === 1 ? cornersOf(zone.geometry) : [];
}

export function ZoneDialog({ zone: current, corners, onClose }: ZoneDialogProps): ReactElement {
  const t = useTranslations('mission');
  const { mission, choose } = useWorkspace();
  const readCorners = useReadCorners();
  const [zone] = useState(current);
  const ways = [...(zone ? (['keep'] as const) : []), 'corners', 'circle'] as const;
  const [way, setWay] = useState(corners ? 'corners' : ways[0]);

  function readShape(value: (name: string) => string): Shape | undefined {
    if (way === 'keep') return undefined;
    if (way === 'circle') return circleShape(readPosition(value), Number(value('radiusM')));
    return readCorners(value('corners'));
  }

  return (
    <FormDialog
      title={zone ? t('form.edit', { id: zone.id }) : t('map.addZone')}
      submitLabel={t(zone ? 'form.save' : 'zone.add')}
      onClose={onClose}
      notFromDraft={corners?.length ? ['way', 'corners'] : []}
      onSubmit={async (api, value) => {
        const [name, geometry] = [value('name'), readShape(value)];
        if (zone)
          return api('PATCH /zones/{id}', {
            params: { id: zone.id },
            body: { name, geometry, note: value('note'), version: zone.version },
          });
        if (!geometry) throw new Error(t('zone.fewCorners'));
        const { id } = await api('POST /missions/{id}/zones', {
          params: { id: mission.id },
          body: { name, geometry },
        });
        choose(id);
      }}
    >
      <Input
        name="name"
        label={t('zone.name')}
        maxLength={textLimits.name}
        defaultValue={zone?.name ?? ''}
      />
      <RadioGroup
        legend={t('zone.shape')}
        name="way"
        options={ways}
        labelOf={(option) => t(`zone.ways.${option}`)}
        value={way}
        onChange={setWay}
      />
      {way === 'corners' && (
        <CornersInput initial={corners?.length ? corners : simpleCorners(zone)} />
      )}
      {way === 'circle' && (
        <>
          <PositionInput label={t('zone.centre')} initial={zone?.centre} />
          <NumberInput name="radiusM" min={1} max={100_000} required label={t('zone.radius')} />
        </>
      )}
      {zone && way !== 'keep' && (
        <>
          <Notice>{t('zone.reshapeWarning')}</Notice>
          <NoteInput label={t('review.why')} required />
        </>
      )}
    </FormDialog>
  );
}
