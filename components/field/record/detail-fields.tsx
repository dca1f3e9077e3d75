import { useTranslations } from 'next-intl';
import { useId, type ReactElement } from 'react';
import { Button, Note, textBox, TextField } from '@/components/field/controls';
import type { Fix } from '@/components/field/use-fix';
import { formatPosition } from '@/lib/geo/format';
import { distanceM } from '@/lib/geo/geodesic';
import { parsePosition } from '@/lib/geo/parse';
import { conditions } from '@/lib/records/dig-vocabulary';
import { isItem, isOrdnance } from '@/lib/records/finding-facts';
import type { DigListEntry } from '@/lib/records/schemas/dig-list';
import { categories, textLimits } from '@/lib/records/vocabulary';
import type { Fields } from './read-form';

/** Leaves room in the note for the line about the phone's position. */
const NOTE_LENGTH = textLimits.notes - 200;

interface FieldsProps {
  fields: Fields;
  setFields(fields: Fields): void;
}

export function PositionField({
  fields,
  setFields,
  fix,
  entry,
}: FieldsProps & { fix: Fix | null; entry?: DigListEntry }): ReactElement {
  const t = useTranslations('field.record');
  const position = parsePosition(fields.position?.trim() ?? '');
  const from = entry ?? fix;
  const awayM = position && from && distanceM(from, position);
  function takeFix(): void {
    if (fix)
      setFields({
        position: formatPosition(fix, 'decimal'),
        phoneErrorM: String(Math.ceil(fix.accuracyM)),
      });
  }
  return (
    <div className="grid grid-cols-1 gap-2">
      <TextField
        label={t('position')}
        name="position"
        autoComplete="off"
        value={fields.position ?? ''}
        onChange={(event) => setFields({ position: event.target.value, phoneErrorM: '' })}
      />
      <Button aria-disabled={!fix} onClick={takeFix}>
        {fix ? t('usePhone', { metres: Math.ceil(fix.accuracyM) }) : t('noFix')}
      </Button>
      <p className="text-base">
        {awayM !== null && <b>{t(entry ? 'fromTarget' : 'fromPhone', { metres: awayM })} </b>}
        {t(entry ? 'positionHint' : 'unlistedHint')}
      </p>
      {entry && awayM !== null && awayM > entry.searchRadiusM && (
        <Note tone="hazard">{t('outside')}</Note>
      )}
    </div>
  );
}

export function DetailFields({ fields, setFields }: FieldsProps): ReactElement {
  const t = useTranslations('field.record');
  const words = useTranslations();
  const id = useId();
  const bound = (
    name: keyof Fields,
  ): { value: string; onChange(event: { target: { value: string } }): void } => ({
    value: fields[name] ?? '',
    onChange: ({ target }) => setFields({ [name]: target.value }),
  });
  const choices = [
    ['category', categories.map((value) => [value, words(`console.categories.${value}`)])],
    ['condition', conditions.map((value) => [value, words(`digs.conditions.${value}`)])],
  ] as const;

  return (
    <>
      {isOrdnance(fields.outcome) && (
        <>
          {choices.map(([name, options]) => (
            <div key={name} className="grid grid-cols-1 gap-1">
              <label htmlFor={id + name} className="font-semibold">
                {t(name)}
              </label>
              <select id={id + name} className={textBox} {...bound(name)}>
                <option value="">{t('notStated')}</option>
                {options.map(([value, text]) => (
                  <option key={value} value={value}>
                    {text}
                  </option>
                ))}
              </select>
            </div>
          ))}
          <TextField label={t('model')} maxLength={textLimits.ordnanceModel} {...bound('model')} />
        </>
      )}
      {isItem(fields.outcome) && (
        <TextField label={t('depth')} name="depth" inputMode="decimal" {...bound('depthCm')} />
      )}
      <div className="grid grid-cols-1 gap-1">
        <label htmlFor={id} className="font-semibold">
          {t('note')}
        </label>
        <textarea id={id} rows={2} maxLength={NOTE_LENGTH} className={textBox} {...bound('note')} />
      </div>
    </>
  );
}
