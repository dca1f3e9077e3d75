import { and, eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { countedLines } from '@/lib/analysis/coverage/ground';
import type { TrackLines } from '@/lib/analysis/coverage/join';
import { sizeOfM, viewOf, type View } from '@/lib/analysis/coverage/view';
import { database } from '@/lib/db';
import { gaps } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { widened } from '@/lib/geo/offset';
import { boxesMeet, type Box } from '@/lib/geo/position';
import { boundsOf, partsOf, type Shape } from '@/lib/geo/shape';
import { formatId } from '@/lib/records/ids';
import {
  coverageMapQuery,
  type CoverageMap,
  type Exclusion,
  type ListedGap,
} from '@/lib/records/schemas/coverage';
import { readSurvey } from '@/lib/survey/store/coverage';
import { readGround, type FlownFlight } from '@/lib/survey/store/grounds';
import { requireMission } from '@/lib/survey/store/permissions';
import { boundsMeet, boxAroundBoxes } from '@/lib/survey/store/places';
import { gapsOf, largestFirst, selectExclusions, selectGaps } from './coverage';

const MAX_BYTES = 280_000;
const PIXELS = 3000;
const FINEST_M = 0.05;
/** The largest gaps are drawn, and the others counted in a grid of this many cells each way. */
const [MOST_DRAWN, GRID] = [500, 24];

interface Contents {
  flights: (FlownFlight & TrackLines & { areas?: Shape[] })[];
  /** Largest first. */
  gaps: (ListedGap & { geometry?: Shape })[];
  exclusions: Exclusion[];
}

function common(a: Box, b: Box): Box {
  return {
    south: Math.max(a.south, b.south),
    west: Math.max(a.west, b.west),
    north: Math.min(a.north, b.north),
    east: Math.min(a.east, b.east),
  };
}

function grouped(listed: ListedGap[], box: Box): CoverageMap['gapGroups'] {
  const cells = new Map<string, CoverageMap['gapGroups'][number]>();
  const cellOf = (value: number, low: number, high: number): number =>
    Math.floor(((value - low) / (high - low)) * GRID);
  for (const gap of listed) {
    const bounds = common(gap.bounds, box);
    const key = `${cellOf(bounds.south, box.south, box.north)} ${cellOf(bounds.west, box.west, box.east)}`;
    const cell = cells.get(key) ?? { count: 0, areaM2: 0, bounds };
    cells.set(key, {
      count: cell.count + 1,
      areaM2: cell.areaM2 + gap.areaM2,
      bounds: boxAroundBoxes([cell.bounds, bounds]),
    });
  }
  return [...cells.values()];
}

function draw(contents: Contents, box: Box, view: View): CoverageMap {
  const map: CoverageMap = {
    detailM: view.detailM,
    tracks: [],
    gaps: [],
    gapGroups: [],
    exclusions: [],
  };
  for (const { id, sensor, swathM, areas: shapes = [], ...lines } of contents.flights) {
    const joined = view.lines(lines.joined, swathM);
    const passed = view.lines(lines.passed, 0);
    const areas = shapes
      .flatMap((shape) => partsOf(shape))
      .filter((coordinates) => {
        const bounds = boundsOf({ type: 'Polygon', coordinates });
        return boxesMeet(bounds, box) && sizeOfM(bounds) > 2 * view.detailM;
      })
      .map(view.rings);
    const track = { flightId: formatId('flight', id), sensor, swathM, joined, passed };
    if (areas.length > 0) map.tracks.push({ ...track, areas });
    else if (joined.length + passed.length > 0) map.tracks.push(track);
  }
  const small: ListedGap[] = [];
  for (const gap of contents.gaps) {
    const { geometry, bounds, ...named } = gap;
    if (!geometry || sizeOfM(bounds) < 12 * view.detailM) small.push(gap);
    else map.gaps.push({ ...named, rings: view.rings(partsOf(geometry).flat()) });
  }
  map.gapGroups = grouped(small, box);
  for (const { id, geometry } of contents.exclusions) {
    for (const rings of partsOf(geometry)) map.exclusions.push({ id, rings: view.rings(rings) });
  }
  return map;
}

async function readContents(missionId: number, query: unknown): Promise<[Box, Contents]> {
  const { sensor, tracks, ...box } = parseInput(viewCoverage.query, query);
  const db = await database();
  const flights: Contents['flights'] = [];
  for (const flight of tracks ? (await readSurvey(db, missionId, [])).flights : []) {
    if (
      (sensor ?? flight.sensor) === flight.sensor &&
      boxesMeet(widened(flight, flight.swathM), box)
    ) {
      const ground = await readGround(db, flight);
      flights.push({ ...flight, ...ground, joined: countedLines(ground) });
    }
  }

  const inView = and(gapsOf(missionId, { sensor }), boundsMeet(gaps, box));
  const outlines = await db
    .select({ geometry: gaps.geometry })
    .from(gaps)
    .where(inView)
    .orderBy(...largestFirst)
    .limit(MOST_DRAWN);
  const listed = (await selectGaps(inView)).map((gap, index) => ({ ...gap, ...outlines[index] }));
  const exclusions = (await selectExclusions(eq(zones.missionId, missionId))).filter(
    ({ geometry }) => boxesMeet(boundsOf(geometry), box),
  );
  return [box, { flights, gaps: listed, exclusions }];
}

/**
 * The tracks, gaps and exclusions in a box, in as much detail as 300 kB allows. A gap that is too
 * small to draw is counted in a group, so none is hidden.
 */
export async function viewCoverage(
  actor: Actor,
  missionId: string,
  query: unknown = {},
): Promise<CoverageMap> {
  const mission = await requireMission(actor, missionId, 'read');
  const [asked, contents] = await readSnapshot(() => readContents(mission.id, query));
  const everything = boxAroundBoxes([
    ...contents.flights.map((flight) => widened(flight, flight.swathM)),
    ...contents.gaps.map(({ bounds }) => bounds),
    ...contents.exclusions.map(({ geometry }) => boundsOf(geometry)),
  ]);
  const box = common(asked, everything);
  const sizeM = boxesMeet(asked, everything) ? sizeOfM(box) : 0;

  for (let detailM = Math.max(FINEST_M, sizeM / PIXELS); ; detailM *= 2.5) {
    const map = draw(contents, box, viewOf(box, detailM));
    if (JSON.stringify(map).length <= MAX_BYTES || detailM > sizeM) return map;
  }
}

viewCoverage.query = coverageMapQuery;
