import { corners, day, drone, hazardSign, oblique, surveyLines } from './motifs';
import { around, fill, line, place, range, ring, stroke, type Drawing, type Point } from './svg';

const SIDE = 190;
const view = oblique([142, 84]);
const flat = (points: Point[], z = 0): Point[] => points.map(([x, y]) => view(x, y, z));
const route = surveyLines(28, 162, range(20, 170, 25)).map(([x, y]): Point => [x, SIDE - y]);
const candidates: Point[] = [
  [48, 62],
  [138, 66],
  [96, 142],
];

function tile(): string[] {
  const side = (from: Point, to: Point): string =>
    ring([...flat([from, to]), ...flat([to, from], -14)]);
  return [
    fill(side([0, SIDE], [SIDE, SIDE]), day.soil, { stroke: day.line }),
    fill(side([SIDE, 0], [SIDE, SIDE]), day.shade, { stroke: day.line }),
    fill(ring(flat(corners(0, 0, SIDE))), day.land, { stroke: day.line }),
  ];
}

const plannedRoute = (): string =>
  stroke(line(flat(route)), day.line, 1.2, { 'stroke-dasharray': '2 4' });

function plan(): string[] {
  const stakes = flat(corners(8, 8, SIDE - 16));
  return [
    fill(ring(stakes), day.accent, { 'fill-opacity': 0.06, stroke: day.accent }),
    plannedRoute(),
    ...stakes.map((foot) =>
      place(foot, '', fill('M0 0v-30l14 5-14 5', day.accent, { stroke: day.accent })),
    ),
  ];
}

function fly(): string[] {
  const flown = route.slice(0, 212);
  const [x, y] = flown.at(-1) ?? [0, 0];
  const footprint = flat(corners(x - 20, y - 16, 40, 32));
  return [
    plannedRoute(),
    stroke(line(flat(flown)), day.accent, 2),
    fill(ring([view(x, y, 104), ...footprint.slice(1)]), day.accent, { opacity: 0.16 }),
    fill(ring(footprint), day.accent, { opacity: 0.25 }),
    drone(view(x, y, 116), 0.55, day),
  ];
}

function fuse(): string[] {
  const sheet = (z: number, seen: Point[]): string[] => [
    fill(ring(flat(corners(0, 0, SIDE), z)), day.land, { 'fill-opacity': 0.7, stroke: day.accent }),
    stroke(
      seen.flatMap((spot) =>
        [5, 11, 18].map((radius) =>
          line(
            flat(
              around(spot, () => radius),
              z,
            ),
          ),
        ),
      ),
      day.accent,
    ),
  ];
  return [
    ...sheet(0, candidates.slice(0, 1)),
    ...sheet(32, candidates.slice(0, 2)),
    ...sheet(64, candidates),
    stroke(
      candidates.map(([x, y]) => line([view(x, y), view(x, y, 64)])),
      day.ink,
      1.2,
      { 'stroke-dasharray': '2 4' },
    ),
  ];
}

function review(): string[] {
  const grid = range(38, SIDE - 1, 38).flatMap((at) => [
    line([view(at, 0), view(at, SIDE)]),
    line([view(0, at), view(SIDE, at)]),
  ]);
  const confirmed = candidates.slice(0, 2).flatMap((spot) => [
    fill(ring(flat(around(spot, () => 18))), day.hazard, {
      'fill-opacity': 0.14,
      stroke: day.hazard,
    }),
    hazardSign(view(...spot), 40, day.hazard),
  ]);
  const dismissed = candidates
    .slice(2)
    .flatMap((spot) => [
      fill(ring(flat(around(spot, () => 18))), day.land, { stroke: day.line }),
      place(view(...spot), '', stroke('M-7-4l14 8m0-8l-14 8', day.ink, 1.5)),
    ]);
  return [stroke(grid, day.faint), ...confirmed, ...dismissed];
}

/** The same plot at each step from flight to reviewed map. */
export function surveySteps(): Record<string, Drawing> {
  return Object.fromEntries(
    Object.entries({ plan, fly, fuse, review }).map(([name, draw]) => [
      name,
      { width: 322, height: 252, parts: [...tile(), ...draw()] },
    ]),
  );
}
