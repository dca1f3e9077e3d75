import { useTranslations } from 'next-intl';
import { useRef, useState, type FormEvent, type ReactElement } from 'react';
import { ActionBar } from '@/components/field/bottom-bar';
import { useField } from '@/components/field/context';
import { Button, mainButton, Note, Option, Options, Screen } from '@/components/field/controls';
import { useAnswerFacts } from '@/components/field/list/answers';
import { answersOf } from '@/components/field/list/ground';
import {
  forgetDraft,
  keepFinding,
  type DraftPlace,
  type Waiting,
} from '@/components/field/store/outbox';
import type { Fix } from '@/components/field/use-fix';
import { leaveFor } from '@/components/field/use-place';
import { outcomes, unlistedOutcomes } from '@/lib/records/dig-vocabulary';
import { doubtAboutDate, isItem, mayBeSeveral, placeOf } from '@/lib/records/finding-facts';
import type { DigList, DigListEntry } from '@/lib/records/schemas/dig-list';
import { DetailFields, PositionField } from './detail-fields';
import { PhotoFields } from './photo-fields';
import { ANOTHER_ITEM, canClose, farFrom, readForm, type Fields, type Problem } from './read-form';
import { useFindingDraft } from './use-draft';

interface RecordProps {
  place: DraftPlace;
  /** The finding that this form corrects. */
  refused?: Waiting;
  /** `null` if the list has been dropped since the form was started. */
  list: DigList | null;
  entry?: DigListEntry;
  fix: Fix | null;
}

function showField(form: HTMLFormElement, name: string): void {
  const field = form.querySelector<HTMLElement>(`[name=${name}]`);
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: 'center' });
}

export function RecordScreen({
  place,
  refused,
  list,
  entry,
  fix,
}: RecordProps): ReactElement | null {
  const t = useTranslations('field.record');
  const words = useTranslations();
  const facts = useAnswerFacts();
  const { account, own, link, showToast } = useField();
  const { filled, unstored, latest, setFields: store, setPhotos } = useFindingDraft(place, refused);
  const [problem, setProblem] = useState<Problem | 'notStored' | null>(null);
  const saving = useRef(false);
  const shrinking = useRef<Promise<unknown>>(undefined);
  if (!filled) return null;

  const { fields, photos } = filled;
  const { owner, listId, target } = place;
  const unlisted = target === null;
  const above = !list ? '' : unlisted ? listId : `${listId}/${target}`;
  const others = own.filter((one) => one !== refused);
  const removed = new Set(others.map(({ finding }) => finding.removes));
  const standing = (answersOf(list, listId, others).get(target) ?? []).filter(
    ({ id, stands }) => stands && !removed.has(id),
  );
  const mayName = fields.outcome === 'removed' && standing.length > 0;
  const names = mayName && standing.some(({ id }) => id === fields.removes);

  function setFields(changed: Fields): void {
    setProblem(null);
    store(changed);
  }

  /** The phone's time or, if its clock is far out and the person agrees, the server's. */
  function timeNow(): string {
    const phone = new Date();
    const copiedAt = account?.copiedAt[listId];
    const aheadMs = list && copiedAt ? copiedAt - Date.parse(list.readAt) : 0;
    const server = new Date(phone.getTime() - aheadMs);
    const isWrong = doubtAboutDate(phone, server) && confirm(t('wrongClock', { phone, server }));
    return (isWrong ? server : phone).toISOString();
  }

  async function save(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const stated = readForm(fields, { unlisted, standing });
    if ('problem' in stated) {
      showField(event.currentTarget, stated.problem === 'noPosition' ? 'position' : stated.problem);
      return setProblem(stated.problem);
    }
    if (saving.current) return;
    const position = placeOf(stated);
    const targets = entry ? [entry] : (list?.entries ?? []);
    const awayM = position && !names && farFrom(targets, position);
    if (awayM && !confirm(t('far', { km: awayM / 1000, from: entry ? 'target' : 'list' })))
      return showField(event.currentTarget, 'position');
    saving.current = true;
    try {
      await shrinking.current;
      const fromPhone = stated.lat != null && !names && fields.phoneErrorM;
      const source = fromPhone ? t('phoneNote', { metres: Number(fromPhone) }) : '';
      // The note of a finding that is being corrected has that line already.
      const lines = [stated.note, !stated.note?.includes(source) && source];
      const note = lines.filter(Boolean).join('\n') || undefined;
      // A correction keeps the id, which a later `removed` may name, and the time of the search.
      const { id = crypto.randomUUID(), at = timeNow() } = refused?.finding ?? {};
      const finding = { ...stated, note, id, listId, by: owner, at };
      const { photos: all } = latest();
      await keepFinding(
        place,
        { owner, pass: account?.pass, target, finding, photoCount: all.length, photosSent: null },
        all,
      );
    } catch {
      saving.current = false;
      return setProblem('notStored');
    }
    showToast({ text: `${t('saved')}: ${target ?? words('field.unlisted')}`, place: above });
    leaveFor(above);
    void link.contact({ insist: refused !== undefined });
  }

  async function discard(): Promise<void> {
    if (!confirm(t(refused ? 'discardChanges' : 'discardWarning'))) return;
    await forgetDraft(place);
    leaveFor(above);
  }

  return (
    <Screen title={unlisted ? words('field.unlisted') : t('title', { target })}>
      <form onSubmit={save} noValidate className="grid grid-cols-1 gap-5">
        {refused?.refusal && <Note>{t('correcting', { reason: refused.refusal })}</Note>}
        <Options legend={t('outcome')}>
          {(unlisted ? unlistedOutcomes : outcomes).map((outcome) => (
            <Option
              key={outcome}
              name="outcome"
              checked={fields.outcome === outcome}
              onChange={() => setFields({ outcome })}
            >
              <b className="block">{words(`digs.outcomes.${outcome}`)}</b>{' '}
              <span className="block text-base leading-tight">
                {words(`digs.meanings.${outcome}`)}
              </span>
            </Option>
          ))}
        </Options>
        {mayName && (
          <Options legend={t('removes')}>
            {[...standing, null].map((answer) => {
              const removes = answer?.id ?? ANOTHER_ITEM;
              return (
                <Option
                  key={removes}
                  name="removes"
                  checked={fields.removes === removes}
                  onChange={() => setFields({ removes })}
                >
                  {answer ? t('reported', { facts: facts(answer) }) : t('anotherItem')}
                </Option>
              );
            })}
          </Options>
        )}
        {!unlisted && canClose(fields.outcome) && (
          <div className="grid grid-cols-1 gap-2">
            {entry && mayBeSeveral(entry) && (
              <Note tone="hazard">
                {words('field.target.several')}. {t('staysOpen')}
              </Note>
            )}
            <Option
              type="checkbox"
              checked={Boolean(fields.wholeRadius)}
              onChange={(event) => setFields({ wholeRadius: event.target.checked ? 'yes' : '' })}
            >
              <b>{t('wholeRadius')}</b>
            </Option>
          </div>
        )}
        {unlisted && !names && <PositionField {...{ fields, setFields, fix }} />}
        <PhotoFields
          {...{ photos, setPhotos }}
          track={(work) => (shrinking.current = Promise.all([shrinking.current, work]))}
        />
        <DetailFields {...{ fields, setFields }} />
        {!unlisted && !names && isItem(fields.outcome) && (
          <PositionField {...{ fields, setFields, fix, entry }} />
        )}
        <Button onClick={discard}>{t('discard')}</Button>
        <ActionBar>
          {(problem || unstored) && (
            <Note tone="fault">{t(`problems.${problem ?? 'notStored'}`)}</Note>
          )}
          <button type="submit" className={mainButton}>
            {t('save')}
          </button>
        </ActionBar>
      </form>
    </Screen>
  );
}
