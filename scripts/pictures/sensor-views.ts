import { anomaly, brackets, night, projectile, surveyLines } from './motifs';
import {
  around,
  circle,
  dots,
  element,
  fill,
  line,
  range,
  seeded,
  stroke,
  type Drawing,
  type Point,
} from './svg';

const SIZE = 360;
const shell: Point = [104, 128];
const mine: Point = [256, 176];
const buried: Point = [148, 268];
const SQUARE = `M0 0h${SIZE}v${SIZE}H0z`;
const TRACK = 'M196-10C236 40 300 72 372 80';
const CROWNS: [Point, number][] = [
  [[284, 10], 24],
  [[322, 30], 27],
  [[356, 36], 20],
  [[342, -4], 26],
  [[252, -4], 17],
];

const cropRows = (): string[] => range(-40, 400, 13).map((x) => `M${x} 0q-2 180 34 360`);
const crowns = (): string[] =>
  CROWNS.map(([centre, radius]) =>
    line(around(centre, (angle) => radius + 2.5 * Math.abs(Math.sin(angle * 4.5 + radius)))),
  );

function scatter(seed: number, count: number): string[] {
  const random = seeded(seed);
  return dots(range(1, count).map(() => [random(0, SIZE), random(0, SIZE)]));
}

interface Tones {
  soil: string;
  rows: string;
  tufts: string;
  track: string;
  trees: string;
}

function field({ soil, rows, tufts, track, trees }: Tones): string[] {
  return [
    fill(SQUARE, soil),
    stroke(cropRows(), rows, 6),
    stroke(cropRows(), tufts, 3, { 'stroke-dasharray': '1 9 4 14 0 7 9 21' }),
    stroke(scatter(1, 160), tufts, 2.5),
    fill(`${TRACK}V-10z`, rows),
    stroke(TRACK, track, 20),
    stroke(TRACK, rows, 4),
    ...crowns().map((crown) => fill(crown, trees, { stroke: rows })),
  ];
}

function camera(): string[] {
  return [
    ...field({
      soil: '#8c9170',
      rows: '#6b7d55',
      tufts: '#536b47',
      track: '#b9b79c',
      trees: '#34503c',
    }),
    circle(mine, 9, { fill: '#6b7d55' }),
    circle(shell, 19, { fill: '#8c9170' }),
    projectile(shell, -32, 0.7, '#232b2c'),
    brackets(shell, 26, '#fff'),
  ];
}

function thermal(): string[] {
  const blur = (id: string, stdDeviation: number): string =>
    element(
      'filter',
      { id, x: -1, y: -1, width: 3, height: 3 },
      element('feGaussianBlur', { stdDeviation }),
    );
  return [
    blur('glow', 7),
    ...field({
      soil: '#3d4347',
      rows: '#33393d',
      tufts: '#2d3236',
      track: '#5e6569',
      trees: '#181c1f',
    }),
    ...[shell, mine].map((spot) =>
      circle(spot, 15, { fill: '#fff', opacity: 0.6, filter: 'url(#glow)' }),
    ),
    projectile(shell, -32, 0.7, '#fff'),
    circle(mine, 8, { fill: '#eef1f2' }),
    ...[shell, mine].map((spot) => brackets(spot, 26, '#fff')),
  ];
}

function magnetometer(): string[] {
  const traces = range(4, SIZE, 9).map((y) => {
    const points = range(0, SIZE, 2).map((x): Point => {
      const peaks = [shell, buried].map(
        ([atX, atY], index) => (34 - index * 8) * anomaly(x - atX, y - atY - 12, 15 + index * 6),
      );
      const noise = Math.sin(x / 7 + y) * Math.sin(x / 19 + y / 3);
      return [x, y - peaks.reduce((sum, peak) => sum + peak, noise)];
    });
    return fill(`${line(points)}h9v20H-9v-20`, '#0b3a43', {
      stroke: night.accent,
      'stroke-opacity': 0.75,
    });
  });
  return [
    fill(SQUARE, '#0b3a43'),
    ...traces,
    ...[shell, buried].map((spot) => brackets(spot, 26, '#fff')),
  ];
}

function fused(): string[] {
  const target = (spot: Point): string[] => [
    circle(spot, 26, {
      fill: night.hazard,
      'fill-opacity': 0.14,
      stroke: night.hazard,
      'stroke-opacity': 0.6,
    }),
    fill(`M${spot[0]} ${spot[1] + 11}l-11-18h22z`, night.hazard),
  ];
  return [
    fill(SQUARE, night.soil),
    stroke(
      range(45, SIZE - 1, 45).map((at) => `M${at} 0v${SIZE}M0 ${at}h${SIZE}`),
      night.faint,
      0.6,
    ),
    stroke(TRACK, night.line, 20),
    stroke(TRACK, night.soil, 18),
    ...crowns().map((crown) => fill(crown, night.land, { stroke: night.line })),
    fill('M20 20h166q56 66 154 80v240H20z', night.accent, {
      'fill-opacity': 0.07,
      stroke: night.accent,
    }),
    stroke(line(surveyLines(48, 312, range(116, 320, 29))), night.line, 1.2, {
      'stroke-dasharray': '1 5',
    }),
    ...[shell, mine, buried].flatMap(target),
  ];
}

/** One field with three objects, as each instrument sees it, and the fused result. */
export function sensorViews(): Record<string, Drawing> {
  return Object.fromEntries(
    Object.entries({ camera, thermal, magnetometer, fused }).map(([name, draw]) => [
      name,
      { width: SIZE, height: SIZE, parts: draw() },
    ]),
  );
}
