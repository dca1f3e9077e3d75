import { useFormatter, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { DialogButton } from '@/components/console/dialog-button';
import { DropDialog } from '@/components/console/drop/drop-dialog';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { Absent, Facts, Inspector, Part } from '@/components/console/mission/frame/inspector';
import { HistoryList } from '@/components/console/mission/history-list';
import { SecondStep } from '@/components/console/review/second-step';
import { Notice } from '@/components/ui/notice';
import { withoutLimit } from '@/lib/records/flight-vocabulary';
import type { Flight } from '@/lib/records/schemas/flight';
import { FlightDialog } from './flight-dialog';
import { ResultActions } from './flight-results';
import { FlightState } from './flight-state';
import { FilePicker } from '@/components/console/file-picker';
import { SensorName } from './sensor-name';
import { SkippedRowsNotice } from './skipped-rows';
import { TrackFacts } from './track-facts';

function Changes({ flight }: { flight: Flight }): ReactElement {
  const t = useTranslations('flights.inspector');
  const { choose } = useWorkspace();
  const [files, setFiles] = useState<File[]>([]);
  const { id, missionId, track, detections } = flight;
  return (
    <div className="grid grid-cols-2 gap-2">
      <DialogButton
        size="sm"
        reopenAs={`edit ${id}`}
        dialog={(close) => <FlightDialog flight={flight} onClose={close} />}
      >
        {t('edit')}
      </DialogButton>
      <FilePicker onFiles={setFiles}>{t(track ? 'replaceLog' : 'addLog')}</FilePicker>
      {files.length > 0 && (
        <DropDialog
          missionId={missionId}
          files={files}
          flightId={id}
          onClose={() => setFiles([])}
        />
      )}
      <DialogButton
        size="sm"
        dialog={(close) => (
          <SecondStep
            title={`${t('withdraw')} · ${id}`}
            submitLabel={t('withdraw')}
            needsReason
            seen={flight.version}
            onClose={close}
            onSubmit={async (api, note, version) => {
              await api('DELETE /flights/{id}', { params: { id }, body: { note, version } });
              choose(undefined, { replace: true });
            }}
          >
            <p>{t('withdrawText', { count: detections })}</p>
          </SecondStep>
        )}
      >
        {t('withdraw')}
      </DialogButton>
    </div>
  );
}

export function FlightInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('flights');
  const gone = useTranslations('console.saves')('gone');
  const history = useTranslations('mission.history')('title');
  const format = useFormatter();
  const { mission, canChange } = useWorkspace();
  const { data: flight, error } = useApiQuery('GET /flights/{id}', { params: { id } });
  if (flight?.missionId !== mission.id) return <Absent id={id} error={flight ? gone : error} />;

  const { name, state, track, zoneIds, maxHeightM } = flight;
  return (
    <Inspector
      title={name ? `${id} · ${name}` : id}
      status={<FlightState flight={flight} />}
      actions={canChange && <ResultActions flight={flight} />}
    >
      {error && <Notice tone="fault">{error}</Notice>}
      {state !== 'COMPLETE' && <Notice>{t(`inspector.needs.${state}`)}</Notice>}
      {flight.skippedRows.map((rows) => (
        <SkippedRowsNotice key={rows.importId} rows={rows} />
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
      <Part title={history}>
        <HistoryList only={{ flight: id }} />
      </Part>
    </Inspector>
  );
}
