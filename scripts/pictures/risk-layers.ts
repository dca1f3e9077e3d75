import { corners, night, oblique, poplar, type Projection } from './motifs';
import {
  around,
  bell,
  fill,
  line,
  range,
  ring,
  seeded,
  stroke,
  type Drawing,
  type Point,
} from './svg';

const [WIDTH, DEPTH] = [560, 400];
const impacts: Point[] = [
  [390, 130],
  [190, 270],
];

const on = (view: Projection, points: Point[], z = 0): Point[] =>
  points.map(([x, y]) => view(x, y, z));
const sheet = (view: Projection, opacity: number): string =>
  fill(ring(on(view, corners(0, 0, WIDTH, DEPTH))), night.land, {
    'fill-opacity': opacity,
    stroke: night.line,
  });

function house(view: Projection, [x, y]: Point): string {
  const solid = (points: Point[], colour: string): string =>
    fill(ring(points), colour, { stroke: night.ink, 'stroke-width': 0.7 });
  const [right, front] = [x + 28, y + 20];
  return [
    solid(
      [view(x, front), view(right, front), view(right, front, 11), view(x, front, 11)],
      night.faint,
    ),
    solid(
      [
        view(right, front),
        view(right, y),
        view(right, y, 11),
        view(right, y + 10, 20),
        view(right, front, 11),
      ],
      night.soil,
    ),
    solid(
      [view(x, front, 11), view(right, front, 11), view(right, y + 10, 20), view(x, y + 10, 20)],
      night.line,
    ),
  ].join('');
}

function land(view: Projection): string[] {
  const plots = [
    [12, 12, 170, 160],
    [194, 12, 150, 160],
    [356, 12, 192, 160],
    [12, 210, 130, 178],
    [154, 210, 170, 178],
  ] as const;
  const fields = plots.flatMap(([x, y, width, depth], index) => {
    const rows =
      index % 2
        ? range(y + 10, y + depth - 4, 10).map((at) => line([view(x, at), view(x + width, at)]))
        : range(x + 10, x + width - 4, 10).map((at) => line([view(at, y), view(at, y + depth)]));
    return [
      stroke(rows, night.faint),
      stroke(ring(on(view, corners(x, y, width, depth))), night.line),
    ];
  });
  const homes = range(0, 7).map((index): Point => [358 + (index % 4) * 48, index < 4 ? 236 : 326]);
  return [
    sheet(view, 1),
    ...fields,
    stroke(
      [
        line([view(0, 191), view(WIDTH, 191)]),
        line([view(340, 191), view(340, DEPTH)]),
        line([view(340, 294), view(WIDTH, 294)]),
      ],
      night.accent,
      2,
    ),
    ...homes.map((at) => house(view, at)),
    ...range(360, 540, 30).map((x) => poplar(view(x, 386), 26 + (x % 7) * 2, night)),
  ];
}

function signs(view: Projection): string[] {
  const random = seeded(11);
  const spread = (): number => random(-62, 62) + random(-62, 62);
  const craters = impacts.flatMap(([x, y]) =>
    range(1, 30).map(() => {
      const radius = random(3, 8);
      return line(
        on(
          view,
          around([x + spread() * 1.2, y + spread() * 0.9], () => radius),
        ),
      );
    }),
  );
  const trench = range(0, 21).map((step): Point => [
    90 + step * 20,
    384 - step * 9 - (step % 4 < 2 ? 0 : 22),
  ]);
  return [
    sheet(view, 0.92),
    stroke(craters, night.ink, 1.1, { opacity: 0.85 }),
    stroke(line(on(view, trench)), night.accent, 2),
  ];
}

function priorities(view: Projection): string[] {
  const random = seeded(5);
  const cells = range(0, DEPTH - 40, 40).flatMap((y) =>
    range(0, WIDTH - 40, 40).map((x) => {
      const rank = impacts.reduce(
        (sum, [atX, atY]) => sum + bell(Math.hypot(x + 20 - atX, y + 20 - atY), 105),
        random(-0.1, 0.1),
      );
      const cell = ring(on(view, corners(x + 3, y + 3, 34)));
      return rank > 0.25
        ? fill(cell, night.hazard, { opacity: Math.min(1, rank * rank + 0.1) })
        : fill(cell, night.faint, { opacity: 0.6 });
    }),
  );
  return [sheet(view, 0.94), ...cells];
}

/** Land use, signs of fighting and survey priority, as three sheets of one map. */
export function riskLayers(): Drawing {
  const at = (top: number): Projection => oblique([380, top], 0.82);
  const [low, middle, high] = [at(460), at(240), at(20)];
  const posts = corners(0, 0, WIDTH, DEPTH).map((corner) =>
    line([low(...corner), high(...corner)]),
  );
  return {
    width: 1000,
    height: 780,
    parts: [
      stroke(posts, night.line, 1, { 'stroke-dasharray': '2 6' }),
      ...land(low),
      ...signs(middle),
      ...priorities(high),
    ],
    marks: [low, middle, high].map((view) => [view(WIDTH, 0)[0] + 44, view(WIDTH, 0)[1]]),
  };
}
