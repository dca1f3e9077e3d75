import { CircleDashed, Eye, Plus, Upload } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton, FormButton } from '@/components/console/kit/forms/dialogs';
import { NumberInput } from '@/components/console/kit/forms/fields';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { Notice } from '@/components/ui/notice';
import type { Settlement } from '@/lib/records/schemas/seed';
import type { Trial, UnsettledFind } from '@/lib/records/schemas/trial';
import { findKinds, HALO_LIMITS_M } from '@/lib/records/trial-vocabulary';
import { supportSentence, trialCaveats } from '@/lib/report/trial-words';
import { ImportSeedsDialog } from './import-seeds-dialog';
import { SeedDialog } from './seeds-panel';

/** Asks of each find beside a seed which of the two it was. Nothing is chosen beforehand. */
function SettleFields({ finds }: { finds: UnsettledFind[] }): ReactElement | null {
  const t = useTranslations('trial');
  if (finds.length === 0) return null;
  return (
    <>
      <p>{t('settle.text')}</p>
      {finds.map(({ findingId, targetId, by, model, isOpen, seed, alsoClaimed }) => (
        <RadioGroup
          key={findingId}
          legend={t('settle.find', { id: model ? `${targetId} (${model})` : targetId, by })}
          name={findingId}
          required
          options={findKinds}
          labelOf={(kind) => t(`settle.${kind}`)}
          intro={
            <>
              <p className="text-muted">
                {t('match.planted', {
                  ref: seed.model ? `${seed.ref} (${seed.model})` : seed.ref,
                  distanceM: seed.distanceM,
                })}{' '}
                {isOpen && t('settle.staysOpen')}
              </p>
              {alsoClaimed && (
                <Notice tone="caution" className="my-1">
                  {t('match.alsoClaimed')}
                </Notice>
              )}
            </>
          }
        />
      ))}
    </>
  );
}

function readSettlements(finds: UnsettledFind[], value: (name: string) => string): Settlement[] {
  return finds.flatMap(({ findingId }) =>
    findKinds.filter((kind) => kind === value(findingId)).map((was) => ({ findingId, was })),
  );
}

/** For finds that were not settled at the reveal, such as those dug up since. */
export function SettleLater({
  missionId: id,
  finds,
}: {
  missionId: string;
  finds: UnsettledFind[];
}): ReactElement {
  const t = useTranslations('trial.settle');
  return (
    <FormButton
      className="justify-self-start"
      size="md"
      label={t('title', { count: finds.length })}
      deliberate
      title={`${t('title', { count: finds.length })} · ${id}`}
      submitLabel={t('confirm')}
      onSubmit={(api, value) =>
        api('POST /missions/{id}/trial/reveal', {
          params: { id },
          body: { finds: readSettlements(finds, value) },
        })
      }
    >
      <SettleFields finds={finds} />
    </FormButton>
  );
}

interface Props {
  missionId: string;
  trial: Trial;
}

function HaloButton({ missionId: id, trial }: Props): ReactElement {
  const t = useTranslations('trial.halo');
  return (
    <FormButton
      size="md"
      icon={CircleDashed}
      label={t('button', { haloM: trial.haloM })}
      title={`${t('title')} · ${id}`}
      submitLabel={t('save')}
      onSubmit={(api, value) =>
        api('PATCH /missions/{id}/trial', {
          params: { id },
          body: { haloM: Number(value('haloM')) },
        })
      }
    >
      <NumberInput
        name="haloM"
        {...HALO_LIMITS_M}
        required
        defaultValue={trial.haloM}
        label={t('label')}
        hint={t('hint')}
      />
    </FormButton>
  );
}

function RevealButton({ missionId: id, trial }: Props): ReactElement {
  const t = useTranslations();
  const { undecided } = trial.falseAlarms;
  return (
    <FormButton
      size="md"
      className="sm:ml-auto"
      icon={Eye}
      label={t('trial.reveal.title')}
      deliberate
      title={`${t('trial.reveal.title')} · ${id}`}
      submitLabel={t('trial.reveal.confirm')}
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
    </FormButton>
  );
}

/** What an admin can do until the reveal. */
export function TrialActions(props: Props): ReactElement {
  const t = useTranslations('trial');
  const { missionId, trial } = props;
  return (
    <div className="flex flex-wrap gap-2">
      <DialogButton
        icon={Plus}
        size="md"
        dialog={(close) => <SeedDialog missionId={missionId} onClose={close} />}
      >
        {t('seed.add')}
      </DialogButton>
      <DialogButton
        icon={Upload}
        size="md"
        dialog={(close) => <ImportSeedsDialog missionId={missionId} onClose={close} />}
      >
        {t('import.title')}
      </DialogButton>
      <HaloButton {...props} />
      {trial.detectionRate && <RevealButton {...props} />}
    </div>
  );
}
