import { brackets, corners, night, projectile } from './motifs';
import {
  circle,
  element,
  fill,
  line,
  range,
  ring,
  seeded,
  stroke,
  type Drawing,
  type Point,
} from './svg';

/** An upright plane, seen from the same side as the maps. */
const upright = ([x, y]: Point, ...children: string[]): string =>
  element('g', { transform: `matrix(.8 .36 0 1 ${x} ${y})` }, ...children);
const square = (x: number, y: number, size: number): string =>
  `M${x} ${y}h${size}v${size}h${-size}z`;
const rows = (x: number, y: number, size: number, gap: number): string =>
  stroke(
    range(x + gap, x + size - 2, gap).map((at) => `M${at} ${y}v${size}`),
    night.faint,
    1.5,
  );

function labelledTiles(): string[] {
  const random = seeded(9);
  return range(0, 15).flatMap((index) => {
    const [x, y] = [10 + (index % 4) * 82, 10 + Math.floor(index / 4) * 82];
    const centre: Point = [x + 37, y + 37];
    const object = [0, 3, 5, 10, 12, 15].includes(index)
      ? [
          projectile(centre, Math.round(random(0, 360)), 0.75, night.hazard),
          brackets(centre, 26, night.hazard),
        ]
      : [
          fill(
            ring(
              range(0, 5).map((turn) => [
                centre[0] + random(5, 17) * Math.cos(turn),
                centre[1] + random(5, 17) * Math.sin(turn),
              ]),
            ),
            night.line,
          ),
        ];
    return [
      fill(square(x, y, 74), night.land, { stroke: night.faint }),
      rows(x, y, 74, 9),
      ...object,
    ];
  });
}

function activations(count: number, size: number): string[] {
  const random = seeded(count);
  const step = size / count;
  const cells = range(0, count * count - 1).map((index) => {
    const centre: Point = [
      ((index % count) + 0.5) * step,
      (Math.floor(index / count) + 0.5) * step,
    ];
    const strength = random(0, 1) ** 2;
    return circle(centre, 2 + strength * step * 0.26, {
      fill: night.accent,
      opacity: 0.3 + strength * 0.7,
    });
  });
  return [
    fill(square(0, 0, size), night.soil, { 'fill-opacity': 0.86, stroke: night.accent }),
    ...cells,
  ];
}

/** Labelled tiles, the layers of a model, and the candidates that it marks on a new image. */
export function modelLayers(): Drawing {
  const frame = (size: number): string =>
    fill(square(0, 0, size), night.soil, { stroke: night.line });
  const found: Point[] = [
    [84, 92],
    [226, 150],
    [128, 248],
  ];
  const planes: { at: Point; size: number; parts: string[] }[] = [
    {
      at: [690, 60],
      size: 320,
      parts: [
        frame(320),
        rows(0, 0, 320, 10),
        ...found.flatMap((spot, index) => [
          projectile(spot, 40 + index * 110, 0.6, night.ink),
          brackets(spot, 28, night.hazard),
        ]),
      ],
    },
    { at: [590, 216], size: 150, parts: activations(4, 150) },
    { at: [450, 216], size: 210, parts: activations(7, 210) },
    { at: [290, 218], size: 270, parts: activations(11, 270) },
    { at: [40, 262], size: 340, parts: [frame(340), ...labelledTiles()] },
  ];
  const edges = planes.map(({ at: [x, y], size }) =>
    corners(0, 0, size).map(([u, v]): Point => [x + u * 0.8, y + u * 0.36 + v]),
  );
  const links = range(0, 3).map((corner) =>
    line(edges.flatMap((edge) => edge.slice(corner, corner + 1))),
  );
  return {
    width: 1000,
    height: 780,
    parts: [
      stroke(links, night.line, 1, { 'stroke-dasharray': '2 6' }),
      ...planes.map(({ at, parts }) => upright(at, ...parts)),
    ],
    marks: [
      [110, 680],
      [590, 580],
      [860, 510],
    ],
  };
}
