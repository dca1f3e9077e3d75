import { day } from './motifs';
import { bell, circle, fill, range, stroke, type Drawing } from './svg';

const [WIDTH, HEIGHT, BASE, STEP, CUT] = [760, 420, 372, 18, 416];

/** Scrap and ordnance heaped by a model's score, and the threshold that divides them imperfectly. */
export function threshold(): Drawing {
  const columns = range(29, WIDTH - 20, STEP).flatMap((x) => {
    const scrap = Math.round(17 * bell(x - 236, 150));
    const ordnance = Math.round(11 * bell(x - 548, 122));
    const y = (row: number): number => BASE - 14 - row * STEP;
    const mistaken = { scrap: x > CUT, ordnance: x < CUT };
    return [
      ...range(0, ordnance - 1).map((row) =>
        fill(`M${x} ${y(row) + 6}l-7-12h14z`, mistaken.ordnance ? day.land : day.hazard, {
          stroke: day.hazard,
          'stroke-width': 1.4,
        }),
      ),
      ...range(0, scrap - 1).map((row) =>
        circle([x, y(row + ordnance)], 6, { fill: mistaken.scrap ? day.ink : day.faint }),
      ),
    ];
  });
  return {
    width: WIDTH,
    height: HEIGHT,
    parts: [
      fill(`M${CUT} 20H${WIDTH - 10}V${BASE}H${CUT}z`, day.accent, { opacity: 0.06 }),
      ...columns,
      stroke(`M10 ${BASE}H${WIDTH - 10}m-8-5l8 5-8 5`, day.ink, 1.2),
      stroke(
        `M${CUT} 20V${BASE + 20}M${CUT - 26} 50h52m-7-6l7 6-7 6M${CUT - 19} 44l-7 6 7 6`,
        day.accent,
        2,
      ),
    ],
    marks: [
      [110, 130],
      [372, 398],
      [444, 160],
      [650, 190],
    ],
  };
}
