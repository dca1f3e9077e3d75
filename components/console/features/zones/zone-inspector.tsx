'use client';

import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { ConsoleLink } from '@/components/console/kit/links';
import { Status } from '@/components/console/kit/status';
import {
  Area,
  ClearTerms,
  Coordinates,
  Declared,
  Percent,
  Time,
} from '@/components/console/kit/values';
import { useCoverage, useWorkspace } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { RecordHistory } from '@/components/console/workspace/history';
import {
  attributeFacts,
  Facts,
  Inspector,
  MissingRecord,
} from '@/components/console/workspace/inspector';
import { SkippedRowsNotice } from '@/components/console/workspace/skipped-rows';
import { Button } from '@/components/ui/button';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { localePath } from '@/lib/i18n/routing';
import type { Zone, ZoneDetail } from '@/lib/records/schemas/zone';
import { ScanButton, ScanList, UncheckedFlights, ZoneDecision } from './zone-decisions';
import { ZoneDialog } from './zone-dialog';

/** The open targets that stop a zone's sign-off from outside it. */
function TargetsInReach({
  targets,
}: {
  targets: { id: string; missionId: string }[];
}): ReactElement | null {
  const t = useTranslations('targets');
  const missions = localePath(useLocale(), '/dashboard/missions');
  if (targets.length === 0) return null;
  return (
    <Notice tone="caution">
      <p>{t('inReach')}</p>
      {targets.map(({ id, missionId }) => (
        <ConsoleLink
          key={id}
          scroll={false}
          href={`${missions}/${missionId}?stage=review&chosen=${id}`}
          className="mr-4 inline-flex min-h-6 items-center text-accent underline"
        >
          {id}
        </ConsoleLink>
      ))}
    </Notice>
  );
}

/** Why the zone has its status, and what it still needs. */
function StatusNotice({ zone, detail }: { zone: Zone; detail?: ZoneDetail }): ReactElement | null {
  const staffing = useTranslations('staffing');
  const t = useTranslations('mission.zone');
  const clearMeaning = useTranslations('console.zones')('clearMeaning');
  const missions = localePath(useLocale(), '/dashboard/missions');
  const stopped = useTranslations('trial.link')('stopped');
  const params = { id: zone.missionId };
  const trial = useApiQuery('GET /missions/{id}/trial/state', { params }).data;
  if (zone.workPending && zone.status !== 'THREAT') return <Notice>{t('workPending')}</Notice>;
  if (zone.status === 'CLEAR')
    return (
      <Notice>
        <ClearTerms
          zone={zone}
          className="mb-1 text-sm! font-medium! text-ink! first-letter:uppercase"
        />
        {clearMeaning}
      </Notice>
    );
  if (zone.status === 'SCANNING') {
    const awaited = detail?.awaitingResults ?? [];
    const values = { count: zone.gapCount, flights: awaited.join(', ') };
    if (!zone.surveyed)
      return <Notice>{t(zone.basis === 'measured' ? 'needsFlying' : 'needsScans', values)}</Notice>;
    if (awaited.length > 0) return <Notice>{t('needsResults', values)}</Notice>;
    // The notices below say what stops it.
    if (detail?.stoppedBy.length) return null;
    if (trial?.unresolved) return <Notice>{stopped}</Notice>;
    return <Notice>{t(zone.excludedM2 > 0 ? 'needsSignOffExcluded' : 'needsSignOff')}</Notice>;
  }
  return (
    <Notice tone="caution">
      {detail?.awaitsApproval && <p>{staffing('zoneAwaits')}</p>}
      {detail?.openByMission.length !== 0 ? (
        <p>{t('holdsOpen')}</p>
      ) : (
        !detail.awaitsApproval && <p>{t('openElsewhere')}</p>
      )}
      {detail?.openByMission.map(({ missionId, open }) => (
        <ConsoleLink
          key={missionId}
          scroll={false}
          href={`${missions}/${missionId}?status=OPEN&zone=${zone.id}&stage=review`}
          className="mr-4 inline-flex min-h-6 items-center text-accent underline"
        >
          {t('openIn', { count: open, id: missionId })}
        </ConsoleLink>
      ))}
    </Notice>
  );
}

export function ZoneInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('mission');
  const gone = useTranslations('console.saves')('gone');
  const { mission, zones, canChange, choose, draw } = useWorkspace();
  const params = { id };
  const { data: detail, error } = useApiQuery('GET /zones/{id}', { params });
  const isInReach = detail?.stoppedBy.includes('targets-in-reach');
  const inReach =
    useApiQuery('GET /zones/{id}/targets-in-reach', isInReach ? { params } : null).data?.items ??
    [];
  const skipped = (useCoverage().data?.skippedRows ?? []).filter(({ importId }) =>
    detail?.skippedRowsOf.includes(importId),
  );
  const zone = zones.find((other) => other.id === id);
  if (!zone)
    return (
      <MissingRecord id={id} error={detail && detail.missionId !== mission.id ? gone : error} />
    );

  const redraw = (): void =>
    draw({
      shape: 'area',
      dialog: (corners, close) => <ZoneDialog zone={zone} corners={corners} onClose={close} />,
    });

  const actions = canChange && (
    <>
      <ScanButton zone={zone} />
      <ZoneDecision
        zone={zone}
        decision="signOff"
        possible={zone.status === 'SCANNING' && zone.surveyed && !detail?.stoppedBy.length}
        send={(api, body) => api('POST /zones/{id}/sign-off', { params, body })}
      />
    </>
  );

  return (
    <Inspector
      title={zone.name ? `${zone.id} · ${zone.name}` : zone.id}
      status={<Status status={zone.status} />}
      actions={actions}
    >
      <FaultNotice error={error} />
      <StatusNotice zone={zone} detail={detail} />
      <TargetsInReach targets={inReach} />
      {skipped.map((rows) => (
        <SkippedRowsNotice key={rows.importId} rows={rows} />
      ))}
      <UncheckedFlights zone={zone} />
      <Facts
        facts={[
          [t('fields.areaM2'), <Area key="area" m2={zone.areaM2} />],
          [
            t('fields.scanned'),
            <span key="share">
              <Percent value={zone.scannedShare} decimals={1} />
              {zone.scannedShare > 0 && <Declared basis={zone.basis} />}
            </span>,
          ],
          [t('fields.lastScan'), zone.lastScanAt && <Time value={zone.lastScanAt} />],
          [t('zone.centre'), <Coordinates key="centre" position={zone.centre} />],
          [
            t('zone.signed'),
            zone.signedOffAt && (
              <span>
                <Time value={zone.signedOffAt} /> · {zone.signedOffBy}
              </span>
            ),
          ],
          ...attributeFacts(zone.attributes),
        ]}
      />
      <Slot name="zoneSections" zone={zone} />
      {canChange && (
        <div className="grid grid-cols-2 gap-2">
          <DialogButton
            reopenAs={`edit ${id}`}
            dialog={(close) => <ZoneDialog zone={zone} onClose={close} />}
          >
            {t('zone.edit')}
          </DialogButton>
          <Button size="sm" onClick={redraw}>
            {t('zone.redraw')}
          </Button>
          <ZoneDecision
            zone={zone}
            decision="withdrawSignOff"
            possible={zone.signedOffAt !== null}
            send={(api, body) => api('DELETE /zones/{id}/sign-off', { params, body })}
          />
          <ZoneDecision
            zone={zone}
            decision="delete"
            possible={detail?.scans.length === 0}
            send={(api, body) =>
              api('DELETE /zones/{id}', { params, body }).then(() =>
                choose(undefined, { replace: true }),
              )
            }
          />
        </div>
      )}
      {detail && detail.scans.length > 0 && <ScanList zone={zone} scans={detail.scans} />}
      <RecordHistory only={{ zone: id }} />
    </Inspector>
  );
}
