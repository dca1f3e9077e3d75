import { useTranslations } from 'next-intl';
import { useRef, useState, type FormEvent, type ReactElement } from 'react';
import { useField } from '@/components/field/context';
import { mainButton, Note, TextField } from '@/components/field/controls';
import {
  draftKey,
  isCorrectable,
  keepFinding,
  readPhotos,
  type Draft,
} from '@/components/field/store/outbox';
import { readLeftForm, type Problem } from './read-form';

/**
 * Saves a form of ordnance whose owner is no longer signed in here, without showing what it holds.
 * It asks for a position only if the report cannot do without one.
 */
export function SaveLeftForm({ draft }: { draft: Draft }): ReactElement {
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
