import { bell, circle, element, fill, place, range, stroke, type Point } from './svg';

/** For pictures on the dark ground. Amber marks a hazard and nothing else. */
export const night = {
  ground: '#0a1114',
  land: '#112930',
  soil: '#0f1f25',
  shade: '#0b1619',
  faint: '#274c56',
  line: '#4a7c86',
  accent: '#62cbd6',
  ink: '#e6eeee',
  hazard: '#f5b13d',
};

export const day: typeof night = {
  ground: '#f6f5f1',
  land: '#ffffff',
  soil: '#e7e6dd',
  shade: '#d6d6cb',
  faint: '#c9cec6',
  line: '#8a9793',
  accent: '#0a6470',
  ink: '#101c1f',
  hazard: '#d9480f',
};

export type Palette = typeof night;
export type Projection = (x: number, y: number, z?: number) => Point;

/** A view from above and to one side, with x running right and y running left. */
export function oblique([left, top]: Point, tilt = 1): Projection {
  return (x, y, z = 0) => [left + x * 0.92 - y * 0.72, top + (x * 0.34 + y * 0.44) * tilt - z];
}

export function corners(x: number, y: number, width: number, depth = width): Point[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + depth],
    [x, y + depth],
  ];
}

/** A magnetic anomaly: a peak with a shallow trough beside it. */
export function anomaly(dx: number, dy: number, spread: number): number {
  const trough = bell(Math.hypot(dx - spread * 1.3, dy), spread * 1.2);
  return bell(Math.hypot(dx, dy), spread) - 0.24 * trough;
}

/** Back-and-forth survey lines with rounded turns, one for each of `rows`. */
export function surveyLines(left: number, right: number, rows: number[]): Point[] {
  return rows.flatMap((y, index) => {
    const [from, to] = index % 2 ? [right, left] : [left, right];
    const straight = range(0, 1, 0.02).map((share): Point => [from + (to - from) * share, y]);
    const half = ((rows[index + 1] ?? y) - y) / 2;
    const bulge = Math.sign(to - from) * Math.abs(half);
    const turn = range(0, Math.PI, Math.PI / 10).map((angle): Point => [
      to + bulge * Math.sin(angle),
      y + half * (1 - Math.cos(angle)),
    ]);
    return [...straight, ...turn];
  });
}

export function drone(at: Point, scale: number, colours: Palette): string {
  const rotor = ([x, y]: Point): string =>
    [
      stroke(`M0 0L${x} ${y + 9}`, colours.ink, 4),
      stroke(`M${x} ${y + 2}v8`, colours.ink, 8),
      element('ellipse', {
        ...{ cx: x, cy: y - 3, rx: 33, ry: 10 },
        ...{ fill: colours.accent, 'fill-opacity': 0.14, stroke: colours.accent },
      }),
      stroke(`M${x - 25} ${y + 1}l50-8`, colours.ink, 1.6),
    ].join('');
  return place(
    at,
    `scale(${scale})`,
    rotor([-58, -20]),
    rotor([40, -28]),
    stroke('M-12 6l-10 28m-9-3l20 7M14 4l10 26m-9-3l20 7', colours.line, 2.2),
    fill('M-21-5l16-10 27 7v12l-16 10-27-7z', colours.line),
    fill('M-21-5l16-10 27 7-16 10z', colours.ink),
    circle([1, 21], 7, { fill: colours.ink }),
    circle([1, 22], 3.2, { fill: colours.accent }),
    rotor([-52, 8]),
    rotor([62, 2]),
  );
}

export function projectile(at: Point, angle: number, scale: number, colour: string): string {
  return place(
    at,
    `rotate(${angle})scale(${scale})`,
    fill('M-22-5l3-1.5h3v13h-3l-3-1.5zM-14.5-6.5h17q12 0 21 6.5-9 6.5-21 6.5h-17z', colour),
  );
}

/** The triangle that marks a hazard in the field, on a stake. */
export function hazardSign(foot: Point, height: number, colour: string): string {
  return place(
    foot,
    '',
    stroke(`M0 0v${-height}`, colour, 1.2),
    fill(`M0 ${-height}l-9-15h18z`, colour),
  );
}

export function poplar(foot: Point, height: number, colours: Palette): string {
  return place(
    foot,
    `scale(${(height / 60).toFixed(2)})`,
    fill('M0-8C-15-12-10-44 0-60 10-44 15-12 0-8', colours.land, { stroke: colours.line }),
    stroke('M0 0v-40m0 20l5-7m-5-1l-4-6', colours.line),
  );
}

/** Corner brackets round a candidate. */
export function brackets(centre: Point, half: number, colour: string): string {
  const [arm, gap] = [half / 2, half];
  const d = `M${-half} ${-arm}v${-arm}h${arm}m${gap} 0h${arm}v${arm}m0 ${gap}v${arm}h${-arm}m${-gap} 0h${-arm}v${-arm}`;
  return place(centre, '', stroke(d, colour, 2));
}

/** The lines of a buried magnet's field. */
export function fieldLines(reaches: number[], colour: string): string {
  return reaches
    .flatMap((reach, index) =>
      [1, -1].map((side) =>
        element('ellipse', {
          ...{ cy: (side * reach) / 2, rx: reach * 0.85, ry: reach / 2 },
          ...{ stroke: colour, opacity: 0.8 - (0.65 * index) / reaches.length },
        }),
      ),
    )
    .join('');
}
