import { GRID_FROM, type Geometry } from '@/lib/formats/layer';
import { distanceM } from '@/lib/geo/geodesic';
import { isOnEarth } from '@/lib/geo/position';
import { listedSystems } from '@/lib/geo/reference-systems';
import { systemByCode } from '@/lib/geo/reproject';
import { readHeading, type Axis, type Heading } from './heading';
import { isOdk } from '@/lib/formats/geometry';
import { axisAt, mostly, pairSource, textsOf, type TableHead } from './pair-source';
import { cellText } from './row';
import { columnsOf, readCoordinate, readPosition, readSources, type Source } from './source';

/** A grid reference to 100 m, or degrees on an old datum, may be this far from the same place. */
const SAME_PLACE_M = 150;
/** Numbers that land no nearer than this in any system are not on a map grid at all. */
const RELATED_M = 50_000;
const ROWS_COMPARED = 5;

/** How near the second position can be to the first, which is in degrees, in whatever system suits best. */
function nearestM([lon = NaN, lat = NaN]: number[], [x = NaN, y = NaN]: number[]): number {
  const isGrid = Math.max(Math.abs(x), Math.abs(y)) >= GRID_FROM;
  const positions = isGrid
    ? listedSystems.flatMap(({ code }) => {
        const system = systemByCode(code);
        return system ? [system.toPosition(x, y), system.toPosition(y, x)] : [];
      })
    : [{ lat: y, lon: x }];
  return Math.min(...positions.filter(isOnEarth).map((other) => distanceM({ lat, lon }, other)));
}

/** What both sources give, for the first rows in which both are filled. */
function bothFilled({ sample, mission }: TableHead, a: Source, b: Source): Geometry[][] {
  return sample
    .map(({ cells }) => [a, b].map((source) => readSources(cells, [source], mission)))
    .filter((both) => both.every(({ source }) => source))
    .slice(0, ROWS_COMPARED)
    .map((both) => both.map(({ geometry }) => geometry));
}

/** Whether the two sources put the same rows at different places nearby, as an observer and a target would be. */
export function contradict(tableHead: TableHead, degrees: Source, other: Source): boolean {
  return bothFilled(tableHead, degrees, other).some(([first, second]) => {
    const [a, b] = [first?.points[0], second?.points[0]];
    const apartM = a && b ? nearestM(a, b) : 0;
    return apartM > SAME_PLACE_M && apartM < RELATED_M;
  });
}

type Candidate = Heading & { column: number };

const PAIRS = [
  ['lat', 'lon'],
  ['north', 'east'],
  ['y', 'x'],
] as const;
/** About 20 m: one position written in two notations differs by its rounding. */
const SAME_PLACE_DEG = 0.0002;

function agree(tableHead: TableHead, a: number, b: number): boolean {
  return tableHead.sample.every(({ cells }) => {
    const [first, second] = [a, b].map(
      (column) => readCoordinate(cellText(cells[column]))?.degrees,
    );
    return first === undefined || second === undefined || Math.abs(first - second) < SAME_PLACE_DEG;
  });
}

/** The surest column for an axis, or "tied" when two are as likely and say different things. */
function bestColumn(
  tableHead: TableHead,
  candidates: Candidate[],
  axis: Axis,
): number | 'tied' | undefined {
  const named = candidates.filter(({ role }) => role === axis);
  const filled = named.filter(({ column }) => textsOf(tableHead, column).some(readCoordinate));
  const pool = filled.length > 0 ? filled : named;
  const least = Math.min(...pool.map(({ doubt }) => doubt));
  const [best, ...rivals] = pool.filter(({ doubt }) => doubt === least).map(({ column }) => column);
  if (best === undefined || rivals.length === 0) return best;
  const { columns } = axisAt(tableHead, best);
  return rivals.every((rival) => columns.includes(rival) || agree(tableHead, best, rival))
    ? best
    : 'tied';
}

function candidatesIn(tableHead: TableHead): Candidate[] {
  return tableHead.headings.flatMap((text, column): Candidate[] => {
    const heading = text ? readHeading(text) : null;
    // An ODK form's author names the question as they like, so its answers are known by their form.
    if (text && !heading?.owner && mostly(textsOf(tableHead, column), isOdk))
      return [{ role: 'position', doubt: heading?.doubt ?? 1, eastFirst: false, column }];
    return heading ? [{ ...heading, column }] : [];
  });
}

function rank(tableHead: TableHead, candidates: Candidate[]): Source[] | 'tied' {
  const [degrees, ...grids] = PAIRS.map(([northAxis, eastAxis]): Source | 'tied' | undefined => {
    const [north, east] = [northAxis, eastAxis].map((axis) =>
      bestColumn(tableHead, candidates, axis),
    );
    if (north === undefined || east === undefined) return undefined;
    return north === 'tied' || east === 'tied'
      ? 'tied'
      : pairSource(tableHead, north, east, northAxis === 'y');
  });

  const wholes = candidates
    .filter(
      ({ role, column }) =>
        role === 'position' &&
        textsOf(tableHead, column).some((text) => readPosition(text, tableHead.mission)),
    )
    .toSorted((a, b) => a.doubt - b.doubt);
  // Beside an outline, a latitude and longitude are only its centre.
  const isOutline = ({ column }: Candidate): boolean =>
    textsOf(tableHead, column).some((text) =>
      /POLYGON|LINESTRING|MULTIPOINT/i.test(text.slice(0, 60)),
    );
  const asSource = ({ column, eastFirst }: Candidate): Source => ({
    kind: 'position',
    columns: [column],
    eastFirst,
  });
  const ranked = [
    ...wholes.filter(isOutline).map(asSource),
    degrees,
    ...wholes.filter((whole) => !isOutline(whole)).map(asSource),
    ...grids,
  ].filter((source) => source !== undefined);

  // Columns that are there but empty must not hide the ones in use.
  const inUse = ranked.filter(
    (source) =>
      source === 'tied' ||
      source.kind === 'position' ||
      textsOf(tableHead, source.north.columns[0] ?? 0).length > 0,
  );
  const [first] = inUse;
  const ordered = [...inUse, ...ranked.filter((source) => !inUse.includes(source))];
  return first === 'tied' ? 'tied' : ordered.filter((source) => source !== 'tied');
}

/** Pixels, or metres from a corner of the site. They are too small to be on a map grid. */
function isLocal(tableHead: TableHead, source: Source): boolean {
  const isSmall = (text: string): boolean => Math.abs(readCoordinate(text)?.degrees ?? 0) < 100_000;
  const texts = columnsOf(source).flatMap((column) => textsOf(tableHead, column));
  return texts.length === 0 || (source.kind === 'pair' && source.headedXY && texts.every(isSmall));
}

/** Where the table gives the position of the drone or the camera, which is what a track is made of. */
export function carrierSources(tableHead: TableHead): Source[] | 'tied' {
  return rank(
    tableHead,
    candidatesIn(tableHead).filter(({ owner }) => owner === 'carrier'),
  );
}

/**
 * The places where a row may hold its position, the best first, or "tied" if a person must choose.
 * A base station's position is never one, and the drone's only where the table has no other.
 */
export function findSources(tableHead: TableHead): Source[] | 'tied' {
  const all = candidatesIn(tableHead);
  const own = all.filter(({ owner }) => !owner);
  const sources = rank(tableHead, own);
  if (sources === 'tied') return sources;
  const namesTarget = own.some(({ isTargets, role }) => isTargets && role !== 'x' && role !== 'y');
  if (!namesTarget && sources.every((source) => isLocal(tableHead, source))) {
    const carriers = all.some(({ owner }) => owner === 'carrier') ? carrierSources(tableHead) : [];
    if (carriers === 'tied' || carriers.length > 0) return carriers;
  }

  const [first, ...others] = sources;
  const doubtOf = (source: Source): number =>
    own.find(({ column }) => column === columnsOf(source)[0])?.doubt ?? 0;
  const isOdkColumn = (source: Source): boolean =>
    mostly(textsOf(tableHead, columnsOf(source)[0] ?? 0), isOdk);
  const isRival = (best: Source, other: Source): boolean => {
    if (doubtOf(other) < doubtOf(best)) return contradict(tableHead, best, other);
    // A form that asks for two places, or for a place and an outline, may mean either as the hazard.
    return isOdkColumn(best) && isOdkColumn(other) && bothFilled(tableHead, best, other).length > 0;
  };
  return first && others.some((other) => isRival(first, other)) ? 'tied' : sources;
}
