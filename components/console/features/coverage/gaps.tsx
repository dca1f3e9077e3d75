import { Download } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DownloadLink } from '@/components/console/kit/download-link';
import { DialogButton, FormButton } from '@/components/console/kit/forms/dialogs';
import { NoteInput, NumberInput } from '@/components/console/kit/forms/fields';
import { gapId, readGapId } from '@/components/console/kit/map/gap-id';
import { SensorName } from '@/components/console/kit/status';
import { Coordinates } from '@/components/console/kit/values';
import type { AddressChange } from '@/components/console/workspace/address';
import { useCoverage, useWorkspace } from '@/components/console/workspace/context';
import { Facts, Inspector, MissingRecord } from '@/components/console/workspace/inspector';
import { ChoiceRow, RecordLink } from '@/components/console/workspace/navigation';
import { buttonClass } from '@/components/ui/button';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/panel';
import { apiAddress, type Input as ApiInput } from '@/lib/api/client';
import { eastNorthM } from '@/lib/geo/offset';
import { boundsOf, centreOf } from '@/lib/geo/shape';
import { MAX_GAP_TOLERANCE_M2 } from '@/lib/records/flight-vocabulary';
import type { ListedGap } from '@/lib/records/schemas/coverage';
import { ExclusionDialog, ExclusionRows } from './exclusions';
import { useGap, useShownSensor } from './queries';

export function GapRows({ gaps, to }: { gaps: ListedGap[]; to?: AddressChange }): ReactElement {
  const t = useTranslations('coverage');
  return (
    <ul aria-label={t('gaps.label')} className="border-t border-line">
      {gaps.map((gap) => (
        <ChoiceRow key={gapId(gap)} id={gapId(gap)} to={to}>
          <span className="flex items-center gap-2.5">
            <SensorName sensor={gap.sensor} /> <span className="text-muted">{gap.zoneId}</span>
          </span>{' '}
          <span className="font-medium">{t('m2', { m2: gap.areaM2 })}</span>
        </ChoiceRow>
      ))}
    </ul>
  );
}

type GapQuery = NonNullable<ApiInput<'GET /missions/{id}/gaps/export'>['query']>;

/** Gaps as files for whoever plans the next flight, in each format. */
function GapFiles({ label, query }: { label: string; query: GapQuery }): ReactElement {
  const t = useTranslations('coverage.gaps');
  const { mission } = useWorkspace();
  return (
    <div role="group" aria-label={label} className="flex flex-wrap items-center gap-2">
      <p className="min-w-0 flex-1 basis-20 text-xs text-muted">{label}</p>
      {(['kml', 'geojson'] as const).map((format) => (
        <DownloadLink
          key={format}
          className={buttonClass({ size: 'sm' })}
          href={apiAddress('GET /missions/{id}/gaps/export', {
            params: { id: mission.id },
            query: { ...query, format },
          })}
        >
          <Download aria-hidden />
          {t(format)}
        </DownloadLink>
      ))}
    </div>
  );
}

/** The gaps on show: in one file, and apart for planners that read only the first polygon. */
export function GapDownloads(): ReactElement {
  const t = useTranslations('coverage.gaps');
  const sensor = useShownSensor();
  return (
    <div className="grid gap-2">
      <GapFiles label={t('forPilot')} query={{ sensor }} />
      <GapFiles label={t('separate')} query={{ sensor, separate: 'true' }} />
    </div>
  );
}

function ToleranceButton(): ReactElement {
  const t = useTranslations('coverage.tolerance');
  const why = useTranslations('flights.form');
  const { mission } = useWorkspace();
  return (
    <FormButton
      aria-label={t('title')}
      label={t('change')}
      title={t('title')}
      submitLabel={why('save')}
      onSubmit={(api, value) =>
        api('PATCH /missions/{id}', {
          params: { id: mission.id },
          body: { gapToleranceM2: Number(value('gapToleranceM2')), note: value('note') },
        })
      }
    >
      <NumberInput
        name="gapToleranceM2"
        min={0.01}
        max={MAX_GAP_TOLERANCE_M2}
        required
        label={t('label')}
        hint={t('hint', { most: MAX_GAP_TOLERANCE_M2 })}
        defaultValue={mission.gapToleranceM2}
      />
      <NoteInput label={why('why')} hint={why('whyHint')} />
    </FormButton>
  );
}

/** The gaps by size, and then the ground that was excluded. */
export function GapsList(): ReactElement {
  const t = useTranslations('coverage');
  const { mission, canChange } = useWorkspace();
  const sensor = useShownSensor();
  const { data, error } = useCoverage(sensor);
  if (!data)
    return error ? (
      <FaultNotice error={error} className="m-4" />
    ) : (
      <Empty title={t('left.loading')} />
    );

  const { gaps, gapCount, exclusions } = data;
  return (
    <>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        {gapCount > 0 ? (
          <>
            <div className="px-4 py-3">
              <GapDownloads />
            </div>
            <GapRows gaps={gaps} />
          </>
        ) : (
          <Empty
            title={t(
              data.zones.length === 0 ? 'left.nothing' : sensor ? 'gaps.noneOfSensor' : 'gaps.none',
            )}
          />
        )}
        {gapCount > gaps.length && (
          <p className="px-4 py-3 text-xs text-muted">
            {t('gaps.more', { shown: gaps.length, count: gapCount })}
          </p>
        )}
        {exclusions.length > 0 && (
          <>
            <h2 className="px-4 pt-5 pb-2 text-[0.8125rem] font-semibold">{t('exclusion.list')}</h2>
            <ExclusionRows exclusions={exclusions} />
          </>
        )}
      </div>
      <div className="flex shrink-0 items-center gap-3 border-t border-line px-4 py-2">
        <p className="flex-1 text-xs text-muted">
          {t('tolerance.text', { m2: mission.gapToleranceM2 })}
        </p>
        {canChange && <ToleranceButton />}
      </div>
    </>
  );
}

export function GapInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('coverage');
  const { zones, canChange } = useWorkspace();
  const read = readGapId(id);
  const name = zones.some((zone) => zone.id === read?.zoneId) ? read : null;
  const { data: gap, error } = useGap(name);
  if (!name || !gap)
    return (
      <MissingRecord id={t('gap.title')} error={!name || gap === null ? t('gap.gone') : error} />
    );

  const { south, west, north, east } = boundsOf(gap.geometry);
  const { eastM, northM } = eastNorthM({ lat: south, lon: west }, { lat: north, lon: east });
  return (
    <Inspector
      title={`${t('gap.title')} · ${t('m2', { m2: gap.areaM2 })}`}
      actions={
        canChange && (
          <DialogButton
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
          [t('gap.zone'), <RecordLink key="zone" id={name.zoneId} />],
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
