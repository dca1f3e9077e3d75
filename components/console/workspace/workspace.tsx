'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useRef, useState, type ReactElement, type Ref } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { Notice } from '@/components/ui/notice';
import type { MissionView } from '@/lib/survey/views/mission';
import { useAddress } from './address';
import { useTicks, useWorkspace, WorkspaceContext, type Sketch, type Workspace } from './context';
import { FeaturesContext, Slot, useFeatures, type Features, type Mode } from './feature';
import { listQueryKey, listQueryOf } from './filters';
import { MapPanel } from './map-panel';
import { AddressLink, StageBar } from './navigation';

/** The stage's lists, one at a time. */
function ListPane(): ReactElement {
  const t = useTranslations('mission.tabs');
  const { stage, offered, shown } = useWorkspace();
  const List = useFeatures().lists[shown]?.List;
  return (
    <div className="flex min-h-0 min-w-0 flex-col bg-surface max-md:h-[80dvh] max-md:min-h-96 md:max-lg:row-span-2">
      <nav
        aria-label={t('label')}
        className="flex shrink-0 gap-4 overflow-x-auto border-b border-line px-4"
      >
        {offered.map((name) => (
          <AddressLink
            key={name}
            to={{ stage, tab: name, cursor: undefined }}
            aria-current={name === shown ? 'page' : undefined}
            className="flex h-11 items-center border-b-2 border-transparent text-sm font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
          >
            {t(name)}
          </AddressLink>
        ))}
      </nav>
      {List && <List />}
      <Slot name="belowList" />
    </div>
  );
}

/** The chosen record, or the stage's overview while there is none. On a phone the record is a sheet. */
function InspectorPane({ ref }: { ref: Ref<HTMLDivElement> }): ReactElement {
  const { chosen = '' } = useWorkspace();
  const { inspectors } = useFeatures();
  const Chosen = inspectors[/^([A-Z]+)-\d+(-[\w-]+)?$/.exec(chosen)?.[1] ?? ''];
  return (
    <div
      ref={ref}
      className={clsx(
        'grid min-h-0 min-w-0 grid-cols-1 grid-rows-1 bg-surface',
        Chosen &&
          'max-md:sticky max-md:bottom-0 max-md:z-20 max-md:h-[48dvh] max-md:border-t max-md:border-edge max-md:shadow-[0_-12px_32px_#000]',
      )}
    >
      {Chosen ? <Chosen key={chosen} id={chosen} /> : <Slot name="overview" />}
    </div>
  );
}

/** The list, the map and the chosen record. A mode's pane takes the room of the first and the last. */
function Panes({ mode, inspector }: { mode?: Mode; inspector: Ref<HTMLDivElement> }): ReactElement {
  return (
    <div
      className={clsx(
        'grid min-h-0 flex-1 grid-cols-1 gap-px bg-line lg:grid-rows-1',
        mode?.hasLargeMap
          ? 'md:grid-rows-2 lg:grid-cols-[minmax(0,1fr)_42rem] 2xl:grid-cols-[minmax(0,1fr)_48rem]'
          : mode
            ? 'max-md:*:first:order-1 md:grid-rows-[minmax(0,3fr)_minmax(0,7fr)] lg:grid-cols-[minmax(0,1fr)_minmax(0,3fr)]'
            : 'md:grid-cols-[21rem_minmax(0,1fr)] md:grid-rows-[minmax(0,11fr)_minmax(0,10fr)] lg:grid-cols-[21rem_minmax(0,1fr)_18.5rem] xl:grid-cols-[23rem_minmax(0,1fr)_22rem] 2xl:grid-cols-[26rem_minmax(0,1fr)_26rem]',
      )}
    >
      {!mode && <ListPane />}
      <MapPanel />
      {mode ? <mode.Pane /> : <InspectorPane ref={inspector} />}
    </div>
  );
}

/** A mission's page: the map, with a list on one side and the chosen record on the other. */
export function MissionWorkspace({
  view,
  features,
}: {
  view: MissionView;
  features: Features;
}): ReactElement {
  const params = { id: view.mission.id };
  const mission = useApiQuery('GET /missions/{id}', { params }, { initial: view.mission });
  const zones = useApiQuery(
    'GET /missions/{id}/zones',
    { params },
    { initial: { items: view.zones } },
  );
  const summary = useApiQuery(
    'GET /summary',
    { query: { mission: params.id } },
    { initial: view.summary },
  );
  const address = useAddress();
  const [sketch, draw] = useState<Sketch | null>(null);
  const { stages, lists, modes } = features;
  // Taken once, so that the first detection to arrive does not change the stage under a hand.
  const [opening] = useState(stages.findLast(({ hasBegun }) => hasBegun?.(view)) ?? stages[0]);
  const inspector = useRef<HTMLDivElement>(null);

  const tab = address.get('tab');
  const stage =
    stages.find(({ name }) => name === address.get('stage')) ??
    [opening, ...stages].find((one) => one.lists.some((name) => name === tab)) ??
    opening;
  const offered = stage.lists.filter((name) => view.canChange || !lists[name]?.staffOnly);
  const shown = offered.find((name) => name === tab) ?? offered[0] ?? 'history';
  const mode = modes.find(
    (one) => view.canChange && one.stage === stage.name && one.name === address.get('mode'),
  );
  const query = listQueryOf(address, view);
  const ticks = useTicks(`${stage.name} ${mode?.name} ${listQueryKey(query)}`);

  if (!mission.data || !zones.data || !summary.data)
    return <Notice tone="fault">{mission.error ?? zones.error ?? summary.error}</Notice>;

  const workspace: Workspace = {
    ...ticks,
    mission: mission.data,
    zones: zones.data.items,
    summary: summary.data,
    canChange: view.canChange,
    canShare: view.canShare,
    served: view,
    address,
    stage: stage.name,
    offered,
    shown,
    mode: mode?.name,
    filters: mode || lists[shown]?.hasFilters ? query.filters : {},
    chosen: address.get('chosen'),
    choose: (id, { replace, focus } = {}) => {
      address.go({ chosen: id }, { replace });
      if (focus) requestAnimationFrame(() => inspector.current?.querySelector('h2')?.focus());
    },
    sketch,
    draw,
  };
  const page = (
    <>
      <div data-fills-window className="flex min-h-0 min-w-0 flex-col">
        <Slot name="header" />
        <StageBar />
        <Panes mode={mode} inspector={inspector} />
      </div>
      {view.canChange && <Slot name="dialogs" />}
    </>
  );

  return (
    <FeaturesContext value={features}>
      <WorkspaceContext value={workspace}>
        {features.all.reduceRight(
          (inner, { Provider }) => (Provider ? <Provider>{inner}</Provider> : inner),
          page,
        )}
      </WorkspaceContext>
    </FeaturesContext>
  );
}
