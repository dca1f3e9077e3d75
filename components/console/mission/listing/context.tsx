import { useTranslations } from 'next-intl';
import {
  createContext,
  use,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { useWaitingFindings } from '@/components/console/digs/use-waiting-findings';
import { useWorkspace } from '@/components/console/mission/frame/context';
import { onVerdictKey } from '@/components/console/review/keys';
import { useSteadyRows, type SteadyRows } from '@/components/console/review/use-steady-rows';
import { useVerdicts, type Verdicts } from '@/components/console/review/use-verdicts';
import type { MapView } from '@/lib/records/schemas/detection';
import type { MissionView } from '@/lib/survey/views/mission';
import { verdictSenders } from './send-verdicts';
import { usePage, type Listed, type Paging } from './use-page';

export type MapPoint = MapView['points'][number];

interface Listing extends Paging, SteadyRows<Listed> {
  /** The chosen record, if it is a target or a detection. */
  chosen: { data?: Listed; error?: string };
  verdicts: Verdicts;
  /** Those to review together, each as it was when it was ticked in the list or picked on the map. */
  ticked: MapPoint[];
  tick: (points: MapPoint[]) => void;
  toggle: (point: MapPoint) => void;
  /** Whether clicks on the map tick records. */
  picking: boolean;
  setPicking: (picking: boolean) => void;
  /** Gives a key's verdict to the ticked records, or else to the chosen one. */
  onKeyDown: (event: KeyboardEvent) => void;
}

const ListingContext = createContext<Listing | null>(null);

export function useListing(): Listing {
  const listing = use(ListingContext);
  if (!listing) throw new Error('This belongs inside a mission’s workspace');
  return listing;
}

/** What the list, the map and the inspectors of targets and detections share. */
export function ListingProvider({
  served,
  children,
}: {
  served: MissionView;
  children: ReactNode;
}): ReactElement {
  const t = useTranslations('console.saves');
  const { mission, chosen: id, canChange, stage } = useWorkspace();
  const listing = usePage(served);
  const { listKey, page } = listing;
  const steady = useSteadyRows(listKey, page.previous ? undefined : page.data?.items);
  const [picking, setPicking] = useState(false);

  // Ticks are forgotten with the view that they were made in.
  const view = `${stage} ${listKey}`;
  const [ticks, setTicks] = useState({ view, points: [] as MapPoint[] });
  if (ticks.view !== view) setTicks({ view, points: [] });
  const ticked = ticks.points;
  const tick = (points: MapPoint[]): void => setTicks({ view, points });

  const waitingAt = useWaitingFindings();
  const verdicts = useVerdicts({
    waitingAt,
    ...verdictSenders(mission.id),
    onSettled: (ids) =>
      setTicks((now) => ({
        ...now,
        points: now.points.filter((point) => !ids.includes(point.id)),
      })),
  });

  const row = steady.rows.find(({ item }) => item.id === id);
  const read = useApiQuery(
    id?.startsWith('T-') ? 'GET /targets/{id}' : 'GET /detections/{id}',
    id && /^[DT]-/.test(id) && (!row || row.left) ? { params: { id } } : null,
  );
  const found = read.gone ? undefined : (read.data ?? row?.item);
  const chosen =
    found && found.missionId !== mission.id
      ? { error: t('gone') }
      : { data: found && verdicts.latest(found), error: read.error };

  const value: Listing = {
    ...listing,
    ...steady,
    chosen,
    verdicts,
    ticked,
    tick,
    toggle: (point) => {
      const others = ticked.filter((other) => other.id !== point.id);
      tick(others.length < ticked.length ? others : [...ticked, point]);
    },
    picking,
    setPicking: (on) => {
      setPicking(on);
      tick([]);
    },
    onKeyDown: (event) => {
      const items = ticked.length > 0 || picking ? ticked : chosen.data ? [chosen.data] : [];
      if (canChange) onVerdictKey(event, verdicts, items);
    },
  };
  return (
    <ListingContext value={value}>
      {children}
      {verdicts.dialog}
    </ListingContext>
  );
}
