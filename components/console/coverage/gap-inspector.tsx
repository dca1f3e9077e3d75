import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/dialog-button';
import { SensorName } from '@/components/console/flights/sensor-name';
import { AddressLink } from '@/components/console/mission/frame/address-link';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { Absent, Facts, Inspector } from '@/components/console/mission/frame/inspector';
import { Coordinates } from '@/components/console/values';
import { Notice } from '@/components/ui/notice';
import { eastNorthM } from '@/lib/geo/offset';
import { boundsOf, centreOf } from '@/lib/geo/shape';
import { ExclusionDialog } from './exclusion-dialog';
import { GapFiles } from './gap-rows';
import { readGapId, useGap } from './use-coverage';

export function GapInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('coverage');
  const { zones, canChange } = useWorkspace();
  const read = readGapId(id);
  const name = zones.some((zone) => zone.id === read?.zoneId) ? read : null;
  const { data: gap, error } = useGap(name);
  if (!name || !gap)
    return <Absent id={t('gap.title')} error={!name || gap === null ? t('gap.gone') : error} />;

  const { south, west, north, east } = boundsOf(gap.geometry);
  const { eastM, northM } = eastNorthM({ lat: south, lon: west }, { lat: north, lon: east });
  return (
    <Inspector
      title={`${t('gap.title')} · ${t('m2', { m2: gap.areaM2 })}`}
      actions={
        canChange && (
          <DialogButton
            size="sm"
            className="col-span-full"
            dialog={(close) => <ExclusionDialog zoneId={name.zoneId} gap={gap} onClose={close} />}
          >
            {t('gap.exclude')}
          </DialogButton>
        )
      }
    >
      <Notice>{t('gap.meaning', { zone: name.zoneId })}</Notice>
      <Facts
        facts={[
          [t('gap.sensor'), <SensorName key="sensor" sensor={name.sensor} />],
          [
            t('gap.zone'),
            <AddressLink key="zone" to={{ chosen: name.zoneId }} className="text-link">
              {name.zoneId}
            </AddressLink>,
          ],
          [t('gap.extent'), t('gap.size', { east: Math.ceil(eastM), north: Math.ceil(northM) })],
          [t('gap.middle'), <Coordinates key="middle" position={centreOf(gap.geometry)} />],
        ]}
      />
      <GapFiles
        label={t('gaps.alone')}
        query={{ zone: name.zoneId, sensor: name.sensor, rank: name.rank }}
      />
    </Inspector>
  );
}
