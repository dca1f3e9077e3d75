import { anomaly, day, drone, fieldLines, poplar, projectile } from './motifs';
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

const [WIDTH, HEIGHT, TRACE_Y] = [1280, 520, 230];
const at = { shell: 210, mine: 450, buried: 720, hidden: 1060, drone: 900 };

const level = (x: number): number => 344 + 9 * Math.sin(x / 170) + 3 * Math.sin(x / 47);
const across = (y: (x: number) => number, to = WIDTH): Point[] =>
  range(0, to, 4).map((x) => [x, y(x)]);
const downFrom = (top: Point[]): string => ring([...top, [WIDTH, HEIGHT], [0, HEIGHT]]);

function soil(): string[] {
  const random = seeded(7);
  const stratum = (depth: number): Point[] =>
    across((x) => level(x) + depth + 7 * Math.sin(x / 110 + depth));
  const grains = range(4, WIDTH, 2.5).map((x): Point => [x, random(level(x) + 8, HEIGHT - 4)]);
  const stones = range(40, WIDTH, 83).map((x) =>
    element('ellipse', {
      cx: x + random(-30, 30),
      cy: random(440, 505),
      rx: random(5, 13),
      ry: random(3, 6),
      fill: day.soil,
      stroke: day.line,
    }),
  );
  return [
    fill(downFrom(across(level)), day.soil),
    fill(downFrom(stratum(52)), '#deddd3'),
    fill(downFrom(stratum(118)), day.shade),
    stroke(dots(grains), day.line, 1.6, { opacity: 0.6 }),
    ...stones,
    stroke(line(across(level)), day.ink, 1.6),
  ];
}

function plants(): string[] {
  const random = seeded(3);
  const blade = (x: number, height: number): string =>
    `M${x} ${level(x).toFixed(0)}q0 ${(-height / 2).toFixed(0)} ${(random(-0.4, 0.4) * height).toFixed(0)} ${-height.toFixed(0)}`;
  const open = range(2, WIDTH, 5).filter((x) =>
    [at.shell, at.mine].every((spot) => Math.abs(x - spot) > 38),
  );
  const scrub = range(980, 1150, 2).map((x) => blade(x, random(18, 78) * Math.sin((x - 960) / 67)));
  return [
    ...[1188, 1256, 1222].map((x, index) =>
      poplar([x, level(x)], 120 + index * 22, { ...day, land: day.ground }),
    ),
    stroke(
      open.map((x) => blade(x, random(4, 17))),
      day.line,
    ),
    stroke(scrub, '#5f7a6c', 1.2),
  ];
}

const plasticMine = (foot: Point): string =>
  place(foot, '', fill('M-24 0v-11q0-4 4-4h40q4 0 4 4V0zM-9-17v-4h18v4z', day.hazard));

/** Four objects on and under the ground, and the magnetic trace that only the steel ones leave. */
export function crossSection(): Drawing {
  const buried: Point = [at.buried, 428];
  const reading = (x: number): number =>
    TRACE_Y -
    92 * anomaly(x - at.shell, 0, 26) -
    64 * anomaly(x - at.buried, 0, 48) +
    1.6 * Math.sin(x / 7) * Math.sin(x / 19);
  const trace = across(reading, at.drone);
  const lens: Point = [at.drone, 104];
  const footprint = range(at.drone - 96, at.drone + 96, 4).map((x): Point => [x, level(x)]);
  return {
    width: WIDTH,
    height: HEIGHT,
    parts: [
      fade('beam', day.accent, 0.26, 0.05),
      fill(ring([lens, ...footprint]), 'url(#beam)'),
      stroke(`M0 76H${at.drone - 130}`, day.line, 1.2, { 'stroke-dasharray': '2 8' }),
      ...plants(),
      ...soil(),
      place(buried, 'rotate(62)', fieldLines([34, 58, 86, 118], day.accent)),
      fill(ring([...trace, [at.drone, TRACE_Y], [0, TRACE_Y]]), day.accent, { opacity: 0.12 }),
      stroke(line(trace), day.accent, 2.2),
      stroke(
        [at.shell, at.buried].map((x) => `M${x} ${reading(x).toFixed(0)}V${level(x).toFixed(0)}`),
        day.accent,
        1,
        { 'stroke-dasharray': '2 5' },
      ),
      projectile([at.shell, level(at.shell) - 10], 0, 1.4, day.hazard),
      plasticMine([at.mine, level(at.mine) - 1]),
      projectile(buried, 62, 1.5, day.hazard),
      plasticMine([at.hidden, level(at.hidden) + 40]),
      stroke(`M${lens.join(' ')}V${TRACE_Y}`, day.ink, 1.2),
      stroke(`M${at.drone - 20} ${TRACE_Y}h40`, day.ink, 8),
      drone([at.drone, 76], 1.25, day),
    ],
    marks: [
      [at.shell, 400],
      [at.mine, 400],
      [at.buried + 76, 440],
      [at.hidden, 432],
    ],
  };
}
