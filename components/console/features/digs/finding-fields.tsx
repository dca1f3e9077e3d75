import { useTranslations } from 'next-intl';
import { useEffect, useRef, type KeyboardEvent, type ReactElement } from 'react';
import {
  CategoryOptions,
  NumberInput,
  Options,
  readMoment,
  readPosition,
} from '@/components/console/kit/forms/fields';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { useWorkspace } from '@/components/console/workspace/context';
import { Choice, Input, Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { distanceM } from '@/lib/geo/geodesic';
import type { Position } from '@/lib/geo/position';
import { conditions, NEIGHBOUR_REACH_M, type Outcome } from '@/lib/records/dig-vocabulary';
import { doubtAboutDate, isOrdnance } from '@/lib/records/finding-facts';
import type { Finding, NewFinding } from '@/lib/records/schemas/finding';
import { categories, textLimits } from '@/lib/records/vocabulary';

interface OutcomeChoiceProps {
  offered: readonly Outcome[];
  value: Outcome | undefined;
  onChange: (outcome: Outcome) => void;
}

/** It takes the focus and starts blank. Each outcome's number is its key. */
export function OutcomeChoice({ offered, value, onChange }: OutcomeChoiceProps): ReactElement {
  const t = useTranslations();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector('input')?.focus(), []);

  function onKeyDown({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey || altKey) return;
    const radio = box.current?.querySelectorAll('input')[Number(key) - 1];
    radio?.focus();
    radio?.click();
  }

  return (
    <div ref={box} onKeyDown={onKeyDown}>
      <RadioGroup
        legend={t('digStage.fields.outcome')}
        name="outcome"
        required
        options={offered}
        value={value}
        onChange={onChange}
        labelOf={(outcome, index) => (
          <span className="flex items-baseline gap-2 py-1">
            <kbd
              aria-hidden
              className="rounded-sm border border-line px-1 font-sans text-xs pointer-coarse:hidden"
            >
              {index + 1}
            </kbd>
            <span>
              <span className="font-medium">{t(`digs.outcomes.${outcome}`)}</span>
              <span className="text-muted"> · {t(`digs.meanings.${outcome}`)}</span>
            </span>
          </span>
        )}
      />
    </div>
  );
}

/** What the item was. Only ordnance has a category and a condition. */
export function ItemFields({
  outcome,
  initial,
}: {
  outcome: Outcome;
  initial?: Finding;
}): ReactElement {
  const t = useTranslations();
  return (
    <div className="grid grid-cols-2 gap-3">
      {isOrdnance(outcome) && (
        <>
          <Select
            name="category"
            label={t('mission.fields.category')}
            defaultValue={initial?.category ?? ''}
          >
            <option value="">{t('digStage.fields.notStated')}</option>
            <CategoryOptions />
          </Select>
          <Select
            name="condition"
            label={t('digStage.fields.condition')}
            defaultValue={initial?.condition ?? ''}
          >
            <option value="">{t('digStage.fields.notStated')}</option>
            <Options
              values={conditions}
              labelOf={(condition) => t(`digs.conditions.${condition}`)}
            />
          </Select>
        </>
      )}
      {outcome !== 'scrap' && (
        <Input
          name="model"
          label={t('digStage.fields.model')}
          maxLength={textLimits.ordnanceModel}
          defaultValue={initial?.model ?? ''}
        />
      )}
      <NumberInput
        name="depthM"
        min={0}
        max={100}
        label={t('digStage.fields.depthM')}
        defaultValue={initial?.depthM ?? ''}
      />
    </div>
  );
}

/** What a finding's form says. A field that is empty or not shown is left unstated. */
export function readFinding(
  value: (name: string) => string,
): Omit<NewFinding, 'id' | 'outcome' | 'corrects'> {
  return {
    listId: value('listId') || null,
    by: value('by') || null,
    at: readMoment(value, 'at'),
    category: categories.find((known) => known === value('category')),
    model: value('model') || null,
    condition: conditions.find((known) => known === value('condition')),
    depthM: value('depthM') ? Number(value('depthM')) : null,
    ...(value('lat') && readPosition(value)),
    note: value('note') || null,
    wholeRadius: value('wholeRadius') !== '',
    removes: value('removes') || null,
    reason: value('reason') || null,
  };
}

interface FindingQuestionsProps {
  at: string | null;
  place: Position | null;
  target?: Position & { searchRadiusM: number };
}

function showWhole(question: HTMLElement | null): void {
  question?.scrollIntoView?.({ block: 'nearest' });
}

/** Asks about a date or a position that looks like a slip. The form is not sent until each is ticked. */
export function FindingQuestions({ at, place, target }: FindingQuestionsProps): ReactElement {
  const t = useTranslations('digStage.questions');
  const { mission } = useWorkspace();
  const doubt = at && doubtAboutDate(at);
  const fromCentreKm = place ? distanceM(mission, place) / 1000 : 0;
  const fromTargetM = place && target ? distanceM(target, place) : 0;
  const isOutside = fromCentreKm > mission.radiusKm;
  const isFar = fromTargetM > (target?.searchRadiusM ?? 0) + NEIGHBOUR_REACH_M;
  const questions = [
    doubt && t(doubt, { date: at.slice(0, 10) }),
    isOutside
      ? t('outside', { km: fromCentreKm, radiusKm: mission.radiusKm })
      : isFar && t('far', { metres: fromTargetM }),
  ].filter((question) => typeof question === 'string' && question !== '');
  return (
    <>
      {questions.map((question) => (
        <div
          key={String(question)}
          ref={showWhole}
          className="scroll-mb-20"
          onFocus={({ currentTarget }) => showWhole(currentTarget)}
        >
          <Notice tone="caution">
            <Choice required>{question}</Choice>
          </Notice>
        </div>
      ))}
    </>
  );
}
