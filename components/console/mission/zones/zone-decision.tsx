import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ClearTerms } from '@/components/console/coverage/basis';
import { DialogButton } from '@/components/console/dialog-button';
import { SecondStep } from '@/components/console/review/second-step';
import type { Api } from '@/lib/api/client';
import type { Zone } from '@/lib/records/schemas/zone';
import { UncheckedFlights } from './unchecked-flights';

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
  const label = t(decision);
  return (
    <DialogButton
      size="sm"
      variant={signing ? 'primary' : 'secondary'}
      aria-disabled={!possible}
      dialog={(close) => (
        <SecondStep
          title={`${label} · ${zone.id}`}
          submitLabel={label}
          needsReason={!signing}
          seen={zone.version}
          onClose={close}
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
        </SecondStep>
      )}
    >
      {label}
    </DialogButton>
  );
}
