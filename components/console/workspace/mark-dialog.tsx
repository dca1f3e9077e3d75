import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import {
  CategoryOptions,
  PositionInput,
  readPosition,
} from '@/components/console/kit/forms/fields';
import { useLayerName } from '@/components/console/kit/layer-names';
import { Select, Textarea } from '@/components/ui/field';
import type { Position } from '@/lib/geo/position';
import type { Layer, Marked } from '@/lib/records/schemas/layer';
import { categories, textLimits } from '@/lib/records/vocabulary';

interface MarkDialogProps {
  /** Those that it may have been seen on, the likeliest first. */
  layers: Layer[];
  position?: Position;
  onMarked?: (marked: Marked) => void;
  onClose: () => void;
}

/** Turns a click on a layer into a person's detection. It is a second step, so a stray click makes none. */
export function MarkDialog({ layers, position, onMarked, onClose }: MarkDialogProps): ReactElement {
  const t = useTranslations('layers.mark');
  const words = useTranslations('mission');
  const nameOf = useLayerName();
  return (
    <FormDialog
      deliberate
      title={t('title')}
      submitLabel={t('submit')}
      notFromDraft={position ? ['position', 'layer'] : ['layer']}
      onClose={onClose}
      onSubmit={async (api, value) => {
        const marked = await api('POST /layers/{id}/detections', {
          params: { id: value('layer') },
          body: {
            ...readPosition(value),
            category: categories.find((category) => category === value('category')),
            notes: value('notes') || undefined,
          },
        });
        onMarked?.(marked);
      }}
    >
      <p>{t('meaning')}</p>
      <div className="grid gap-3 sm:grid-cols-2">
        <Select name="category" label={words('fields.category')}>
          <option value="">{words('detection.notGiven')}</option>
          <CategoryOptions />
        </Select>
        <Select name="layer" label={t('layer')}>
          {layers.map((layer) => (
            <option key={layer.id} value={layer.id}>
              {nameOf(layer)}
            </option>
          ))}
        </Select>
      </div>
      <PositionInput label={words('fields.position')} initial={position} />
      <Textarea name="notes" rows={2} label={t('notes')} maxLength={textLimits.notes} />
    </FormDialog>
  );
}
