import { useTranslations } from 'next-intl';
import { createContext, type ReactElement, type ReactNode } from 'react';
import { Status } from '@/components/console/kit/status';
import { Percent } from '@/components/console/kit/values';
import { useProvided, useWorkspace } from '@/components/console/workspace/context';
import {
  FilteredList,
  kindOf,
  ListFooter,
  ListPager,
  RecordTable,
} from '@/components/console/workspace/record-list';
import { useRecords, type Records } from '@/components/console/workspace/use-records';
import type { Detection } from '@/lib/records/schemas/detection';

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
                  <span className="block truncate">{detection.ref}</span>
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
