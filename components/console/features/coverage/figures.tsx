import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { NoteInput } from '@/components/console/kit/forms/fields';
import { sensorColours } from '@/components/console/kit/map/palette';
import { SensorName } from '@/components/console/kit/status';
import { Percent } from '@/components/console/kit/values';
import { useCoverage, useWorkspace } from '@/components/console/workspace/context';
import { OverviewPane, Section } from '@/components/console/workspace/inspector';
import { AddressLink } from '@/components/console/workspace/navigation';
import { Button } from '@/components/ui/button';
import { Choice, Choices } from '@/components/ui/field';
import { FaultNotice } from '@/components/ui/notice';
import { Empty } from '@/components/ui/panel';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { ZoneFigures } from '@/lib/records/schemas/coverage';
import type { Zone } from '@/lib/records/schemas/zone';
import { ExclusionDialog, ExclusionRows } from './exclusions';
import { GapDownloads, GapRows } from './gaps';
import { useShownSensor } from './queries';

/** What one sensor covered, as a bar, with what it left. */
function SensorShare({
  sensor,
  share,
  gapCount,
  gapM2,
  unlistedM2,
}: ZoneFigures['sensors'][number]): ReactElement {
  const t = useTranslations('coverage.share');
  return (
    <span className="grid grid-cols-[1fr_auto] items-center gap-x-3 gap-y-1.5 text-[0.8125rem]">
      <span className="font-medium">
        <SensorName sensor={sensor} />
      </span>{' '}
      <span className="font-medium tabular-nums">
        <Percent value={share} decimals={1} />
      </span>
      <svg aria-hidden className="col-span-full h-1.5 w-full rounded-full bg-line">
        <rect width={`${share * 100}%`} height="100%" fill={sensorColours[sensor]} />
      </svg>{' '}
      <span className="col-span-full text-xs text-muted">
        {t('gaps', { count: gapCount, m2: gapM2 })}
        {unlistedM2 >= 0.05 && ` · ${t('unlisted', { m2: unlistedM2 })}`}
      </span>
    </span>
  );
}

const GAPS_SHOWN = 5;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Each sensor's figures, over the zones that require it. */
function bySensor(measured: ZoneFigures[], zones: Zone[]): ZoneFigures['sensors'] {
  const areas = new Map(zones.map(({ id, areaM2 }) => [id, areaM2]));
  const all = measured.flatMap((zone) =>
    zone.sensors.map((one) => ({ ...one, areaM2: areas.get(zone.zoneId) ?? 0 })),
  );
  return sensors.flatMap((sensor) => {
    const own = all.filter((one) => one.sensor === sensor && one.areaM2 > 0);
    if (own.length === 0) return [];
    return {
      sensor,
      share: sum(own.map((one) => one.share * one.areaM2)) / sum(own.map((one) => one.areaM2)),
      gapCount: sum(own.map((one) => one.gapCount)),
      gapM2: sum(own.map((one) => one.gapM2)),
      unlistedM2: sum(own.map((one) => one.unlistedM2)),
    };
  });
}

/** The Fly stage's answer: what each sensor has covered, and what must be flown again. */
export function FlyOverview(): ReactElement {
  const t = useTranslations('coverage.left');
  const { zones, summary, address } = useWorkspace();
  const shown = useShownSensor();
  const { data, error } = useCoverage(shown);
  const figures = bySensor(data?.zones ?? [], zones);
  const gapCount = sum(figures.map((one) => one.gapCount));
  const unmeasured = zones.filter(({ basis }) => basis === 'declared').length;
  const awaited = new Set(data?.zones.flatMap((zone) => zone.awaitingResults)).size;

  return (
    <OverviewPane title={t('title')} className="flex flex-col">
      <FaultNotice error={error} className="m-4" />
      {!data && !error && <Empty title={t('loading')} />}
      {data && figures.length === 0 && (
        <Empty title={t('nothing')} text={t(zones.length === 0 ? 'noZones' : 'noTracks')} />
      )}
      {data && figures.length > 0 && (
        <>
          <div role="status" className="grid gap-1 border-b border-line px-4 py-3">
            <p className="text-lg font-medium">
              {t(gapCount === 0 && unmeasured > 0 ? 'noneMeasured' : 'gaps', { count: gapCount })}
            </p>
            <ul className="text-xs leading-relaxed text-muted empty:hidden">
              {unmeasured > 0 && <li>{t('unmeasured', { count: unmeasured })}</li>}
              {awaited > 0 && <li>{t('awaited', { count: awaited })}</li>}
              {summary.excludedM2 > 0 && <li>{t('excluded', { m2: summary.excludedM2 })}</li>}
            </ul>
          </div>
          <div role="group" aria-label={t('showOnly')} className="grid">
            {figures.map((one) => (
              <button
                key={one.sensor}
                type="button"
                aria-pressed={one.sensor === shown}
                title={t('showOnly')}
                onClick={() =>
                  address.go({ flown: one.sensor === shown ? '' : one.sensor }, { replace: true })
                }
                className="cursor-pointer border-b border-line px-4 py-2.5 text-left -outline-offset-2 hover:bg-raised aria-pressed:bg-raised aria-pressed:shadow-[inset_2px_0_var(--color-accent)]"
              >
                <SensorShare {...one} />
              </button>
            ))}
          </div>
          {data.gapCount > 0 && (
            <>
              <div className="px-4 py-3">
                <GapDownloads />
              </div>
              <GapRows gaps={data.gaps.slice(0, GAPS_SHOWN)} to={{ stage: 'fly', tab: 'gaps' }} />
            </>
          )}
          {data.gapCount > GAPS_SHOWN && (
            <AddressLink to={{ tab: 'gaps' }} className="px-4 py-3 text-[0.8125rem] text-link">
              {t('all', { count: data.gapCount })}
            </AddressLink>
          )}
        </>
      )}
    </OverviewPane>
  );
}

function SensorsDialog({
  zone: current,
  onClose,
}: {
  zone: Zone;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('coverage.zone');
  const why = useTranslations('flights.form');
  const [zone] = useState(current);
  const [ticked, setTicked] = useState(zone.sensors);
  const drops = zone.sensors.some((sensor) => !ticked.includes(sensor));
  return (
    <FormDialog
      title={`${t('sensors')} · ${zone.id}`}
      submitLabel={why('save')}
      onClose={onClose}
      onSubmit={(api, value) =>
        api('PUT /zones/{id}/sensors', {
          params: { id: zone.id },
          body: { sensors: ticked, note: value('note'), version: zone.version },
        })
      }
    >
      <Choices legend={t('sensorsText')}>
        {sensors.map((sensor) => (
          <Choice
            key={sensor}
            checked={ticked.includes(sensor)}
            onChange={({ target }) =>
              setTicked(
                target.checked ? [...ticked, sensor] : ticked.filter((one) => one !== sensor),
              )
            }
          >
            <SensorName sensor={sensor} />
          </Choice>
        ))}
      </Choices>
      <p className="min-h-10 text-muted">{t(ticked.length === 0 ? 'noSensors' : 'namedSensors')}</p>
      <NoteInput label={why('why')} hint={t('whyHint')} required={drops} />
    </FormDialog>
  );
}

/** A zone's coverage by sensor and its exclusions, for the zone's inspector. */
export function ZoneCoverage({ zone }: { zone: Zone }): ReactElement {
  const t = useTranslations('coverage.zone');
  const { canChange, draw } = useWorkspace();
  const { data, error } = useCoverage();
  const figures = data?.zones.find(({ zoneId }) => zoneId === zone.id);
  const exclusions = data?.exclusions.filter(({ zoneId }) => zoneId === zone.id) ?? [];
  const exclude = (): void =>
    draw({
      shape: 'area',
      dialog: (corners, close) => (
        <ExclusionDialog zoneId={zone.id} corners={corners} onClose={close} />
      ),
    });
  return (
    <Section title={t('title')}>
      <FaultNotice error={error} />
      {zone.basis === 'declared' && (
        <p className="text-muted">{t(zone.scannedShare > 0 ? 'declared' : 'notYet')}</p>
      )}
      {figures?.sensors.map((one) => (
        <SensorShare key={one.sensor} {...one} />
      ))}
      {exclusions.length > 0 && (
        <div className="-mx-4">
          <ExclusionRows exclusions={exclusions} />
        </div>
      )}
      {canChange && (
        <div className="mt-1 grid grid-cols-2 gap-2">
          <DialogButton dialog={(close) => <SensorsDialog zone={zone} onClose={close} />}>
            {t('sensors')}
          </DialogButton>
          <Button size="sm" onClick={exclude}>
            {t('exclude')}
          </Button>
        </div>
      )}
    </Section>
  );
}
