import { Camera, Magnet, Radio, Thermometer } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { sensorColours } from './map/palette';

const icons = { camera: Camera, thermal: Thermometer, magnetometer: Magnet, other: Radio };

/** A sensor's name, after its icon in the colour that the map gives it. */
export function SensorName({ sensor }: { sensor: Sensor }): ReactElement {
  const t = useTranslations('console.sensors');
  const Icon = icons[sensor];
  return (
    <span className="inline-flex items-center gap-1.5">
      <Icon aria-hidden color={sensorColours[sensor]} className="size-3.5 shrink-0" />
      <span className="first-letter:uppercase">{t(sensor)}</span>
    </span>
  );
}

export function SensorIcon({ sensor }: { sensor: Sensor }): ReactElement {
  const name = useTranslations('console.sensors')(sensor);
  const Icon = icons[sensor];
  return (
    <Icon role="img" aria-label={name}>
      <title>{name}</title>
    </Icon>
  );
}
