import type { ReactElement } from 'react';
import type { Position } from '@/lib/geo/position';
import { cornersOf } from '@/lib/geo/shape';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { CoverageMap } from '@/lib/records/schemas/coverage';
import { openStatuses, zoneStatuses } from '@/lib/records/vocabulary';
import type { ReportContents } from '@/lib/report/contents';
import { fittedFrame, FULL_WIDTH, HALF_WIDTH, positionsOf } from '@/lib/report/map/frame';
import {
  Cells,
  Marks,
  Swaths,
  UncoveredGround,
  Zones,
  type Marked,
} from '@/lib/report/map/features';
import { MapKey } from '@/lib/report/map/marks';
import { MapSheet } from '@/lib/report/map/sheet';
import type { MapContents } from '@/lib/report/snapshot';
import { Section, type SectionProps } from './parts';

/** What the mission's map must hold. */
function extentOf({ zones, map, removed, mission }: ReportContents): Position[] {
  const positions = [...positionsOf(zones, map.open), ...removed];
  return positions.length > 0 ? positions : [mission];
}

interface HazardMapProps extends SectionProps {
  title: string;
  contents: MapContents;
  extent: Position[];
  withSwaths?: boolean;
}

function HazardMap(props: HazardMapProps): ReactElement {
  const { report, words, title, contents, extent, withSwaths = false } = props;
  const { t } = words;
  const { ground, open } = contents;
  const frame = fittedFrame(extent, FULL_WIDTH, 390);
  const marks: Marked[] = [
    ...report.removed.map((point) => ({ ...point, kind: 'REMOVED' as const })),
    ...openStatuses.flatMap((kind) =>
      open.points.filter(({ status }) => status === kind).map((point) => ({ ...point, kind })),
    ),
  ];
  const counts = {
    covered: withSwaths ? ground.tracks.length : 0,
    gap: ground.gaps.length + ground.gapGroups.length,
    notSurveyed: ground.exclusions.length,
  };
  const label = t('report.map.label', { title, hazards: open.total });
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <MapSheet frame={frame} t={t} label={label}>
        {withSwaths && <Swaths ground={ground} frame={frame} />}
        <UncoveredGround ground={ground} frame={frame} />
        <Zones zones={report.zones} frame={frame} withNames />
        <Marks marks={marks} frame={frame} />
        <Cells cells={open.cells} frame={frame} />
      </MapSheet>
      <MapKey
        marks={(['CONFIRMED', 'UNREVIEWED', 'REMOVED'] as const).map((kind) => [
          kind,
          t(`report.map.marks.${kind}`),
        ])}
        areas={[
          ...zoneStatuses
            .filter((status) => report.zones.some((zone) => zone.status === status))
            .map((status) => [status, t(`report.map.zones.${status}`)] as const),
          ...(['covered', 'gap', 'notSurveyed'] as const)
            .filter((look) => counts[look] > 0)
            .map((look) => [look, t(`report.map.areas.${look}`)] as const),
        ]}
        remark={open.cells.length > 0 ? t('report.map.grouped') : undefined}
      />
    </figure>
  );
}

/** One small map for each sensor, since each leaves its own gaps. */
function SensorMaps({ report, words: { t } }: SectionProps): ReactElement | null {
  const { ground } = report.map;
  const shown = sensors.filter((sensor) =>
    [...ground.tracks, ...ground.gaps].some((each) => each.sensor === sensor),
  );
  if (shown.length === 0) return null;
  const corners = report.zones.flatMap(({ geometry }) => cornersOf(geometry));
  const extent = corners.length > 0 ? corners : extentOf(report);
  const frame =
    shown.length > 1 ? fittedFrame(extent, HALF_WIDTH, 215) : fittedFrame(extent, FULL_WIDTH, 390);
  return (
    <div className={shown.length > 1 ? 'pairs' : undefined}>
      {shown.map((sensor) => {
        const title = t('report.map.coverage', { sensor: t(`console.sensors.${sensor}`) });
        const own: CoverageMap = {
          ...ground,
          tracks: ground.tracks.filter((track) => track.sensor === sensor),
          gaps: ground.gaps.filter((gap) => gap.sensor === sensor),
          // A group does not say whose gaps it holds. The first map shows them.
          gapGroups: shown.length > 1 ? [] : ground.gapGroups,
        };
        return (
          <figure key={sensor}>
            <figcaption>{title}</figcaption>
            <MapSheet frame={frame} t={t} label={title}>
              <Swaths ground={own} frame={frame} />
              <UncoveredGround ground={own} frame={frame} />
              <Zones zones={report.zones} frame={frame} />
            </MapSheet>
          </figure>
        );
      })}
      <MapKey
        areas={(['covered', 'gap', 'notSurveyed'] as const).map((look) => [
          look,
          t(`report.map.areas.${look}`),
        ])}
        remark={t(ground.gapGroups.length > 0 ? 'report.map.smallGaps' : 'report.map.swaths')}
      />
    </div>
  );
}

export function Maps(props: SectionProps): ReactElement {
  const { report, words } = props;
  const { t } = words;
  const { removed, hazardCounts, zones, map } = report;
  if (zones.length + removed.length + map.open.total + map.ground.tracks.length === 0)
    return (
      <Section title={t('report.map.title')}>
        <p>{t('report.map.nothing')}</p>
      </Section>
    );
  const cut = { count: removed.length, total: hazardCounts.removed };
  return (
    <Section
      title={t('report.map.title')}
      note={`${t('report.map.datum')} ${cut.count < cut.total ? t('report.map.cutShort', cut) : ''}`}
    >
      <HazardMap
        {...props}
        title={t('report.map.hazards')}
        contents={report.map}
        extent={extentOf(report)}
      />
      <SensorMaps {...props} />
      {report.closeUps.map(({ zoneId, ...contents }) => (
        <HazardMap
          key={zoneId}
          {...props}
          title={t('report.map.closeUp', { id: zoneId })}
          contents={contents}
          extent={report.zones.flatMap((zone) =>
            zone.id === zoneId ? cornersOf(zone.geometry) : [],
          )}
          withSwaths
        />
      ))}
    </Section>
  );
}
