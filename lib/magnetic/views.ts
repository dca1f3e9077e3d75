import Flatbush from 'flatbush';
import type { AnomalyView } from '@/lib/records/schemas/magnetic-run';
import { filledWithinM, gridded } from './anomaly-map';
import { dipoleNt } from './dipole';
import type { Anomaly, Survey } from './survey';

const SIDE_M = 8;
const CELLS = 16;
const MOST_PROFILE_POINTS = 60;

/** The sum turns -0, which JSON cannot hold, into 0. */
function rounded(value: number, digits: number): number {
  return Number(value.toFixed(digits)) + 0;
}

/**
 * Gives what the magnetometer saw at each anomaly. The fitted picture is drawn from the same places
 * as the measured one, and holds the neighbours' dipoles too, so a good fit looks the same.
 */
export function viewer(survey: Survey, anomalies: Anomaly[]): (anomaly: Anomaly) => AnomalyView {
  const { x, y, z, nT, stretch } = survey.samples;
  const index = new Flatbush(nT.length);
  for (let at = 0; at < nT.length; at++) index.add(x[at] ?? 0, y[at] ?? 0);
  index.finish();
  const withinM = filledWithinM(survey.swathM);
  const halfM = SIDE_M / 2;

  return (anomaly) => {
    const offsetOf = (at: number): [number, number] => [
      (x[at] ?? NaN) - anomaly.x,
      (y[at] ?? NaN) - anomaly.y,
    ];
    const dipoles = anomalies
      .filter((other) => Math.abs(other.x - anomaly.x) < SIDE_M)
      .filter((other) => Math.abs(other.y - anomaly.y) < SIDE_M)
      .flatMap(({ dipole }) => dipole ?? []);
    const measured = (at: number): number => nT[at] ?? NaN;
    const fitted = (at: number): number =>
      dipoles.reduce(
        (sum, dipole) => sum + dipoleNt(dipole, survey.along, x[at] ?? 0, y[at] ?? 0, z[at] ?? 0),
        0,
      );

    const edgeM = halfM + withinM;
    const near = index.search(
      ...([anomaly.x - edgeM, anomaly.y - edgeM, anomaly.x + edgeM, anomaly.y + edgeM] as const),
    );
    const places = { x: near.map((at) => offsetOf(at)[0]), y: near.map((at) => offsetOf(at)[1]) };
    const grid = {
      westM: -halfM,
      northM: halfM,
      cellM: SIDE_M / CELLS,
      width: CELLS,
      height: CELLS,
    };
    const picture = (valueAt: (at: number) => number): (number | null)[][] => {
      const cells = gridded({ ...places, nT: near.map(valueAt) }, grid, withinM);
      return Array.from({ length: CELLS }, (_, row) =>
        Array.from(cells.subarray(row * CELLS, (row + 1) * CELLS), (value) =>
          Number.isNaN(value) ? null : Math.round(10 * value) / 10 + 0,
        ),
      );
    };

    const [closest = 0] = index.neighbors(anomaly.x, anomaly.y, 1);
    const [closestX, closestY] = offsetOf(closest);
    const line = [{ at: closest, alongM: 0 }];
    for (const way of [-1, 1]) {
      for (let at = closest + way, alongM = 0; stretch[at] === stretch[closest]; at += way) {
        const [[toX, toY], [fromX, fromY]] = [offsetOf(at), offsetOf(at - way)];
        alongM += way * Math.hypot(toX - fromX, toY - fromY);
        if (Math.abs(alongM) > halfM) break;
        line.push({ at, alongM });
      }
    }
    const step = Math.ceil(line.length / MOST_PROFILE_POINTS);
    return {
      sideM: SIDE_M,
      measuredNt: picture(measured),
      fittedNt: anomaly.dipole && picture(fitted),
      profile: line
        .filter(({ at }) => (at - closest) % step === 0 && !Number.isNaN(measured(at)))
        .sort((a, b) => a.at - b.at)
        .map(({ at, alongM }) => ({
          alongM: rounded(alongM, 2),
          measuredNt: rounded(measured(at), 1),
          fittedNt: anomaly.dipole && rounded(fitted(at), 1),
        })),
      lineOffsetM: rounded(Math.hypot(closestX, closestY), 2),
    };
  };
}
