import { CircleDashed, Eye, Plus, Upload } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/dialog-button';
import { FormDialog } from '@/components/console/forms/form-dialog';
import { Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Trial } from '@/lib/records/schemas/trial';
import { HALO_LIMITS_M } from '@/lib/records/trial-vocabulary';
import { supportSentence, trialCaveats } from '@/lib/report/trial-words';
import { ImportSeedsDialog } from './import-seeds-dialog';
import { SeedDialog } from './seed-dialog';
import { readSettlements, SettleFields } from './settle-finds';

interface Props {
  missionId: string;
  trial: Trial;
}

function HaloDialog({ missionId: id, trial, onClose }: Props & { onClose(): void }): ReactElement {
  const t = useTranslations('trial.halo');
  return (
    <FormDialog
      title={`${t('title')} · ${id}`}
      submitLabel={t('save')}
      onClose={onClose}
      onSubmit={(api, value) =>
        api('PATCH /missions/{id}/trial', {
          params: { id },
          body: { haloM: Number(value('haloM')) },
        })
      }
    >
      <Input
        name="haloM"
        type="number"
        {...HALO_LIMITS_M}
        step="any"
        required
        defaultValue={trial.haloM}
        label={t('label')}
        hint={t('hint')}
      />
    </FormDialog>
  );
}

function RevealDialog({
  missionId: id,
  trial,
  onClose,
}: Props & { onClose(): void }): ReactElement {
  const t = useTranslations();
  const { undecided } = trial.falseAlarms;
  return (
    <FormDialog
      deliberate
      title={`${t('trial.reveal.title')} · ${id}`}
      submitLabel={t('trial.reveal.confirm')}
      onClose={onClose}
      onSubmit={(api, value) =>
        api('POST /missions/{id}/trial/reveal', {
          params: { id },
          body: { finds: readSettlements(trial.unsettled, value) },
        })
      }
    >
      <p>{t('trial.reveal.text')}</p>
      <p className="font-medium">{supportSentence(trial, t)}</p>
      {trialCaveats(trial, t).map((caveat) => (
        <Notice key={caveat}>{caveat}</Notice>
      ))}
      {undecided > 0 && <p>{t('trial.reveal.undecided', { count: undecided })}</p>}
      <SettleFields finds={trial.unsettled} />
    </FormDialog>
  );
}

/** What an admin can do until the reveal. */
export function TrialActions(props: Props): ReactElement {
  const t = useTranslations('trial');
  const { missionId, trial } = props;
  return (
    <div className="flex flex-wrap gap-2">
      <DialogButton dialog={(close) => <SeedDialog missionId={missionId} onClose={close} />}>
        <Plus aria-hidden />
        {t('seed.add')}
      </DialogButton>
      <DialogButton dialog={(close) => <ImportSeedsDialog missionId={missionId} onClose={close} />}>
        <Upload aria-hidden />
        {t('import.title')}
      </DialogButton>
      <DialogButton dialog={(close) => <HaloDialog {...props} onClose={close} />}>
        <CircleDashed aria-hidden />
        {t('halo.button', { haloM: trial.haloM })}
      </DialogButton>
      {trial.detectionRate && (
        <DialogButton
          className="sm:ml-auto"
          dialog={(close) => <RevealDialog {...props} onClose={close} />}
        >
          <Eye aria-hidden />
          {t('reveal.title')}
        </DialogButton>
      )}
    </div>
  );
}
