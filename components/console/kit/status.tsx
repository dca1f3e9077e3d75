import {
  Activity,
  CircleCheck,
  CircleHelp,
  CircleMinus,
  Clock,
  EyeOff,
  FlaskConical,
  LoaderCircle,
  PackageCheck,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { Target } from '@/lib/records/schemas/target';
import type { DetectionStatus, MissionStatus, ZoneStatus } from '@/lib/records/vocabulary';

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
