'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { MomentInput, NumberInput, readMoment } from '@/components/console/kit/forms/fields';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { ClearTerms, Percent, Time } from '@/components/console/kit/values';
import { useFlights, useWorkspace } from '@/components/console/workspace/context';
import { Section } from '@/components/console/workspace/inspector';
import { Notice } from '@/components/ui/notice';
import type { Api } from '@/lib/api/client';
import type { Scan, Zone } from '@/lib/records/schemas/zone';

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

export function ScanButton({ zone }: { zone: Zone }): ReactElement {
  const t = useTranslations('mission.scan');
  const left = 1 - zone.scannedShare;
  const leftPercent = Math.ceil(left * 1000 - 1e-6) / 10;
  return (
    <FormButton
      label={t('log')}
      reopenAs={`scan ${zone.id}`}
      aria-disabled={zone.basis === 'measured'}
      title={`${t('log')} · ${zone.id}`}
      submitLabel={t('log')}
      onSubmit={(api, value) => {
        const percent = Number(value('percent'));
        // After a redrawing the rest is no round number; typing it as shown means all of it.
        const share = percent === leftPercent ? left : percent / 100;
        return api('POST /zones/{id}/scans', {
          params: { id: zone.id },
          body: {
            startedAt: readMoment(value, 'startedAt') ?? '',
            endedAt: readMoment(value, 'endedAt') ?? '',
            share,
          },
        });
      }}
    >
      <MomentInput name="startedAt" label={t('start')} required />
      <MomentInput name="endedAt" label={t('end')} required />
      <NumberInput
        name="percent"
        min={0}
        max={100}
        required
        label={t('share')}
        hint={t('shareHint', { left: Math.max(0, leftPercent) })}
      />
    </FormButton>
  );
}

/** A zone's declared scans. */
export function ScanList({ zone, scans }: { zone: Zone; scans: Scan[] }): ReactElement {
  const t = useTranslations('mission');
  const { canChange } = useWorkspace();
  return (
    <Section title={t('scan.title')}>
      {zone.basis === 'measured' && <p className="text-muted">{t('scan.notCounted')}</p>}
      <ul className="divide-y divide-line">
        {scans.map((scan) => (
          <li key={scan.id} className="flex flex-wrap items-center justify-between gap-2 py-1.5">
            <p>
              <Percent value={scan.share} decimals={1} /> · <Time value={scan.startedAt} /> –{' '}
              <Time value={scan.endedAt} />
              <span className="block text-xs wrap-anywhere text-muted">{scan.loggedBy}</span>
            </p>
            {canChange && (
              <ZoneDecision
                zone={zone}
                decision="withdrawScan"
                send={(api, body) =>
                  api('DELETE /zones/{id}/scans/{scanId}', {
                    params: { id: zone.id, scanId: scan.id },
                    body,
                  })
                }
              />
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
