import { clsx } from 'clsx';
import {
  Blend,
  ChevronRight,
  CircleAlert,
  CircleHelp,
  Mail,
  OctagonX,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { ConsoleLink } from '@/components/console/kit/links';
import { ArchivedBadge, InventedBadge } from '@/components/console/kit/status';
import { Time } from '@/components/console/kit/values';
import { tones, type Tone } from '@/components/ui/badge';
import { Panel } from '@/components/ui/panel';
import { localePath } from '@/lib/i18n/routing';
import type { Today, TodayKind, Waiting } from '@/lib/survey/views/today';

/** Each kind's icon and tone, and how many of its places show before the rest are folded away. */
const looks: Record<TodayKind, [LucideIcon, Tone, number]> = {
  live: [TriangleAlert, 'hazard', Infinity],
  stopped: [OctagonX, 'hazard', Infinity],
  findings: [CircleHelp, 'caution', 3],
  jobs: [CircleAlert, 'fault', 3],
  approvals: [Blend, 'accent', 3],
  enquiries: [Mail, 'accent', 3],
};

const totalOf = (places: Waiting[]): number => places.reduce((sum, { count }) => sum + count, 0);

function Places({ kind, places }: Today[number]): ReactElement {
  const t = useTranslations('office.today');
  const home = localePath(useLocale(), '/dashboard');
  return (
    <ul>
      {places.map(({ count, at, path, mission }) => (
        <li key={path}>
          <ConsoleLink
            href={home + path}
            className="flex min-h-11 items-center gap-3 px-4 py-1.5 -outline-offset-2 hover:bg-raised/60"
          >
            <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-0.5">
              <span className="min-w-0 wrap-anywhere">
                {mission && <span className="mr-1 font-semibold tabular-nums">{mission.id}</span>}{' '}
                {mission?.location ?? t('inbox')}
              </span>{' '}
              {mission?.archived && <ArchivedBadge />}
              {mission?.example && <InventedBadge kind="example" />}{' '}
              <span className="text-[0.8125rem] text-muted max-md:w-full md:ml-auto">
                {t(`kinds.${kind}.count`, { count })}
                {at && (
                  <>
                    {' · '}
                    {count > 1 && t('newest')} <Time value={at} />
                  </>
                )}
              </span>
            </span>
            <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
          </ConsoleLink>
        </li>
      ))}
    </ul>
  );
}

function Kind({ kind, places }: Today[number]): ReactElement {
  const t = useTranslations('office.today');
  const [Icon, tone, shown] = looks[kind];
  const folded = places.slice(shown);
  return (
    <div className="grid grid-cols-1 text-sm lg:grid-cols-[19rem_minmax(0,1fr)]">
      <h3
        className={clsx(
          'flex min-h-11 items-center gap-2.5 self-start px-4 font-semibold',
          tones[tone],
        )}
      >
        <Icon aria-hidden className="size-4 shrink-0" />
        {t(`kinds.${kind}.title`, { count: totalOf(places) })}
      </h3>
      <div>
        <Places kind={kind} places={places.slice(0, shown)} />
        {folded.length > 0 && (
          <details>
            <summary className="cursor-pointer px-4 py-3 text-accent -outline-offset-2">
              {t('more', { count: totalOf(folded), missions: folded.length })}
            </summary>
            <Places kind={kind} places={folded} />
          </details>
        )}
      </div>
    </div>
  );
}

/** What needs someone today. Each line leads to where it is dealt with. */
export function TodayPanel({ today }: { today: Today }): ReactElement {
  const t = useTranslations('office.today');
  return (
    <Panel
      title={t('title')}
      aside={today.length === 0 && <p className="text-[0.8125rem] text-muted">{t('none')}</p>}
      className={today.length === 0 ? '*:border-b-0' : undefined}
    >
      <div className="divide-y divide-line">
        {today.map((each) => (
          <Kind key={each.kind} {...each} />
        ))}
      </div>
    </Panel>
  );
}
