import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { SensorName } from '@/components/console/kit/status';
import { useCoverage, useWorkspace } from '@/components/console/workspace/context';
import { Section } from '@/components/console/workspace/inspector';
import { Button } from '@/components/ui/button';
import { Choice, Choices, Input } from '@/components/ui/field';
import { FaultNotice } from '@/components/ui/notice';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { Zone } from '@/lib/records/schemas/zone';
import { textLimits } from '@/lib/records/vocabulary';
import { ExclusionDialog, ExclusionRows } from './exclusions';
import { SensorShare } from './fly-overview';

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
      <Input
        name="note"
        label={why('why')}
        hint={t('whyHint')}
        required={drops}
        maxLength={textLimits.notes}
      />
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
