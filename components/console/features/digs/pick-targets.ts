import type { Api } from '@/lib/api/client';
import type { Box } from '@/lib/geo/position';
import { boundsOf, containsPosition, type Shape } from '@/lib/geo/shape';
import { MAX_LIST_TARGETS } from '@/lib/records/dig-vocabulary';
import type { DetectionFilters } from '@/lib/records/schemas/detection';
import type { ListWarnings } from '@/lib/records/schemas/dig-list';
import type { TargetMap } from '@/lib/records/schemas/target';

const PAGE = 1000;
/** Twenty halvings take a 100 km box down to 10 cm, so what is still a crowd by then lies on one spot. */
const MOST_HALVINGS = 20;

export interface TargetCriteria {
  missionId: string;
  filters: DetectionFilters;
  /** These targets, whatever the filters. */
  ids?: string[];
  area?: Shape;
  top?: number;
  /** Passes over the targets that another open list holds. */
  skipListed: boolean;
}

export interface PickedTargets extends ListWarnings {
  ids: string[];
  /** More were picked than one list can hold, so `ids` is incomplete. */
  tooMany: boolean;
}

function quarters({ south, west, north, east }: Box): Box[] {
  const [lat, lon] = [(south + north) / 2, (west + east) / 2];
  return [
    { south, west, north: lat, east: lon },
    { south, west: lon, north: lat, east },
    { south: lat, west, north, east: lon },
    { south: lat, west: lon, north, east },
  ];
}

/** The targets in an area, most urgent first, or null if they are too many to list. */
async function targetsIn(api: Api, wanted: TargetCriteria, area: Shape): Promise<string[] | null> {
  const found = new Map<string, TargetMap['points'][number]>();
  // The map answers a crowded box with counts, so such a box is asked for again in quarters.
  async function read(box: Box, halvings: number): Promise<boolean> {
    const { points, cells } = await api('GET /missions/{id}/target-map', {
      params: { id: wanted.missionId },
      query: { ...box, ...wanted.filters },
    });
    for (const point of points) if (containsPosition(area, point)) found.set(point.id, point);
    if (found.size > MAX_LIST_TARGETS || halvings > MOST_HALVINGS) return false;
    for (const quarter of cells.length > 0 ? quarters(box) : [])
      if (!(await read(quarter, halvings + 1))) return false;
    return true;
  }
  if (!(await read(boundsOf(area), 0))) return null;
  return [...found.values()].sort((a, b) => b.priority - a.priority).map(({ id }) => id);
}

async function* pagesOf(api: Api, wanted: TargetCriteria): AsyncGenerator<string[]> {
  const limit = wanted.skipListed ? PAGE : Math.min(PAGE, wanted.top ?? PAGE);
  let cursor: string | null | undefined;
  while (cursor !== null) {
    const page = await api('GET /missions/{id}/targets', {
      params: { id: wanted.missionId },
      query: { ...wanted.filters, limit, cursor },
    });
    yield page.items.map(({ id }) => id);
    cursor = page.next;
  }
}

/** Finds the targets for a new list, in their order of work, and which of them are listed already. */
export async function pickTargets(api: Api, wanted: TargetCriteria): Promise<PickedTargets> {
  const given = wanted.area ? await targetsIn(api, wanted, wanted.area) : wanted.ids;
  if (given === null) return { ids: [], alreadyListed: [], tooMany: true };

  const ids = new Set<string>();
  const warnings = new Map<string, string[]>();
  const most = wanted.top ?? MAX_LIST_TARGETS + 1;
  for await (const targets of given ? [given] : pagesOf(api, wanted)) {
    if (targets.length === 0) break;
    const { alreadyListed } = await api('POST /missions/{id}/dig-lists/preview', {
      params: { id: wanted.missionId },
      body: { targets },
    });
    for (const { targetId, listIds } of alreadyListed) warnings.set(targetId, listIds);
    for (const id of targets)
      if (ids.size < most && !(wanted.skipListed && warnings.has(id))) ids.add(id);
    if (ids.size === most) break;
  }
  return {
    ids: [...ids],
    alreadyListed: [...warnings]
      .filter(([id]) => ids.has(id))
      .map(([targetId, listIds]) => ({ targetId, listIds })),
    tooMany: ids.size > MAX_LIST_TARGETS,
  };
}
