import { createContext, type ComponentType, type KeyboardEvent, type ReactNode } from 'react';
import { lazyMap } from '@/components/console/kit/map/lazy-map';
import type { Flight } from '@/lib/records/schemas/flight';
import type { Zone } from '@/lib/records/schemas/zone';
import type { MissionView } from '@/lib/survey/views/mission';
import {
  useProvided,
  useWorkspace,
  type ListName,
  type ShownTarget,
  type StageName,
} from './context';
import type { MissionMapProps } from './mission-map';

/**
 * What a feature adds to a mission's page. Each component gets the mission, the address and the
 * chosen record from `useWorkspace`.
 */
export interface Feature {
  stage?: Stage;
  /** Lists for stages to put beside the map. Each is named by the message `mission.tabs.NAME`. */
  lists?: Partial<Record<ListName, List>>;
  layers?: Layer[];
  /** What shows the chosen record, by the letters that its id starts with. */
  inspectors?: Record<string, ComponentType<{ id: string }>>;
  modes?: Mode[];
  /** Its map tools, and whatever else it puts into the frame or into another feature's panel. */
  slots?: Slots;
  /** Wraps the page, to hold what the feature's own parts share. */
  Provider?: ComponentType<{ children: ReactNode }>;
}

/** A step on the way through a mission. It is named by the message `mission.stages.NAME.name`. */
interface Stage {
  name: StageName;
  /** Says what is left to do, in the stage bar. */
  Status: ComponentType;
  /** The first is the one that the stage opens on. They may be any feature's. */
  lists: [ListName, ...ListName[]];
  /** A mission whose address names no stage opens on the last one that has begun, or else the first. */
  hasBegun?: (view: MissionView) => boolean;
  /** During this stage, these take the place of all that features put there. Null empties a slot. */
  slots?: Slots;
}

interface List {
  /** A column of flex items, which scrolls itself. */
  List: ComponentType;
  staffOnly?: boolean;
  /** It shows the filters. They narrow the map and the export only while they can be seen. */
  hasFilters?: boolean;
}

interface Layer {
  /** A function, so that Leaflet stays out of the page's first load. */
  load: () => Promise<ComponentType>;
  /** A layer that names no stages shows in all, as every layer of hazards must. */
  stages?: StageName[];
}

/** A way of working for staff, whose pane takes the room of the list and the inspector. */
export interface Mode {
  /** The address's `mode`. */
  name: string;
  stage: StageName;
  Pane: ComponentType;
  /** The work is done on the map, which keeps half of the window. */
  hasLargeMap?: boolean;
}

/** The places that features can fill, and the props that each passes. */
interface SlotProps {
  header: object;
  headerActions: object;
  /** Above the map, for staff, and not in a mode. */
  tools: object;
  /** After the tools, for everyone: what shows or hides a layer. */
  layerSwitches: object;
  mapKey: object;
  /** Under the map's key, whatever a stage puts there. */
  layerKeys: object;
  /** Over the tools, while targets are being picked on the map. */
  pickBar: object;
  /** Stands where the inspector does while nothing is chosen. */
  overview: object;
  belowList: object;
  /** For dialogs that no list or inspector opens. Staff only. */
  dialogs: object;
  aboveTargets: object;
  /** What can be done with the rows that are ticked. */
  tickedActions: object;
  targetSections: { target: ShownTarget };
  /** Charts of what a sensor measured, with a target's pictures in its panel and in review mode. */
  targetCharts: { target: ShownTarget };
  zoneSections: { zone: Zone };
  /** `children` is the button that adds a flight without a file. */
  aboveFlights: { isEmpty: boolean; children: ReactNode };
  flightActions: { flight: Flight };
  flightSections: { flight: Flight };
  belowDigLists: object;
  aboveChecklist: object;
}

type Slots = { [Name in keyof SlotProps]?: ComponentType<SlotProps[Name]> | null };

/** All the features, sorted by what they add. */
export interface Features {
  all: Feature[];
  stages: [Stage, ...Stage[]];
  lists: NonNullable<Feature['lists']>;
  inspectors: NonNullable<Feature['inspectors']>;
  modes: Mode[];
  MissionMap: ComponentType<MissionMapProps>;
}

/** The order of `all` is the order of the stages, of the layers, and within each slot. */
export function combineFeatures(all: Feature[]): Features {
  const [first, ...later] = all.flatMap(({ stage }) => stage ?? []);
  if (!first) throw new Error('A mission’s page needs a stage');
  return {
    all,
    stages: [first, ...later],
    lists: Object.assign({}, ...all.map(({ lists }) => lists)),
    inspectors: Object.assign({}, ...all.map(({ inspectors }) => inspectors)),
    modes: all.flatMap(({ modes }) => modes ?? []),
    // The map waits for every layer and fails with any, so it never looks whole while it lacks hazards.
    MissionMap: lazyMap<MissionMapProps>(async () => {
      const loading = all
        .flatMap(({ layers }) => layers ?? [])
        .map(async ({ load, stages }) => ({ Layer: await load(), stages }));
      const [{ MissionMap }, ...layers] = await Promise.all([import('./mission-map'), ...loading]);
      return function LayeredMap(props) {
        return <MissionMap {...props} layers={layers} />;
      };
    }),
  };
}

export const FeaturesContext = createContext<Features | null>(null);

export const useFeatures = (): Features => useProvided(FeaturesContext);

/** Shows what the present stage, or else the features, put in this place. */
export function Slot<Name extends keyof SlotProps>({
  name,
  ...props
}: { name: Name } & SlotProps[Name]): ReactNode {
  const { all, stages } = useFeatures();
  const { stage } = useWorkspace();
  const own = stages.find((one) => one.name === stage)?.slots;
  const sources = own && name in own ? [own] : all.map(({ slots }) => slots);
  return sources.map((slots, index) => {
    const Part = slots?.[name] as ComponentType<object> | null | undefined;
    return Part && <Part key={index} {...props} />;
  });
}

/** A feature's `Provider` sets this to hear the keys that are pressed on the map. */
export const MapKeysContext = createContext<(event: KeyboardEvent) => void>(() => {});
