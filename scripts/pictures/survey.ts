import {
  anomaly,
  corners,
  drone,
  fieldLines,
  hazardSign,
  night,
  oblique,
  poplar,
  projectile,
  surveyLines,
} from './motifs';
import {
  dots,
  element,
  fade,
  fill,
  line,
  place,
  range,
  ring,
  seeded,
  stroke,
  type Drawing,
  type Point,
} from './svg';

const [WIDTH, DEPTH, FLOOR, SURVEYED_FROM] = [620, 480, -112, 232];
const view = oblique([390, 232]);
const finds = [
  { x: 250, y: 462, strength: 62, spread: 30 },
  { x: 120, y: 310, strength: 50, spread: 24 },
  { x: 505, y: 345, strength: 74, spread: 28 },
];

const relief = (x: number, y: number): number =>
  11 * Math.sin(x / 120 + y / 210) + 7 * Math.cos(y / 85 - x / 260);
const onGround = ([x, y]: Point, lift = 0): Point => view(x, y, relief(x, y) + lift);
const alongX = (y: number): Point[] => range(0, WIDTH, 4).map((x) => [x, y]);
const alongY = (x: number): Point[] => range(0, DEPTH, 4).map((y) => [x, y]);
const draped = (points: Point[]): Point[] => points.map((point) => onGround(point));

function reading([x, y]: Point): number {
  const noise = 1.1 * Math.sin(x / 9 + y) * Math.sin(x / 23 + y / 3);
  return finds.reduce(
    (sum, find) => sum + find.strength * anomaly(x - find.x, y - find.y, find.spread),
    noise,
  );
}

function cutFace(edge: Point[], colour: string, seed: number): string[] {
  const random = seeded(seed);
  const stratum = (depth: number): Point[] =>
    edge.map(([x, y]) =>
      view(x, y, relief(x, y) / 2 - depth + 3 * Math.sin((x + y + depth * 4) / 45)),
    );
  const floor = edge.map(([x, y]) => view(x, y, FLOOR));
  const grains = edge.flatMap(([x, y]) => [view(x, y, random(FLOOR + 5, relief(x, y) - 6))]);
  return [
    fill(ring([...draped(edge), ...floor.reverse()]), colour, { stroke: night.faint }),
    stroke(
      [24, 58, 88].map((depth) => line(stratum(depth))),
      night.faint,
    ),
    stroke(dots(grains), night.faint, 2.2),
  ];
}

function farmland(): string[] {
  const random = seeded(4);
  const outline = [
    ...alongX(0),
    ...alongY(WIDTH),
    ...alongX(DEPTH).reverse(),
    ...alongY(0).reverse(),
  ];
  const rows = range(8, WIDTH - 4, 10).map((x) =>
    line(draped(range(40, SURVEYED_FROM, 8).map((y) => [x, y]))),
  );
  const trees = [...range(14, 150, 19), ...range(390, 610, 19)].map((x) =>
    poplar(onGround([x + random(-4, 4), random(6, 16)]), random(44, 74), night),
  );
  return [
    fill(ring(draped(outline)), night.land, { stroke: night.line }),
    stroke(rows, night.faint),
    stroke(
      [24, 32].map((y) => line(draped(alongX(y)))),
      night.faint,
    ),
    stroke(line(draped(surveyLines(50, 570, [200, 156, 112, 68]))), night.accent, 1.4, {
      'stroke-dasharray': '2 7',
    }),
    ...trees,
  ];
}

/** Readings drawn as stacked profiles, back to front, each hiding what lies behind it. */
function profiles(): string[] {
  return range(SURVEYED_FROM, DEPTH, 8).flatMap((y) => {
    const lifted = (point: Point): Point => onGround(point, reading(point));
    const trace = alongX(y).map(lifted);
    const peaks = finds
      .map((find) =>
        alongX(y).filter((point) => Math.abs(point[0] - find.x) < 60 && reading(point) > 13),
      )
      .filter((points) => points.length > 1);
    return [
      ...peaks.map((points) =>
        fill(ring([...points.map(lifted), ...draped(points).reverse()]), night.land),
      ),
      stroke(line(trace), night.accent, 1.1, { opacity: 0.35 + (0.5 * (y - SURVEYED_FROM)) / 248 }),
      ...peaks.map((points) => stroke(line(points.map(lifted)), night.hazard, 1.5)),
    ];
  });
}

function aircraft(at: Point, [x, y]: Point): string[] {
  const footprint = draped(corners(x - 50, y - 34, 100, 68));
  const lens: Point = [at[0], at[1] + 26];
  const sensor = onGround([x, y], 58);
  return [
    stroke(line(draped(range(50, x, 10).map((along) => [along, y]))), night.ink, 1.8),
    fade('beam', night.accent, 0.4, 0.04),
    fill(ring([lens, ...footprint.slice(1)]), 'url(#beam)'),
    stroke(
      footprint.map((corner) => line([lens, corner])),
      night.accent,
      0.8,
      { opacity: 0.5 },
    ),
    fill(ring(footprint), night.accent, { 'fill-opacity': 0.2, stroke: night.accent }),
    stroke(line([lens, sensor]), night.ink),
    place(
      sensor,
      'rotate(20)',
      stroke('M-16 0h32', night.ink, 6),
      stroke('M-16 0l-6-8', night.ink, 2),
    ),
    drone(at, 1.2, night),
  ];
}

/** A block of farmland, cut open, half surveyed by the drone above it. */
export function survey(): Drawing {
  const below: Point = [330, 200];
  const above = onGround(below, 330);
  const buried = view(250, DEPTH, -56);
  const face = ring([...draped(alongX(DEPTH)), view(WIDTH, DEPTH, FLOOR), view(0, DEPTH, FLOOR)]);
  const signs = finds.map(({ x, y }) => onGround([x, y], reading([x, y]) + 6));
  const [signX, signY] = signs.at(-1) ?? [0, 0];
  return {
    width: 1000,
    height: 780,
    parts: [
      ...cutFace(alongX(DEPTH), night.soil, 1),
      ...cutFace(alongY(WIDTH), night.shade, 2),
      element('clipPath', { id: 'face' }, fill(face, '#000')),
      element(
        'g',
        { 'clip-path': 'url(#face)' },
        place(buried, 'rotate(52)', fieldLines([26, 46, 70, 100], night.accent)),
      ),
      projectile(buried, 52, 1.2, night.hazard),
      ...farmland(),
      ...aircraft(above, below),
      ...profiles(),
      ...signs.map((foot) => hazardSign(foot, 26, night.hazard)),
    ],
    marks: [
      [above[0] + 158, above[1] - 8],
      [buried[0] + 92, buried[1] + 44],
      [signX + 42, signY - 36],
    ],
  };
}
