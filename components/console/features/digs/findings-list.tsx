import { clsx } from 'clsx';
import { ChevronRight, CircleHelp, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { Time } from '@/components/console/kit/values';
import type { AddressChange } from '@/components/console/workspace/address';
import { useWorkspace } from '@/components/console/workspace/context';
import { AddressLink, ChoiceRow } from '@/components/console/workspace/navigation';
import { Button, buttonClass } from '@/components/ui/button';
import { Empty } from '@/components/ui/panel';
import type { Finding } from '@/lib/records/schemas/finding';
import { OutcomeBadge } from './badges';
import { useDigFigures } from './queries';

const alerts = [
  ['live', TriangleAlert, 'text-hazard'],
  ['queued', CircleHelp, 'text-caution'],
] as const;

function findingsAddress(findings?: 'live' | 'queued'): AddressChange {
  return { stage: 'dig', tab: 'findings', findings };
}

/** Ordnance that is still in the ground, and findings that wait. Each leads to those findings. */
export function DigAlerts(): ReactElement {
  const t = useTranslations('digStage.alerts');
  const { data } = useDigFigures();
  return (
    <>
      {alerts.map(
        ([name, Icon, tone]) =>
          data &&
          data[name] > 0 && (
            <AddressLink
              key={name}
              to={findingsAddress(name)}
              className={clsx(
                'flex min-h-11 shrink-0 items-center gap-3 border-t border-line bg-current/10 px-4 py-2 text-sm font-medium -outline-offset-2',
                tone,
              )}
            >
              <Icon aria-hidden className="size-4 shrink-0" />
              <span className="flex-1">{t(name, { count: data[name] })}</span>
              <ChevronRight aria-hidden className="size-4 shrink-0" />
            </AddressLink>
          ),
      )}
    </>
  );
}

const views = { all: {}, queued: { state: 'queued' }, live: { stands: 'true' } } as const;
type View = keyof typeof views;
const viewNames = Object.keys(views) as View[];

function Row({ finding }: { finding: Finding }): ReactElement {
  const t = useTranslations();
  const { targetId, itemTargetId, model, state, stands, holds, by, at } = finding;
  // Live ordnance is shown where it lies, and a finding that waits at the target that it would close.
  const id = (state !== 'queued' && itemTargetId) || targetId;
  return (
    <ChoiceRow id={id}>
      <span className="truncate">
        <span className="font-medium text-accent">{id}</span> {model}
      </span>
      <OutcomeBadge finding={finding} />
      {state === 'queued' && (
        <span className="col-span-full text-xs text-caution">
          {holds.map((hold) => t(`digs.holds.${hold}`)).join(' ')}
        </span>
      )}
      <span className="col-span-full truncate text-xs text-muted">
        {t(stands ? 'digStage.finding.stands' : `digs.states.${state}`)} · <Time value={at} /> ·{' '}
        {by}
      </span>
    </ChoiceRow>
  );
}

function Rows({ view }: { view: View }): ReactElement {
  const t = useTranslations();
  const { id } = useWorkspace().mission;
  const [cursor, setCursor] = useState<string>();
  const { data, error } = useApiQuery('GET /missions/{id}/findings', {
    params: { id },
    query: { ...views[view], cursor },
  });
  const items = data?.items ?? [];
  return (
    <>
      {items.length > 0 ? (
        <ul
          aria-label={t('mission.tabs.findings')}
          className="min-h-0 flex-1 overflow-y-auto border-t border-line"
        >
          {items.map((finding) => (
            <Row key={finding.id} finding={finding} />
          ))}
        </ul>
      ) : (
        <Empty title={error ?? t(data ? `digStage.queue.none.${view}` : 'mission.table.loading')} />
      )}
      <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-2 border-t border-line px-4 text-[0.8125rem]">
        <p className="mr-auto text-muted">
          {data && t('mission.table.showing', { count: items.length, total: data.total })}
        </p>
        {(cursor || data?.next) && (
          <>
            <Button size="sm" aria-disabled={!cursor} onClick={() => setCursor(undefined)}>
              {t('mission.table.first')}
            </Button>
            <Button
              size="sm"
              aria-disabled={!data?.next}
              onClick={() => setCursor(data?.next ?? undefined)}
            >
              {t('mission.table.next')}
            </Button>
          </>
        )}
      </div>
    </>
  );
}

/** The mission's findings: all, those that wait for an operator, or ordnance that is still there. */
export function FindingsList(): ReactElement {
  const t = useTranslations('digStage.queue');
  const { address } = useWorkspace();
  const { data } = useDigFigures();
  const view = viewNames.find((name) => name === address.get('findings')) ?? 'all';
  return (
    <>
      <nav aria-label={t('label')} className="flex shrink-0 flex-wrap gap-1 px-4 py-2.5">
        {viewNames.map((name) => (
          <AddressLink
            key={name}
            to={findingsAddress(name === 'all' ? undefined : name)}
            aria-current={name === view || undefined}
            className={`${buttonClass({ size: 'sm' })} aria-[current]:border-accent aria-[current]:bg-raised`}
          >
            {t(`views.${name}`)}
            {data && name !== 'all' && ` (${data[name]})`}
          </AddressLink>
        ))}
      </nav>
      <Rows key={view} view={view} />
    </>
  );
}
