import { useState, type ReactElement } from 'react';
import { Choice, Choices } from '@/components/ui/field';
import { FaultNotice, Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import { FormDialog } from './dialogs';

/** The people of one role. */
interface Group {
  words: Record<'text' | 'legend' | 'none', string>;
  /** Undefined while they are being read. `fixed` says why a person's access cannot be changed here. */
  people: { id: string; email: string; hasAccess: boolean; fixed?: string }[] | undefined;
  error: string | undefined;
  setAccess: (api: Api, personId: string, hasAccess: boolean) => Promise<unknown>;
}

interface AccessDialogProps {
  title: string;
  submitLabel: string;
  groups: Group[];
  onClose: () => void;
}

/** Gives people access to something, and takes it back. */
export function AccessDialog({ groups, ...dialog }: AccessDialogProps): ReactElement {
  // Only the boxes that were touched are sent, so a colleague's change to the others stands.
  const [wanted, setWanted] = useState<Record<string, { group: Group; hasAccess: boolean }>>({});

  return (
    <FormDialog
      {...dialog}
      onSubmit={async (api) => {
        for (const [id, { group, hasAccess }] of Object.entries(wanted))
          await group.setAccess(api, id, hasAccess);
      }}
    >
      {groups.map((group) => {
        const { words, people, error } = group;
        return (
          <Choices key={words.legend} legend={words.legend}>
            <p className="mb-2 text-muted">{words.text}</p>
            <FaultNotice error={error} />
            {people?.length === 0 && <Notice>{words.none}</Notice>}
            {people?.map(({ id, email, hasAccess, fixed }) => (
              <Choice
                key={id}
                checked={wanted[id]?.hasAccess ?? hasAccess}
                disabled={Boolean(fixed)}
                onChange={({ target }) =>
                  setWanted({ ...wanted, [id]: { group, hasAccess: target.checked } })
                }
              >
                {email} {fixed && <span className="text-muted">({fixed})</span>}
              </Choice>
            ))}
          </Choices>
        );
      })}
    </FormDialog>
  );
}
