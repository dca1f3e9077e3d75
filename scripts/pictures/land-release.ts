import { day, hazardSign, night, type Palette } from './motifs';
import {
  around,
  dots,
  element,
  fade,
  fill,
  line,
  place,
  range,
  ring,
  stroke,
  type Drawing,
  type Point,
} from './svg';

const [WIDTH, HEIGHT] = [1280, 520];
const suspected: Point[] = [
  [150, 150],
  [420, 56],
  [900, 44],
  [1150, 170],
  [1110, 420],
  [700, 476],
  [230, 430],
];
const surveyed: Point[] = [
  [520, 170],
  [800, 104],
  [1040, 196],
  [1010, 380],
  [730, 420],
  [548, 346],
];
const cleared: Point[] = [
  [752, 216],
  [880, 182],
  [972, 238],
  [948, 336],
  [786, 344],
];
const hazards: Point[] = [
  [802, 268],
  [868, 246],
  [842, 316],
  [916, 300],
];

function contours([left, top]: Point, step: number, colours: Palette): string[] {
  const hill = (radius: number): string =>
    line(
      around(
        [0, 0],
        (angle) =>
          radius *
          (1 +
            0.16 * Math.sin(3 * angle + radius / 260) +
            0.07 * Math.sin(5 * angle - radius / 190)),
      ).map(([x, y]) => [left + x * 1.5, top + y]),
    );
  return [
    stroke(range(step, step * 26, step).map(hill), colours.faint, 0.9),
    stroke(range(step * 5, step * 26, step * 5).map(hill), colours.line, 0.9),
  ];
}

/** A suspected area shrinking through survey to the part that has to be cleared. */
export function landRelease(): Drawing {
  const lanes = range(380, 1120, 14).map((x) => `M${x} 80l90 360`);
  const area = (points: Point[], colour: string, opacity: number, dashes = 'none'): string[] => [
    fill(ring(points), colour, {
      'fill-opacity': opacity,
      stroke: colour,
      'stroke-width': 2,
      'stroke-dasharray': dashes,
    }),
    stroke(dots(points), colour, 9),
  ];
  return {
    width: WIDTH,
    height: HEIGHT,
    parts: [
      fill(`M0 0h${WIDTH}v${HEIGHT}H0z`, '#ecebe4'),
      fill(ring(suspected), day.land),
      ...contours([330, 300], 27, day),
      ...area(suspected, day.ink, 0, '7 7'),
      element('clipPath', { id: 'surveyed' }, fill(ring(surveyed), '#000')),
      stroke(lanes, day.accent, 1, { 'clip-path': 'url(#surveyed)', opacity: 0.55 }),
      ...area(surveyed, day.accent, 0.1),
      fill(ring(cleared), day.land),
      ...area(cleared, day.hazard, 0.14),
      ...hazards.map((foot) => hazardSign(foot, 16, day.hazard)),
    ],
    marks: [
      [330, 200],
      [636, 262],
      [930, 246],
    ],
  };
}

/** Contour lines that fade out to the left, to lie behind a heading. */
export function contourBackdrop(): Drawing {
  const veil = place(
    [0, 0],
    'matrix(0 1 1 0 0 0)',
    fill(`M0 0h${HEIGHT}v${WIDTH}H0z`, 'url(#veil)'),
  );
  return {
    width: WIDTH,
    height: HEIGHT,
    parts: [...contours([1090, 330], 17, night), fade('veil', night.ground, 1, 0), veil],
  };
}
