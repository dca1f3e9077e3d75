'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import {
  CategoryOptions,
  NoteInput,
  NumberInput,
  PositionInput,
  readPosition,
} from '@/components/console/kit/forms/fields';
import { useWorkspace } from '@/components/console/workspace/context';
import { attributeText } from '@/components/console/workspace/inspector';
import { Input, Select, Textarea } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Position } from '@/lib/geo/position';
import type { Detection } from '@/lib/records/schemas/detection';
import { textLimits } from '@/lib/records/vocabulary';

interface DetectionDialogProps {
  /** The one to correct. Without it, a new one is added. */
  detection?: Detection;
  /** Where the map was clicked. */
  position?: Position;
  onClose: () => void;
}

const toPercent = (share: number | null | undefined): string =>
  typeof share === 'number' ? String(Number((share * 100).toPrecision(12))) : '';

/** An attribute whose text was left alone keeps its value and type; an emptied one is taken out. */
function readAttributes(
  before: Detection['attributes'],
  value: (name: string) => string,
): Detection['attributes'] {
  const entries = Object.entries(before).flatMap(([name, old]): [string, unknown][] => {
    const typed = value(`attribute:${name}`);
    if (typed === attributeText(old).replace(/\r\n?/g, '\n').trim()) return [[name, old]];
    return typed ? [[name, typed]] : [];
  });
  if (value('newValue')) entries.push([value('newName'), value('newValue')]);
  return Object.fromEntries(entries);
}

export function DetectionDialog({
  detection: current,
  position,
  onClose,
}: DetectionDialogProps): ReactElement {
  const t = useTranslations('mission');
  const { mission, choose } = useWorkspace();
  // As it was when the form opened, so that a colleague's change since then is refused, not overwritten.
  const [detection] = useState(current);
  const attributes = detection?.attributes ?? {};

  return (
    <FormDialog
      title={detection ? t('detection.correctTitle', { id: detection.id }) : t('map.addDetection')}
      submitLabel={t(detection ? 'form.save' : 'detection.add')}
      onClose={onClose}
      notFromDraft={position && ['position']}
      onSubmit={async (api, value) => {
        if (value('newValue') && !value('newName')) throw new Error(t('detection.nameNeeded'));
        const percent = value('confidence');
        const fields = {
          ...readPosition(value),
          ...Object.fromEntries(
            ['ref', 'category', 'sensor', 'detectedAt', 'notes'].map((name) => [
              name,
              value(name) || null,
            ]),
          ),
          confidence:
            percent === toPercent(detection?.confidence)
              ? detection?.confidence
              : percent
                ? Number(percent) / 100
                : null,
          depthM: value('depthM') ? Number(value('depthM')) : null,
          amplitudeNt: value('amplitudeNt') ? Number(value('amplitudeNt')) : null,
          momentAm2: value('momentAm2') ? Number(value('momentAm2')) : null,
          attributes: readAttributes(attributes, value),
        };
        if (detection)
          return api('PATCH /detections/{id}', {
            params: { id: detection.id },
            body: {
              ...fields,
              ordnanceModel: value('ordnanceModel'),
              note: value('note'),
              version: detection.version,
            },
          });
        const {
          added,
          ids: [id = ''],
        } = await api('POST /missions/{id}/detections', {
          params: { id: mission.id },
          body: [fields],
        });
        if (added === 0) throw new Error(t('detection.repeat', { id }));
        choose(id);
      }}
    >
      {detection?.status === 'CONFIRMED' && (
        <Notice tone="caution">{t('detection.confirmedWarning')}</Notice>
      )}
      <PositionInput label={t('fields.position')} initial={position ?? detection} />
      <div className="grid grid-cols-1 gap-4 min-[26rem]:grid-cols-2">
        <Input
          name="ref"
          label={t('fields.ref')}
          maxLength={textLimits.ref}
          defaultValue={detection?.ref ?? ''}
        />
        <Select
          name="category"
          label={t('fields.category')}
          defaultValue={detection?.category ?? ''}
        >
          <option value="">{t('detection.notGiven')}</option>
          <CategoryOptions />
        </Select>
        {/* The route that adds a detection would keep a model as an attribute. */}
        {detection && (
          <Input
            name="ordnanceModel"
            label={t('fields.ordnanceModel')}
            maxLength={textLimits.ordnanceModel}
            defaultValue={detection.ordnanceModel ?? ''}
          />
        )}
        <NumberInput
          name="confidence"
          min={0}
          max={100}
          label={t('detection.confidencePercent')}
          defaultValue={toPercent(detection?.confidence)}
        />
        <NumberInput
          name="depthM"
          min={0}
          label={t('detection.depthMetres')}
          defaultValue={detection?.depthM ?? ''}
        />
        {(['amplitudeNt', 'momentAm2'] as const).map((name) => (
          <NumberInput
            key={name}
            name={name}
            min={0}
            label={t(`fields.${name}`)}
            defaultValue={detection?.[name] ?? ''}
          />
        ))}
        <Input
          name="sensor"
          label={t('fields.sensor')}
          maxLength={textLimits.sensor}
          defaultValue={detection?.sensor ?? ''}
        />
        <Input
          name="detectedAt"
          label={t('fields.detectedAt')}
          hint={t('detection.timeHint')}
          defaultValue={detection?.detectedAt ?? ''}
        />
        {Object.entries(attributes).map(([name, value]) => (
          <Textarea
            key={name}
            name={`attribute:${name}`}
            label={name}
            rows={1}
            className="wrap-anywhere"
            defaultValue={attributeText(value)}
          />
        ))}
        <Input name="newName" label={t('detection.newName')} className="min-[26rem]:col-start-1" />
        <Input name="newValue" label={t('detection.newValue')} />
      </div>
      <Textarea
        name="notes"
        label={t('fields.notes')}
        rows={2}
        maxLength={textLimits.notes}
        defaultValue={detection?.notes ?? ''}
      />
      {detection && <NoteInput label={t('review.why')} hint={t('detection.whyHint')} required />}
    </FormDialog>
  );
}
