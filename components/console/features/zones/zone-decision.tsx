import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { SecondStepButton } from '@/components/console/kit/forms/dialogs';
import { ClearTerms } from '@/components/console/kit/values';
import { useFlights } from '@/components/console/workspace/context';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import type { Zone } from '@/lib/records/schemas/zone';

/** Names the flights over a zone whose logs were never checked for a dead sensor. */
export function UncheckedFlights({ zone }: { zone: Zone }): ReactElement | null {
  const t = useTranslations('mission.zone');
  const { data } = useFlights();
  const ids = (data?.items ?? [])
    .filter(({ unchecked, zoneIds }) => unchecked && zoneIds.includes(zone.id))
    .map(({ id }) => id);
  if (ids.length === 0) return null;
  return (
    <Notice tone="caution">{t('unchecked', { count: ids.length, flights: ids.join(', ') })}</Notice>
  );
}

interface ZoneDecisionProps {
  zone: Zone;
  decision: 'signOff' | 'withdrawSignOff' | 'withdrawScan' | 'delete';
  /** The button keeps its place while the decision cannot be taken. */
  possible?: boolean;
  send: (api: Api, body: { note: string; version: number }) => Promise<unknown>;
}

/** A button whose dialog says what the decision means and takes a note. Taking something back needs one. */
export function ZoneDecision({
  zone,
  decision,
  possible = true,
  send,
}: ZoneDecisionProps): ReactElement {
  const t = useTranslations('mission.zone.decisions');
  const signing = decision === 'signOff';

  return (
    <SecondStepButton
      variant={signing ? 'primary' : 'secondary'}
      aria-disabled={!possible}
      label={t(decision)}
      subject={zone.id}
      needsReason={!signing}
      seen={zone.version}

      onSubmit={(api, note, version) => send(api, { note, version })}
    >
      <p>{t(`${decision}Text`)}</p>
      {signing && (
        <ClearTerms
          zone={{ ...zone, status: 'CLEAR' }}
          className="text-sm! font-medium! text-ink! first-letter:uppercase"
        />
      )}
      {signing && <UncheckedFlights zone={zone} />}
    </SecondStepButton>
  );
}
