import {
  Ban,
  CircleCheck,
  CircleMinus,
  CircleSlash,
  FlaskConical,
  OctagonX,
  PackageCheck,
  SearchX,
  Shovel,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import type { Outcome } from '@/lib/records/dig-vocabulary';
import { isBelieved } from '@/lib/records/finding-facts';
import type { DigListSummary, ListedFinding } from '@/lib/records/schemas/dig-list';

const outcomeIcons: Record<Outcome, LucideIcon> = {
  removed: PackageCheck,
  ordnance: TriangleAlert,
  scrap: CircleMinus,
  seed: FlaskConical,
  nothing: SearchX,
  inaccessible: CircleSlash,
};

/** A finding's outcome. It is red only for as long as the ordnance is still there. */
export function OutcomeBadge({
  finding: { outcome, stands, state },
}: {
  finding: Pick<ListedFinding, 'outcome' | 'stands' | 'state'>;
}): ReactElement {
  const t = useTranslations('digs.outcomes');
  const Icon = outcomeIcons[outcome];
  const tone = stands ? 'hazard' : state === 'queued' ? 'caution' : 'neutral';
  return (
    <Badge tone={tone} icon={<Icon aria-hidden />}>
      {isBelieved({ state }) ? t(outcome) : <s>{t(outcome)}</s>}
    </Badge>
  );
}

const listLooks: Record<DigListSummary['status'] | 'stopped', [LucideIcon, Tone]> = {
  open: [Shovel, 'accent'],
  stopped: [OctagonX, 'hazard'],
  done: [CircleCheck, 'neutral'],
  withdrawn: [Ban, 'neutral'],
};

export function ListStatus(list: Pick<DigListSummary, 'status' | 'stopped'>): ReactElement {
  const status = list.stopped ? 'stopped' : list.status;
  const t = useTranslations('digs.listStatuses');
  const [Icon, tone] = listLooks[status];
  return (
    <Badge tone={tone} icon={<Icon aria-hidden />}>
      {t(status)}
    </Badge>
  );
}
