import { useState, type ReactElement } from 'react';
import { Choice, Choices } from '@/components/ui/field';
import { FaultNotice, Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import { FormDialog } from './dialogs';

interface AccessDialogProps {
  title: string;
  words: Record<'text' | 'legend' | 'none' | 'save', string>;
  /** Undefined while they are being read. */
  people: { id: string; email: string; hasAccess: boolean }[] | undefined;
  error: string | undefined;
  setAccess: (api: Api, personId: string, hasAccess: boolean) => Promise<unknown>;
  onClose: () => void;
}

/** Gives people access to something, and takes it back. */
export function AccessDialog({
  title,
  words,
  people,
  error,
  setAccess,
  onClose,
}: AccessDialogProps): ReactElement {
  // Only the boxes that were touched are sent, so a colleague's change to the others stands.
  const [wanted, setWanted] = useState<Record<string, boolean>>({});

  return (
    <FormDialog
      title={title}
      submitLabel={words.save}
      onClose={onClose}
      onSubmit={async (api) => {
        for (const [id, hasAccess] of Object.entries(wanted)) await setAccess(api, id, hasAccess);
      }}
    >
      <p className="text-muted">{words.text}</p>
      <FaultNotice error={error} />
      {people?.length === 0 && <Notice>{words.none}</Notice>}
      {people && people.length > 0 && (
        <Choices legend={words.legend}>
          {people.map(({ id, email, hasAccess }) => (
            <Choice
              key={id}
              checked={wanted[id] ?? hasAccess}
              onChange={({ target }) => setWanted({ ...wanted, [id]: target.checked })}
            >
              {email}
            </Choice>
          ))}
        </Choices>
      )}
    </FormDialog>
  );
}
