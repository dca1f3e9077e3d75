import {
  Activity,
  Archive,
  Camera,
  CircleCheck,
  CircleHelp,
  CircleMinus,
  Clock,
  EyeOff,
  FlaskConical,
  LoaderCircle,
  Magnet,
  PackageCheck,
  Radio,
  Thermometer,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import type { Target } from '@/lib/records/schemas/target';
import type { DetectionStatus, MissionStatus, ZoneStatus } from '@/lib/records/vocabulary';
import { sensorColours } from './map/palette';

type AnyStatus = MissionStatus | ZoneStatus | DetectionStatus;

const looks: Record<AnyStatus, [LucideIcon, Tone]> = {
  PENDING: [Clock, 'neutral'],
  ACTIVE: [Activity, 'accent'],
  COMPLETE: [CircleCheck, 'ok'],
  SCANNING: [LoaderCircle, 'accent'],
  THREAT: [TriangleAlert, 'hazard'],
  CLEAR: [CircleCheck, 'ok'],
  UNREVIEWED: [CircleHelp, 'caution'],
  CONFIRMED: [TriangleAlert, 'hazard'],
  DISMISSED: [CircleMinus, 'neutral'],
  REMOVED: [PackageCheck, 'accent'],
};

/** The status of a mission, zone or detection. */
export function Status({ status }: { status: AnyStatus }): ReactElement {
  const t = useTranslations('console.status');
  const [Icon, tone] = looks[status];
  const spin = status === 'SCANNING' ? 'motion-safe:animate-[spin_3s_linear_infinite]' : undefined;
  return (
    <Badge tone={tone} icon={<Icon aria-hidden className={spin} />}>
      {t(status)}
    </Badge>
  );
}

export function ArchivedBadge(): ReactElement {
  const t = useTranslations('office.archive');
  return <Badge icon={<Archive aria-hidden />}>{t('badge')}</Badge>;
}

/** Marks invented records: the signed-out sample, or the example survey. */
export function InventedBadge({ kind }: { kind: 'sample' | 'example' }): ReactElement {
  const t = useTranslations('console.invented');
  return (
    <Badge tone="accent" icon={<FlaskConical aria-hidden />}>
      {t(kind)}
    </Badge>
  );
}

/** Marks a target or a detection that is a seed, or that a team found and the survey did not. */
export function StandingNote({ standing }: Pick<Target, 'standing'>): ReactElement | null {
  const t = useTranslations();
  if (!standing) return null;
  const Icon = standing === 'seed' ? FlaskConical : EyeOff;
  return (
    <p className="grid justify-items-start gap-1 text-xs text-muted">
      <Badge tone="accent" icon={<Icon aria-hidden />}>
        {t(`digs.standings.${standing}`)}
      </Badge>{' '}
      {t(`digStage.standings.${standing}`)}
    </p>
  );
}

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
