import { CircleCheck, CircleDashed, CircleHelp, FileX, Hourglass, Route } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { KeptFileList, useKeptFiles } from '@/components/console/kit/files/kept-files';
import { SensorName } from '@/components/console/kit/status';
import { Coordinates, Time } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { RecordHistory } from '@/components/console/workspace/history';
import { Facts, Inspector, MissingRecord, Section } from '@/components/console/workspace/inspector';
import { SkippedRowsNotice } from '@/components/console/workspace/skipped-rows';
import { Badge } from '@/components/ui/badge';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { shownState, withoutLimit } from '@/lib/records/flight-vocabulary';
import type { Flight, Track } from '@/lib/records/schemas/flight';
import { FlightDialog, ResultActions } from './flight-dialogs';
import { FlightLayerNotice } from './flight-layers';

const looks = {
  EMPTY: [CircleDashed, 'neutral'],
  AWAITING_TRACK: [Route, 'accent'],
  AWAITING_RESULTS: [Hourglass, 'accent'],
  COMPLETE: [CircleCheck, 'neutral'],
  skipped: [FileX, 'caution'],
  coarse: [CircleHelp, 'caution'],
  unchecked: [CircleHelp, 'accent'],
} as const;

export function FlightState({ flight }: { flight: Flight }): ReactElement {
  const state = shownState(flight);
  const t = useTranslations('flights.states');
  const [Icon, tone] = looks[state];
  return (
    <Badge tone={tone} icon={<Icon aria-hidden />}>
      {t(state)}
    </Badge>
  );
}

/** What a flight's log held, and every part of it that covers nothing. */
function TrackFacts({ track }: { track: Track }): ReactElement {
  const t = useTranslations('flights.track');
  const format = useFormatter();
  const { unjoined, withoutFix, outside } = track;
  const counts = { ...unjoined, withoutFix, outside };
  const lost = (Object.keys(counts) as (keyof typeof counts)[]).filter((cause) => counts[cause]);
  return (
    <>
      <Section title={t('title')}>
        <Facts
          facts={[
            [t('length'), t('km', { km: track.lengthM / 1000 })],
            [t('duration'), track.timed ? t('minutes', { minutes: track.durationS / 60 }) : null],
            [t('fixes'), format.number(track.fixes)],
            [t('started'), track.startedAt && <Time value={track.startedAt} />],
            [t('file'), track.filename],
            [t('sentBy'), track.uploadedBy],
          ]}
        />
        {!track.timed && <p className="text-muted">{t('untimed')}</p>}
        {track.height === 'waived' && <p className="text-muted">{t('waived')}</p>}
      </Section>
      {lost.length > 0 && (
        <Section title={t('lost')}>
          <ul className="grid list-disc gap-1 pl-4 marker:text-muted">
            {lost.map((cause) => (
              <li key={cause}>{t(`causes.${cause}`, { count: counts[cause] ?? 0 })}</li>
            ))}
          </ul>
          {track.jumps.length > 0 && (
            <details>
              <summary className="cursor-pointer py-1 text-accent">{t('jumps')}</summary>
              <ul className="grid gap-1 text-xs text-muted">
                {track.jumps.map((jump) => (
                  <li key={jump.fix}>
                    {t('jump', { fix: jump.fix, metres: Math.round(jump.lengthM) })}{' '}
                    <Coordinates position={jump} />
                  </li>
                ))}
              </ul>
            </details>
          )}
        </Section>
      )}
    </>
  );
}

function KeptLogs({ flight }: { flight: Flight }): ReactElement {
  const t = useTranslations('console.kept');
  const { files, error } = useKeptFiles(flight.missionId);
  const logs = files.filter(({ kind, flightId }) => kind === 'log' && flightId === flight.id);
  if (logs.length === 0) return <FaultNotice error={error} />;
  return (
    <Section title={t('logs')}>
      <KeptFileList files={logs} noteOf={(_log, index) => index > 0 && t('replaced')} />
    </Section>
  );
}

function Changes({ flight }: { flight: Flight }): ReactElement {
  const t = useTranslations('flights.inspector');
  const { choose } = useWorkspace();
  const { id, detections } = flight;
  return (
    <div className="grid grid-cols-2 gap-2">
      <DialogButton
        reopenAs={`edit ${id}`}
        dialog={(close) => <FlightDialog flight={flight} onClose={close} />}
      >
        {t('edit')}
      </DialogButton>
      <Slot name="flightActions" flight={flight} />
      <SecondStepButton
        label={t('withdraw')}
        subject={id}
        needsReason
        seen={flight.version}
        onSubmit={async (api, note, version) => {
          await api('DELETE /flights/{id}', { params: { id }, body: { note, version } });
          choose(undefined, { replace: true });
        }}
      >
        <p>{t('withdrawText', { count: detections })}</p>
      </SecondStepButton>
    </div>
  );
}

export function FlightInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('flights');
  const gone = useTranslations('console.saves')('gone');
  const format = useFormatter();
  const { mission, canChange } = useWorkspace();
  const { data: flight, error } = useApiQuery('GET /flights/{id}', { params: { id } });
  if (flight?.missionId !== mission.id)
    return <MissingRecord id={id} error={flight ? gone : error} />;

  const { name, state, track, zoneIds, maxHeightM } = flight;
  return (
    <Inspector
      title={name ? `${id} · ${name}` : id}
      status={<FlightState flight={flight} />}
      actions={canChange && <ResultActions flight={flight} />}
    >
      <FaultNotice error={error} />
      {state !== 'COMPLETE' && <Notice>{t(`inspector.needs.${state}`)}</Notice>}
      <Slot name="flightSections" flight={flight} />
      {flight.skippedRows.map((rows) => (
        <SkippedRowsNotice key={rows.importId} rows={rows} />
      ))}
      {flight.layers?.map((layer) => (
        <FlightLayerNotice key={layer.id} layer={layer} />
      ))}
      {flight.unchecked && <Notice tone="caution">{t('inspector.unchecked')}</Notice>}
      {track && zoneIds.length === 0 && <Notice>{t('inspector.overNoZone')}</Notice>}
      <Facts
        facts={[
          [t('form.sensor'), <SensorName key="sensor" sensor={flight.sensor} />],
          [
            t('inspector.results'),
            flight.resultsAt && t('list.detections', { count: flight.detections }),
          ],
          [t('settings.swathM'), format.number(flight.swathM)],
          [t('settings.accuracyM'), format.number(flight.accuracyM)],
          [
            t('settings.maxHeightM'),
            maxHeightM ? format.number(maxHeightM) : t(`settings.${withoutLimit(flight)}`),
          ],
          [t('settings.maxIntervalS'), format.number(flight.maxIntervalS)],
          [t('inspector.zones'), zoneIds.join(', ') || null],
        ]}
      />
      {canChange && <Changes flight={flight} />}
      {track && <TrackFacts track={track} />}
      {track && canChange && <KeptLogs flight={flight} />}
      <RecordHistory only={{ flight: id }} />
    </Inspector>
  );
}
