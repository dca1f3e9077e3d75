import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useField } from '@/components/field/context';
import { card, mainButton, Note, useAgo } from '@/components/field/controls';
import { correctionPlace, isCorrectable, type Waiting } from '@/components/field/store/outbox';
import { formPlace } from '@/components/field/use-place';
import { formatPosition } from '@/lib/geo/format';
import { placeOf } from '@/lib/records/finding-facts';
import type { Answer } from './ground';

/** Why the server refused a finding or its photos, and the way to put that right. */
export function Refusal({ waiting }: { waiting: Waiting }): ReactElement | null {
  const t = useTranslations('field.unsent');
  const { refusal: reason, finding } = waiting;
  if (!reason) return null;
  if (!isCorrectable(waiting)) return <Note tone="fault">{t('photoRefused', { reason })}</Note>;
  return (
    <>
      <Note tone="fault">{t('refused', { reason })}</Note>
      {finding.outcome === 'ordnance' && <Note tone="hazard">{t('refusedLive')}</Note>}
      <a href={`#${formPlace(correctionPlace(waiting))}`} className={mainButton}>
        {t('correct')}
      </a>
    </>
  );
}

/** What tells one finding from another: its model, place, author and time. */
export function useAnswerFacts(): (answer: Answer) => string {
  const ago = useAgo();
  return ({ model, by, at, ...answer }) => {
    const place = placeOf(answer);
    return [model, place && formatPosition(place, 'mgrs'), by, ago(at)].filter(Boolean).join(' · ');
  };
}

export function useAnswerState(): (answer: Answer) => string {
  const t = useTranslations();
  return ({ state }) =>
    t(state === 'unsent' || state === 'refused' ? `field.target.${state}` : `digs.states.${state}`);
}

export function Answers({ answers }: { answers: Answer[] }): ReactElement {
  const t = useTranslations();
  const facts = useAnswerFacts();
  const stateOf = useAnswerState();
  const { own } = useField();
  return (
    <ul className="grid grid-cols-1 gap-2">
      {answers.map((answer) => (
        <li key={answer.id} className={`${card} grid grid-cols-1 gap-1`}>
          <p className="font-bold">{t(`digs.meanings.${answer.outcome}`)}</p>
          <p className="text-base">{facts(answer)}</p>
          <p className="text-base font-semibold">
            {stateOf(answer)}
            {answer.outcome === 'ordnance' && !answer.stands && ` · ${t('field.target.settled')}`}
          </p>
          {answer.state === 'unsent' && answer.stands && (
            <Note tone="hazard">{t('field.unsent.call')}</Note>
          )}
          {own
            .filter(({ finding }) => finding.id === answer.id)
            .map((waiting) => (
              <Refusal key={answer.id} waiting={waiting} />
            ))}
        </li>
      ))}
    </ul>
  );
}
