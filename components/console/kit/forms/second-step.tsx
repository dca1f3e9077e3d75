'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Textarea } from '@/components/ui/field';
import type { Api } from '@/lib/api/client';
import { textLimits } from '@/lib/records/vocabulary';
import { DialogButton, FormDialog, type ButtonLook } from './dialogs';

interface SecondStepProps<Seen> {
  title: string;
  submitLabel: string;
  /** What is being decided on, such as a version. `onSubmit` gets it as it was when the dialog opened. */
  seen: Seen;
  needsReason?: boolean;
  note?: string;
  onSubmit: (api: Api, note: string, seen: Seen) => Promise<unknown>;
  onClose: () => void;
  /** Says what the step means. */
  children: ReactNode;
}

/**
 * The deliberate second step of a weighty decision. Its button wakes only after a moment, and the
 * focus starts in the note, so neither a second tap nor a second key press can take the step.
 */
export function SecondStep<Seen>({
  seen: current,
  needsReason = false,
  note,
  onSubmit,
  children,
  ...form
}: SecondStepProps<Seen>): ReactElement {
  const t = useTranslations('mission.review');
  const [seen] = useState(current);
  return (
    <FormDialog {...form} deliberate onSubmit={(api, value) => onSubmit(api, value('note'), seen)}>
      {children}
      <Textarea
        name="note"
        rows={2}
        label={t(needsReason ? 'why' : 'note')}
        required={needsReason}
        maxLength={textLimits.notes}
        defaultValue={note}
      />
    </FormDialog>
  );
}

type SecondStepButtonProps<Seen> = Pick<
  SecondStepProps<Seen>,
  'seen' | 'needsReason' | 'onSubmit' | 'children'
> &
  ButtonLook & {
    label: string;
    /** The id of the record, for the dialog's title. */
    subject: string;
  };

/** A button that opens a `SecondStep` of the same name. */
export function SecondStepButton<Seen>({
  label,
  subject,
  seen,
  needsReason,
  onSubmit,
  children,
  ...button
}: SecondStepButtonProps<Seen>): ReactElement {
  const step = { title: `${label} · ${subject}`, submitLabel: label, seen, needsReason, onSubmit };
  return (
    <DialogButton
      dialog={(close) => (
        <SecondStep {...step} onClose={close}>
          {children}
        </SecondStep>
      )}
      {...button}
    >
      {label}
    </DialogButton>
  );
}
