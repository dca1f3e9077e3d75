'use client';

import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import { MomentInput, readMoment } from '@/components/console/kit/forms/fields';
import { Percent, Time } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import { Section } from '@/components/console/workspace/inspector';
import { Input } from '@/components/ui/field';
import type { Scan, Zone } from '@/lib/records/schemas/zone';
import { ZoneDecision } from './zone-decision';

export function ScanDialog({ zone, onClose }: { zone: Zone; onClose: () => void }): ReactElement {
  const t = useTranslations('mission.scan');
  const left = 1 - zone.scannedShare;
  const leftPercent = Math.ceil(left * 1000 - 1e-6) / 10;
  return (
    <FormDialog
      title={`${t('log')} · ${zone.id}`}
      submitLabel={t('log')}
      onClose={onClose}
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
      <Input
        name="percent"
        type="number"
        min={0}
        max={100}
        step="any"
        required
        label={t('share')}
        hint={t('shareHint', { left: Math.max(0, leftPercent) })}
      />
    </FormDialog>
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
