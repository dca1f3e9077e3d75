import type { Messages } from 'next-intl';
import { createContext, use, useState, type Context, type ReactNode } from 'react';
import { useApiQuery, type QueryResult } from '@/components/console/kit/data/use-api-query';
import type { Answer } from '@/lib/api/client';
import type { Position } from '@/lib/geo/position';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import type { DetectionFilters } from '@/lib/records/schemas/detection';
import type { Flight } from '@/lib/records/schemas/flight';
import type { Layer } from '@/lib/records/schemas/layer';
import type { Target } from '@/lib/records/schemas/target';
import type { MissionView } from '@/lib/survey/views/mission';
import type { Address } from './address';

export type TickedTarget = Pick<Target, 'id' | 'lat' | 'lon' | 'status' | 'version'>;

interface Ticks {
  /** The targets to act on together, each as it was when it was ticked in the list or picked on the map. */
  ticked: TickedTarget[];
  tick: (targets: TickedTarget[]) => void;
  untick: (ids: string[]) => void;
  toggle: (target: TickedTarget) => void;
  /** Whether clicks on the map tick targets. */
  picking: boolean;
  setPicking: (picking: boolean) => void;
}

/** Ticks are forgotten when `view` changes, since their targets may no longer be on screen. */
export function useTicks(view: string): Ticks {
  const [picking, setPicking] = useState(false);
  const [held, setHeld] = useState({ view, ticked: [] as TickedTarget[] });
  if (held.view !== view) setHeld({ view, ticked: [] });
  const { ticked } = held;
  const tick: Ticks['tick'] = (targets) => setHeld({ view, ticked: targets });

  return {
    ticked,
    tick,
    untick: (ids) =>
      setHeld((now) => ({ ...now, ticked: now.ticked.filter(({ id }) => !ids.includes(id)) })),
    toggle: (target) => {
      const others = ticked.filter(({ id }) => id !== target.id);
      tick(others.length < ticked.length ? others : [...ticked, target]);
    },
    picking,
    setPicking: (on) => {
      setPicking(on);
      tick([]);
    },
  };
}

// A stage or a list exists once it has its message.
export type StageName = Exclude<keyof Messages['mission']['stages'], 'label'>;
export type ListName = Exclude<keyof Messages['mission']['tabs'], 'label' | 'close'>;

export type ShownTarget = Answer<'GET /targets/{id}'>;

/** Something that is being drawn on the map. */
export interface Sketch {
  shape: 'point' | 'area';
  /** The form that follows. `corners` is empty if the person would rather type them. */
  dialog: (corners: Position[], close: () => void) => ReactNode;
}

export interface Workspace
  extends Ticks, Pick<MissionView, 'mission' | 'summary' | 'zones' | 'canChange' | 'canShare'> {
  /** What the server rendered the page with. */
  served: MissionView;
  address: Address;
  stage: StageName;
  /** The stage's lists that this person may see, and the one that stands beside the map. */
  offered: ListName[];
  shown: ListName;
  /** The name of the mode that the page is in, such as `review`. */
  mode: string | undefined;
  /** Only those that are set, and none beside a list that has no controls for them. */
  filters: DetectionFilters;
  /** The id of the record that the map rings and the inspector shows. */
  chosen: string | undefined;
  /** `replace` makes no step for Back. `focus` also moves the focus to the inspector. */
  choose: (id: string | undefined, options?: { replace?: boolean; focus?: boolean }) => void;
  /** While there is one, clicks on the map are its corners, and layers must ignore them. */
  sketch: Sketch | null;
  draw: (sketch: Sketch | null) => void;
}

export const WorkspaceContext = createContext<Workspace | null>(null);

/** Reads a context that the mission's page provides. */
export function useProvided<Value>(context: Context<Value | null>): Value {
  const value = use(context);
  if (!value) throw new Error('This belongs inside a mission’s workspace');
  return value;
}

/** The mission and the state of its page, for any stage, list, layer or inspector. */
export const useWorkspace = (): Workspace => useProvided(WorkspaceContext);

/** The mission's measured zones and exclusions, with the largest gaps of one sensor or of all. */
export function useCoverage(sensor?: Sensor): QueryResult<Answer<'GET /missions/{id}/coverage'>> {
  const { mission } = useWorkspace();
  return useApiQuery(
    'GET /missions/{id}/coverage',
    { params: { id: mission.id }, query: { sensor, limit: 200 } },
    { keepPrevious: true },
  );
}

export function useFlights(): QueryResult<{ items: Flight[] }> {
  const { id } = useWorkspace().mission;
  return useApiQuery('GET /missions/{id}/flights', { params: { id } });
}

/** The mission's layers, oldest first. Only a READY one can be drawn. */
export function useLayers(): QueryResult<{ items: Layer[] }> {
  const { id } = useWorkspace().mission;
  const pollWhile = ({ items }: { items: Layer[] }): boolean =>
    items.some(({ state }) => state === 'QUEUED' || state === 'RUNNING');
  return useApiQuery('GET /missions/{id}/layers', { params: { id } }, { pollWhile });
}
