import { useFormatter, useTranslations } from 'next-intl';
import { createContext, type ReactElement, type ReactNode } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { StandingNote, Status } from '@/components/console/kit/status';
import { Coordinates, Percent, Time } from '@/components/console/kit/values';
import { useProvided, useWorkspace } from '@/components/console/workspace/context';
import { RecordHistory } from '@/components/console/workspace/history';
import {
  attributeFacts,
  Facts,
  Inspector,
  MissingRecord,
} from '@/components/console/workspace/inspector';
import { AddressLink } from '@/components/console/workspace/navigation';
import { Gallery, PhotoDrop } from '@/components/console/workspace/photos';
import {
  FilteredList,
  kindOf,
  ListFooter,
  ListPager,
  RecordTable,
} from '@/components/console/workspace/record-list';
import { useRecords, type Records } from '@/components/console/workspace/use-records';
import { Button, buttonClass } from '@/components/ui/button';
import { FaultNotice } from '@/components/ui/notice';
import { photoLimits } from '@/lib/records/file-vocabulary';
import { PERSON_MARK } from '@/lib/records/layer-vocabulary';
import type { Detection } from '@/lib/records/schemas/detection';
import { DetectionDialog } from './detection-dialog';

const DetectionsContext = createContext<Records<Detection> | null>(null);

/** The listed detections and the chosen one. */
export const useDetections = (): Records<Detection> => useProvided(DetectionsContext);

export function DetectionsProvider({ children }: { children: ReactNode }): ReactElement {
  const { shown, mode } = useWorkspace();
  const enabled = shown === 'detections' && !mode;
  const detections = useRecords('detections', { idPrefix: 'D-', enabled });
  return <DetectionsContext value={detections}>{children}</DetectionsContext>;
}

export function DetectionsList(): ReactElement {
  const t = useTranslations();
  const records = useDetections();

  return (
    <>
      <FilteredList records={records}>
        <RecordTable
          records={records}
          label={t('mission.tabs.detections')}
          summaryHeading={t('mission.fields.ref')}
          partsOf={({ item, left }, { isChosen }) => {
            const detection = (isChosen && records.chosen.data) || item;
            return {
              // A row that has left the filter is no longer read, so its old status is not shown.
              status: (!left || isChosen) && <Status status={detection.status} />,
              summary: (
                <>
                  <span className="block truncate">
                    {detection.ref ?? (PERSON_MARK in detection.attributes && t('boxes.byPerson'))}
                  </span>
                  <span className="block truncate text-xs text-muted">
                    {detection.confidence !== null && <Percent value={detection.confidence} />}{' '}
                    {kindOf(detection, [detection], t)}
                  </span>
                </>
              ),
            };
          }}
        />
      </FilteredList>
      <ListFooter>
        <ListPager records={records} />
      </ListFooter>
    </>
  );
}

function DetectionPhotos({ id, canChange }: { id: string; canChange: boolean }): ReactElement {
  const t = useTranslations('targets.photos');
  const { data, error } = useApiQuery('GET /detections/{id}/photos', { params: { id } });
  const gallery = (
    <>
      <FaultNotice error={error} />
      <Gallery photos={data?.items ?? []} />
    </>
  );
  if (!canChange) return gallery;
  return (
    <PhotoDrop detectionId={id} className="grid grid-cols-1 gap-2 rounded-sm">
      {(button) => (
        <>
          <div className="flex items-center gap-2 rounded-sm border border-dashed border-edge p-2">
            <p className="flex-1 text-xs text-muted">{t('hint', photoLimits)}</p>
            {button}
          </div>
          {gallery}
        </>
      )}
    </PhotoDrop>
  );
}

export function DetectionInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('mission');
  const categoryName = useTranslations('console.categories');
  const format = useFormatter();
  const { canChange, draw } = useWorkspace();
  const { chosen } = useDetections();
  const detection = chosen.data;
  if (!detection) return <MissingRecord id={id} error={chosen.error} />;
  const { category, confidence, depthM, detectedAt, positionErrorM } = detection;

  // A time without a zone is shown as it was reported.
  const when =
    detectedAt && /T.*(Z|[+-]\d\d:\d\d)$/.test(detectedAt) ? (
      <Time value={detectedAt} />
    ) : (
      (detectedAt?.replace('T', ' ') ?? null)
    );
  const actions = canChange && (
    <>
      <AddressLink
        to={{ chosen: detection.targetId }}
        className={`col-span-2 ${buttonClass({ variant: 'primary' })}`}
      >
        {t('detection.openTarget')}
      </AddressLink>
      <p className="col-span-2 text-xs text-muted">{t('detection.verdictHint')}</p>
    </>
  );
  const move = (): void =>
    draw({
      shape: 'point',
      dialog: ([position], close) => (
        <DetectionDialog detection={detection} position={position} onClose={close} />
      ),
    });

  return (
    <Inspector title={id} status={<Status status={detection.status} />} actions={actions}>
      <StandingNote standing={detection.standing} />
      <Facts
        facts={[
          [t('fields.position'), <Coordinates key="position" position={detection} />],
          [
            t('detection.target'),
            <AddressLink
              key="target"
              to={{ chosen: detection.targetId }}
              className="text-accent underline"
            >
              {detection.targetId}
            </AddressLink>,
          ],
          [t('fields.ref'), detection.ref],
          [t('fields.category'), category && categoryName(category)],
          [t('fields.ordnanceModel'), detection.ordnanceModel],
          [t('fields.confidence'), confidence === null ? null : <Percent value={confidence} />],
          [t('fields.sensor'), detection.sensor],
          [t('fields.flight'), detection.flightId],
          [
            t('fields.positionErrorM'),
            positionErrorM === null
              ? null
              : format.number(positionErrorM, { maximumFractionDigits: 1 }),
          ],
          [t('fields.depthM'), depthM === null ? null : t('detection.metres', { value: depthM })],
          ...(['amplitudeNt', 'momentAm2'] as const).map((name): [string, string | null] => [
            t(`fields.${name}`),
            detection[name] === null
              ? null
              : format.number(detection[name], { maximumSignificantDigits: 6 }),
          ]),
          [t('fields.detectedAt'), when],
          [t('fields.notes'), detection.notes],
          ...attributeFacts(detection.attributes),
          [
            t('detection.added'),
            <span key="added">
              <Time value={detection.createdAt} /> · {detection.createdBy}
            </span>,
          ],
        ]}
      />
      {canChange && (
        <div className="grid grid-cols-2 gap-2">
          <DialogButton
            reopenAs={`correct ${id}`}
            dialog={(close) => <DetectionDialog detection={detection} onClose={close} />}
          >
            {t('detection.correct')}
          </DialogButton>
          <Button size="sm" onClick={move}>
            {t('detection.move')}
          </Button>
        </div>
      )}
      <DetectionPhotos id={id} canChange={canChange} />
      {detection.version > 1 && <RecordHistory only={{ detection: id }} />}
    </Inspector>
  );
}
