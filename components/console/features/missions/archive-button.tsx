import { Archive, ArchiveRestore } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { SecondStep } from '@/components/console/kit/forms/second-step';
import { useWorkspace } from '@/components/console/workspace/context';

function ArchiveDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useTranslations('office.archive');
  const { id, version, archivedAt, openTargets } = useWorkspace().mission;
  // As it was when the dialog opened, so that a colleague's change cannot turn the button round.
  const [archived] = useState(archivedAt === null);
  const step = archived ? 'put' : 'restore';
  return (
    <SecondStep
      title={`${t(step)} · ${id}`}
      submitLabel={t(step)}
      seen={version}
      onClose={onClose}
      onSubmit={(api, note, seen) =>
        api('PATCH /missions/{id}', { params: { id }, body: { archived, note, version: seen } })
      }
    >
      <p>{t(`${step}Text`, { open: openTargets })}</p>
    </SecondStep>
  );
}

/** Puts the mission into the archive, or brings it back. */
export function ArchiveButton(): ReactElement {
  const t = useTranslations('office.archive');
  const { archivedAt } = useWorkspace().mission;
  const label = t(archivedAt ? 'restore' : 'put');
  return (
    <DialogButton
      icon={archivedAt ? ArchiveRestore : Archive}
      title={label}
      dialog={(close) => <ArchiveDialog onClose={close} />}
    >
      {/* Where the header is one row, the mission's name needs the room. */}
      <span className={archivedAt ? undefined : 'lg:max-2xl:sr-only'}>{label}</span>
    </DialogButton>
  );
}
