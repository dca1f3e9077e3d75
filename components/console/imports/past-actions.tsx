'use client';

import { Undo2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { FlightOptions } from '@/components/console/flights/flight-options';
import { FormDialog } from '@/components/console/forms/form-dialog';
import { DialogButton } from '@/components/console/dialog-button';
import { Dialog } from '@/components/ui/dialog';
import { Select } from '@/components/ui/field';
import type { Worded } from '@/lib/errors/phrase';
import type { Flight } from '@/lib/records/schemas/flight';
import type { PastImport, Undone } from '@/lib/records/schemas/import';
import { IgnoredList, SkippedRows } from './left-out';

interface Props {
  missionId: string;
  item: Worded<PastImport>;
}

export function LeftOutButton({ item }: Pick<Props, 'item'>): ReactElement {
  const t = useTranslations('imports.past');
  const title = t('leftOutOf', { filename: item.filename });
  const dialog = (close: () => void): ReactElement => (
    <Dialog title={title} wide onClose={close}>
      <div className="-m-4 sm:-m-5">
        {item.skippedCount > 0 && <SkippedRows {...item} />}
        <IgnoredList ignored={item.ignored} />
      </div>
    </Dialog>
  );
  return (
    <DialogButton size="sm" variant="quiet" aria-label={title} dialog={dialog}>
      {t('leftOut')}
    </DialogButton>
  );
}

export function GiveButton({
  missionId,
  item,
  flights,
}: Props & { flights: Flight[] }): ReactElement {
  const t = useTranslations('imports.past');
  const title = t('giveOf', { filename: item.filename });
  const dialog = (close: () => void): ReactElement => (
    <FormDialog
      title={title}
      submitLabel={t('giveConfirm')}
      onClose={close}
      onSubmit={(api, value) =>
        api('PATCH /missions/{id}/imports/{importId}', {
          params: { id: missionId, importId: item.id },
          body: { flight: value('flight') },
        })
      }
    >
      <p>{t('giveText')}</p>
      <Select name="flight" required label={t('flight')}>
        <option value="">{t('choose')}</option>
        <FlightOptions flights={flights} />
      </Select>
    </FormDialog>
  );
  return (
    <DialogButton size="sm" aria-label={title} dialog={dialog}>
      {t('give')}
    </DialogButton>
  );
}

export function UndoButton({
  missionId,
  item,
  onUndone,
}: Props & { onUndone(undone: Undone): void }): ReactElement {
  const t = useTranslations('imports.past');
  const title = t('undoOf', { filename: item.filename });
  const params = { id: missionId, importId: item.id };
  const dialog = (close: () => void): ReactElement => (
    <FormDialog
      title={title}
      submitLabel={t('undoConfirm')}
      onClose={close}
      onSubmit={async (api) =>
        onUndone(await api('DELETE /missions/{id}/imports/{importId}', { params }))
      }
    >
      <p>{t('undoText')}</p>
      {item.flightId && <p>{t('undoFlight', { flight: item.flightId })}</p>}
    </FormDialog>
  );
  return (
    <DialogButton size="sm" aria-label={title} dialog={dialog}>
      <Undo2 aria-hidden />
      {t('undo')}
    </DialogButton>
  );
}
