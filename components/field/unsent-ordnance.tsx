import { TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, useState, type FormEvent, type ReactElement } from 'react';
import { formatPosition } from '@/lib/geo/format';
import { parsePosition } from '@/lib/geo/parse';
import type { Position } from '@/lib/geo/position';
import { placeOf } from '@/lib/records/finding-facts';
import { useField } from './context';
import { mainButton, Note, TextField, useAgo } from './controls';
import { readLeftForm, type Problem } from './record/read-form';
import { readList } from './store/copies';
import {
  draftKey,
  isCorrectable,
  isUnsentOrdnance,
  keepFinding,
  readPhotos,
  type DraftPlace,
  type FindingDraft,
} from './store/outbox';
import { useStored } from './store/use-stored';

/**
 * Saves a form of ordnance whose owner is no longer signed in here, without showing what it holds.
 * It asks for a position only if the report cannot do without one.
 */
function SaveLeftForm({ draft }: { draft: FindingDraft }): ReactElement {
  const t = useTranslations('field.record');
  const { waiting, link } = useField();
  const [position, setPosition] = useState('');
  const [problem, setProblem] = useState<Problem | 'notStored' | null>(null);
  const saving = useRef(false);
  const { owner, pass, listId, target, amends, fields } = draft;
  const lacksPosition = 'problem' in readLeftForm(fields, target === null);

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    const stated = readLeftForm(fields, target === null, position);
    if ('problem' in stated) return setProblem(stated.problem);
    if (saving.current) return;
    saving.current = true;
    try {
      const refused = waiting.find((one) => one.finding.id === amends && isCorrectable(one));
      const { id = crypto.randomUUID(), at = new Date().toISOString() } = refused?.finding ?? {};
      const photos = (await readPhotos(draftKey(draft))) ?? (await readPhotos(id)) ?? [];
      const finding = { ...stated, id, listId, by: owner, at };
      await keepFinding(
        draft,
        { owner, pass, target, finding, photoCount: photos.length, photosSent: null },
        photos,
      );
    } catch {
      saving.current = false;
      return setProblem('notStored');
    }
    void link.contact();
  }

  return (
    <form
      onSubmit={save}
      noValidate
      className="mt-1 grid grid-cols-1 gap-2 rounded-md bg-surface p-2 text-ink"
    >
      {lacksPosition && (
        <TextField
          label={t('position')}
          name="position"
          autoComplete="off"
          value={position}
          onChange={(event) => setPosition(event.target.value)}
        />
      )}
      {problem && <Note tone="fault">{t(`problems.${problem}`)}</Note>}
      <button type="submit" className={mainButton}>
        {t('saveLeft')}
      </button>
    </form>
  );
}

/** Where the item was said to lie, or else its target. */
function PositionToReadOut({
  listId,
  target,
  stated,
}: Pick<DraftPlace, 'listId' | 'target'> & { stated?: Position | null }): ReactElement {
  const list = useStored(['list', listId], () => readList(listId));
  const position = stated ?? list?.entries.find(({ targetId }) => targetId === target);
  // It keeps its line while the list is read, so that nothing below moves under a finger.
  return <b className="block min-h-7 text-lg">{position && formatPosition(position, 'mgrs')}</b>;
}

/** It names each report and form to whoever has the phone, and shows a position to its maker alone. */
export function UnsentOrdnance(): ReactElement | null {
  const t = useTranslations('field');
  const ago = useAgo();
  const { account, waiting, liveDrafts } = useField();
  const live = waiting.filter(isUnsentOrdnance);
  const corrected = new Set(liveDrafts.map(({ amends }) => amends));
  const saved = live.filter(({ finding }) => !corrected.has(finding.id));
  const count = saved.length + liveDrafts.length;
  if (count === 0) return null;
  return (
    <div
      role="alert"
      className="mx-4 mt-4 flex gap-2 rounded-md border-2 border-ink bg-hazard p-3 leading-snug text-white"
    >
      <TriangleAlert aria-hidden className="size-6 shrink-0" />
      <div className="grid min-w-0 grid-cols-1 gap-1">
        <p className="text-xl leading-tight font-bold">{t('unsent.live', { count })}</p>
        <p className="font-semibold">{t('unsent.call')}</p>
        <ul className="grid grid-cols-1 gap-1 text-base">
          {saved.map(({ owner, target, finding }) => (
            <li key={finding.id}>
              {[target ?? t('unlisted'), finding.listId, ago(finding.at)].join(' · ')}
              {owner === account?.email && (
                <PositionToReadOut
                  listId={finding.listId}
                  target={target}
                  stated={placeOf(finding)}
                />
              )}
            </li>
          ))}
          {liveDrafts.map((draft) => (
            <li key={draftKey(draft)}>
              {[draft.target ?? t('unlisted'), draft.listId, t('unsent.unfinished')].join(' · ')}
              {draft.owner === account?.email ? (
                <PositionToReadOut
                  listId={draft.listId}
                  target={draft.target}
                  stated={parsePosition(draft.fields.position?.trim() ?? '')}
                />
              ) : (
                <SaveLeftForm draft={draft} />
              )}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
