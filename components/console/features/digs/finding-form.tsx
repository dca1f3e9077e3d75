import { useTranslations } from 'next-intl';
import { useState, type ReactElement, type ReactNode } from 'react';
import { randomUuid } from '@/components/console/kit/data/use-save';
import { ActionForm } from '@/components/console/kit/forms/dialogs';
import { MomentInput, NoteInput, PositionInput } from '@/components/console/kit/forms/fields';
import { useWorkspace } from '@/components/console/workspace/context';
import { Choice, Input, Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import type { Position } from '@/lib/geo/position';
import { outcomes, unlistedOutcomes, type Outcome } from '@/lib/records/dig-vocabulary';
import { isItem } from '@/lib/records/finding-facts';
import { photoTypes } from '@/lib/records/file-vocabulary';
import type { ListedFinding } from '@/lib/records/schemas/dig-list';
import type { Finding, RecordedFinding } from '@/lib/records/schemas/finding';
import type { Target } from '@/lib/records/schemas/target';
import { textLimits } from '@/lib/records/vocabulary';
import { useAddPhotos } from './finding-details';
import { FindingQuestions, ItemFields, OutcomeChoice, readFinding } from './finding-fields';

/** Who searched and when, as they were typed. */
export interface Signature {
  by: string;
  at: string;
}

interface FindingFormProps {
  title: string;
  submitLabel: string;
  /** Absent for an item that was on no list. */
  target?: Pick<Target, 'id' | 'status' | 'mayBeSeveral' | 'lat' | 'lon' | 'searchRadiusM'>;
  /** The target's findings so far. */
  earlier?: ListedFinding[];
  corrects?: Finding;
  position?: Position;
  signature?: Signature;
  /** Saves it in the form's place. */
  saveInBackground?: (
    send: (api: Api) => Promise<void>,
    signature: Signature,
    outcome: Outcome,
  ) => void;
  onSaved?: (finding: RecordedFinding) => void;
  /** Called on cancel, and after success. */
  onClose: () => void;
  /** Further fields, such as the list that it answers. */
  children?: ReactNode;
}

/** Records one finding. Its id is made once, so sending the form again stores nothing more. */
export function FindingForm({
  target,
  earlier = [],
  corrects,
  position,
  signature,
  saveInBackground,
  onSaved,
  children,
  ...form
}: FindingFormProps): ReactElement {
  const t = useTranslations('digStage.fields');
  const { mission } = useWorkspace();
  const addPhotos = useAddPhotos();
  const [id] = useState(randomUuid);
  const [outcome, setOutcome] = useState<Outcome>();
  const [typedAt, setTypedAt] = useState<string | null>(null);
  const [place, setPlace] = useState<Position | null>(null);
  const standing = earlier.filter(
    (other) => (other.stands || other.id === corrects?.removes) && other.id !== corrects?.id,
  );
  const isConfirmed = target?.status === 'CONFIRMED';
  const hasItem = outcome && isItem(outcome);

  return (
    <ActionForm
      {...form}
      // A key that is ignored while typing up would put every later outcome on the wrong target.
      deliberate={isConfirmed && !saveInBackground}
      saveInBackground={
        saveInBackground &&
        outcome &&
        ((send, value) => saveInBackground(send, { by: value('by'), at: value('at') }, outcome))
      }
      notFromDraft={position && ['position']}
      onSubmit={async (api, value, typed) => {
        if (!outcome) throw new Error(t('needsOutcome'));
        const stated = readFinding(value);
        const body = { ...stated, at: stated.at ?? corrects?.at, id, outcome };
        const saved = await api(`POST /${target ? 'targets' : 'missions'}/{id}/findings`, {
          params: { id: target?.id ?? mission.id },
          body: { ...body, corrects: corrects?.id },
        });
        // Someone who has just stopped being staff gets a receipt alone.
        if (!('outcome' in saved)) return;
        addPhotos(saved, typed.getAll('photos') as File[]);
        onSaved?.(saved);
      }}
    >
      <OutcomeChoice
        offered={target ? outcomes : unlistedOutcomes}
        value={outcome}
        onChange={setOutcome}
      />
      {isConfirmed && (outcome === 'removed' || corrects) && (
        <Notice tone="caution">{t(corrects ? 'correctsHazard' : 'closesHazard')}</Notice>
      )}
      {outcome === 'removed' && standing.length > 0 && (
        <Select
          name="removes"
          label={t('removes')}
          hint={t('removesHint')}
          defaultValue={corrects?.removes ?? ''}
        >
          <option value="">{t('anotherItem')}</option>
          {standing.map(({ id: other, by, model }, index) => (
            <option key={other} value={other}>
              {index + 1}. {t('reportedBy', { by })} {model}
            </option>
          ))}
        </Select>
      )}
      {corrects && (
        <Input name="reason" label={t('reason')} required maxLength={textLimits.notes} />
      )}
      {target && outcome !== 'inaccessible' && (
        <div>
          <Choice name="wholeRadius" defaultChecked={corrects?.wholeRadius}>
            {t('wholeRadius')}
          </Choice>
          {target.mayBeSeveral && <p className="text-xs text-caution">{t('wholeRadiusNeeded')}</p>}
        </div>
      )}
      {hasItem && <ItemFields outcome={outcome} initial={corrects} />}
      {(hasItem || !target) && (
        <PositionInput
          label={t('position')}
          initial={position}
          required={!target}
          onRead={setPlace}
        />
      )}
      <div className="grid gap-3 sm:grid-cols-2">
        <Input
          name="by"
          label={t('by')}
          hint={t('byHint')}
          maxLength={textLimits.name}
          defaultValue={signature?.by ?? corrects?.by}
        />
        <MomentInput name="at" label={t('at')} defaultValue={signature?.at} onRead={setTypedAt} />
        <NoteInput
          label={t('note')}

          defaultValue={corrects?.note ?? ''}
        />
        <Input name="photos" type="file" multiple accept={photoTypes.join()} label={t('photos')} />
      </div>
      <FindingQuestions at={typedAt} place={hasItem || !target ? place : null} target={target} />
      {children}
    </ActionForm>
  );
}
