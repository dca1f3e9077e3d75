import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/dialog-button';
import { FormDialog } from '@/components/console/forms/form-dialog';
import { Choice, Choices } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { Settlement } from '@/lib/records/schemas/seed';
import type { UnsettledFind } from '@/lib/records/schemas/trial';
import { findKinds } from '@/lib/records/trial-vocabulary';

/** Asks of each find beside a seed which of the two it was. Nothing is chosen beforehand. */
export function SettleFields({ finds }: { finds: UnsettledFind[] }): ReactElement | null {
  const t = useTranslations('trial');
  if (finds.length === 0) return null;
  return (
    <>
      <p>{t('settle.text')}</p>
      {finds.map(({ findingId, targetId, by, model, isOpen, seed, alsoClaimed }) => (
        <Choices
          key={findingId}
          legend={t('settle.find', { id: model ? `${targetId} (${model})` : targetId, by })}
        >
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
          {findKinds.map((kind) => (
            <Choice key={kind} type="radio" name={findingId} value={kind} required>
              {t(`settle.${kind}`)}
            </Choice>
          ))}
        </Choices>
      ))}
    </>
  );
}

export function readSettlements(
  finds: UnsettledFind[],
  value: (name: string) => string,
): Settlement[] {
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
    <DialogButton
      className="justify-self-start"
      dialog={(close) => (
        <FormDialog
          deliberate
          title={`${t('title', { count: finds.length })} · ${id}`}
          submitLabel={t('confirm')}
          onClose={close}
          onSubmit={(api, value) =>
            api('POST /missions/{id}/trial/reveal', {
              params: { id },
              body: { finds: readSettlements(finds, value) },
            })
          }
        >
          <SettleFields finds={finds} />
        </FormDialog>
      )}
    >
      {t('title', { count: finds.length })}
    </DialogButton>
  );
}
