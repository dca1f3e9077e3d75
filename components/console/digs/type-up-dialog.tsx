import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { useExplain } from '@/components/console/data/use-explain';
import { useSave } from '@/components/console/data/use-save';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import { isLeftToSearch } from '@/lib/records/entry-facts';
import type { DigList } from '@/lib/records/schemas/dig-list';
import type { RecordedFinding } from '@/lib/records/schemas/finding';
import { FindingForm, type Signature } from './finding-form';

/** A row of the paper sheet that has been typed. Sending it again stores nothing more. */
interface TypedRow {
  place: number;
  title: string;
  send: (api: Api) => Promise<unknown>;
}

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
  const explain = useExplain();
  const { save } = useSave({ queue: `type-up ${id}` });
  const nextAfter = (place: number): number =>
    entries.findIndex((entry, index) => index > place && isLeftToSearch(entry));
  // Past the last target it is -1. The dialog stays, so that no further key reaches the page.
  const [place, setPlace] = useState(() => nextAfter(-1));
  const [signature, setSignature] = useState<Signature>();
  const [last, setLast] = useState<RecordedFinding>();
  const [unsaved, setUnsaved] = useState<{ row: TypedRow; why: string }[]>([]);
  const entry = entries[place];
  const title = t('digStage.record.title', { id: entry?.targetId ?? '' });

  const forget = (row: TypedRow): void =>
    setUnsaved((all) => all.filter((each) => each.row !== row));

  async function saveRow(row: TypedRow): Promise<void> {
    forget(row);
    let why = '';
    const isSaved = await save(row.title, (api) =>
      row.send(api).catch((error: Error) => {
        why = explain(error);
        throw error;
      }),
    );
    if (!isSaved) setUnsaved((all) => [...all, { row, why }]);
  }

  function goOn(send: TypedRow['send'], typed: Signature): void {
    flushSync(() => {
      setSignature(typed);
      setPlace(nextAfter(place));
    });
    void saveRow({ place, title, send });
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
        {unsaved.map(({ row, why }, index) => (
          <div key={index} className="col-span-full">
            <Notice tone="fault">
              {t('digStage.typeUp.unsaved', { id: entries[row.place]?.targetId ?? '' })} {why}
              <span className="mt-2 flex flex-wrap gap-2">
                <Button onClick={() => void saveRow(row)}>{t('digStage.typeUp.retry')}</Button>
                <Button
                  onClick={() => {
                    forget(row);
                    setPlace(row.place);
                  }}
                >
                  {t('digStage.typeUp.goBack')}
                </Button>
              </span>
            </Notice>
          </div>
        ))}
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
          handOver={goOn}
          onSaved={setLast}
          onClose={onClose}
        >
          <input type="hidden" name="listId" value={id} />
        </FindingForm>
      )}
    </Dialog>
  );
}
