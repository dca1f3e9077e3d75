import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import type { Outcome } from '@/lib/records/dig-vocabulary';
import { isLeftToSearch } from '@/lib/records/finding-facts';
import type { DigList } from '@/lib/records/schemas/dig-list';
import type { RecordedFinding } from '@/lib/records/schemas/finding';
import { FindingForm, type Signature } from './finding-form';
import { forgetRow, UnsentRows, useUnsentRows, type TypedRow } from './unsent-rows';

/**
 * Types up a paper sheet, target after target. The next form opens at once and the last is saved
 * behind it, so that no key is lost. Who and when carry over from one to the next.
 */
export function TypeUpDialog({
  list: { id, entries },
  onClose,
}: {
  list: DigList;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations();
  const unsent = useUnsentRows();
  const isUnsent = (targetId: string): boolean =>
    unsent.rows.some(({ row }) => row.listId === id && row.targetId === targetId);
  const nextAfter = (place: number): number =>
    entries.findIndex(
      (entry, index) => index > place && isLeftToSearch(entry) && !isUnsent(entry.targetId),
    );
  // Past the last target it is -1. The dialog stays, so that no further key reaches the page.
  const [place, setPlace] = useState(() => nextAfter(-1));
  const [signature, setSignature] = useState<Signature>();
  const [last, setLast] = useState<RecordedFinding>();
  const [retyped, setRetyped] = useState<TypedRow>();
  const entry = entries[place];
  const title = t('digStage.record.title', { id: entry?.targetId ?? '' });

  function goBackTo(row: TypedRow): void {
    setRetyped(row);
    setPlace(entries.findIndex(({ targetId }) => targetId === row.targetId));
  }

  function saveAndOpenNext(send: TypedRow['send'], typed: Signature, outcome: Outcome): void {
    if (!entry) return;
    const { targetId } = entry;
    if (retyped?.targetId === targetId) forgetRow(retyped);
    flushSync(() => {
      setSignature(typed);
      setPlace(nextAfter(place));
    });
    void unsent.send({ listId: id, targetId, outcome, title, send });
  }

  return (
    <Dialog title={t('digStage.typeUp.title', { id })} onClose={onClose}>
      <div className="mb-4 grid grid-cols-[minmax(0,1fr)_auto] items-end gap-2 text-sm">
        <p role="status" className="col-span-full min-h-10 text-muted">
          {last
            ? t('digStage.typeUp.saved', {
                id: last.targetId,
                outcome: t(`digs.outcomes.${last.outcome}`),
                state: t(`digs.states.${last.state}`),
              })
            : t('digStage.typeUp.hint')}
        </p>
        <div className="col-span-full empty:hidden">
          <UnsentRows goBack={{ listId: id, to: goBackTo }} />
        </div>
        <Select
          label={t('digStage.typeUp.target')}
          value={place}
          onChange={({ target }) => setPlace(Number(target.value))}
        >
          {!entry && <option value={-1}>{t('digStage.typeUp.end')}</option>}
          {entries.map(({ targetId, findings }, index) => (
            <option key={targetId} value={index}>
              {[targetId, ...findings.map(({ outcome }) => t(`digs.outcomes.${outcome}`))].join(
                ' · ',
              )}
            </option>
          ))}
        </Select>
        <Button aria-disabled={!entry} onClick={() => setPlace(nextAfter(place))}>
          {t('digStage.typeUp.skip')}
        </Button>
      </div>
      {entry && (
        <FindingForm
          key={place}
          title={title}
          submitLabel={t('digStage.typeUp.submit')}
          target={{ ...entry.now, id: entry.targetId }}
          earlier={entry.findings}
          signature={signature}
          saveInBackground={saveAndOpenNext}
          onSaved={setLast}
          onClose={onClose}
        >
          <input type="hidden" name="listId" value={id} />
        </FindingForm>
      )}
    </Dialog>
  );
}
