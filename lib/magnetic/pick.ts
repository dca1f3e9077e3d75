import { dipoleNt, type Dipole } from './dipole';
import { placeErrorM } from './fit';
import { apartM, Cells, pointOf } from './nearby';
import { Sources, type Source } from './sources';
import { clamp, dot } from './statistics';
import type { Anomaly, Survey } from './survey';
import { Window } from './window';

/** Neither follows the noise: ground where noise would hide them is unsearched instead. */
export const [DEFAULT_THRESHOLD_NT, LOWEST_THRESHOLD_NT] = [3.5, 2];

/** A search radius is at least this many times a pick's accuracy. */
const RADIUS_PER_ACCURACY = 3.5;
const LEAST_ACCURACY_OF_SEVERAL_M = 0.4;
/** A dipole that explains less than the first is in doubt, and one below the second gives no depth. */
const [GOOD_FIT, LEAST_FIT] = [0.7, 0.4];
/** Dipoles closer than this share of their distance from the sensor cannot be told apart. */
const RESOLUTION = 0.7;
const LONGEST_ITEM_M = 5;
/** More than three dipoles within this distance are a heap rather than so many items. */
const CROWD_M = 3.5;
/** What the dipoles leave is an anomaly if it is this many times the expected error. */
const UNEXPLAINED_ERRORS = 4.5;

export interface Picked {
  /** Strongest first, down to the lowest threshold. */
  anomalies: Anomaly[];
  sources: Sources;
  /** The sources that stand for something other than one clean dipole. */
  doubtful: Source[];
}

/** Sources that lie on top of each other. */
function clustersOf(sources: Sources): Source[][] {
  const seen = new Set<Source>();
  const clusters = [];
  for (const first of sources.all) {
    if (seen.has(first)) continue;
    seen.add(first);
    const others = sources
      .near(first.dipole, RESOLUTION * first.belowM)
      .filter(
        (other) =>
          !seen.has(other) && apartM(first.dipole, other.dipole) < RESOLUTION * other.belowM,
      );
    for (const other of others) seen.add(other);
    clusters.push([first, ...others] as const);
  }
  return clusters.map((cluster) => [...cluster]);
}

/**
 * A long item shows only its two poles, and each passes for a dipole: one points up and the other down.
 * This is how far the other end would be, or 0.
 */
function otherEndM(sources: Sources, { dipole, belowM }: Source): number {
  const pole = (of: Dipole, below: number): number => of.moment.z / below ** 1.5;
  const other = sources.near(dipole, LONGEST_ITEM_M).find((each) => {
    const ratio = -pole(each.dipole, each.belowM) / pole(dipole, belowM);
    return ratio > 1 / 3 && ratio < 3;
  });
  return other ? apartM(other.dipole, dipole) : 0;
}

function anomalyOf(sources: Sources, cluster: Source[]): Anomaly | null {
  const [first] = cluster;
  if (!first) return null;
  const { dipole, belowM } = first;
  const { left, survey } = sources;
  const fieldAt = (i: number): number => {
    let nT = 0;
    for (const each of cluster)
      nT += dipoleNt(each.dipole, survey.along, left.x[i] ?? 0, left.y[i] ?? 0, left.z[i] ?? 0);
    return nT;
  };
  const members = sources.search(dipole, sources.windowM(belowM));
  let [amplitudeNt, nearestM] = [0, sources.windowM(belowM)];
  for (const i of members) {
    amplitudeNt = Math.max(amplitudeNt, Math.abs(fieldAt(i)));
    nearestM = Math.min(nearestM, apartM(pointOf(left, i), dipole));
  }
  if (amplitudeNt < LOWEST_THRESHOLD_NT) return null;

  const window = new Window(left, members, sources.errorAt);
  const { count, data, weight, ends } = window;
  const own = new Float64Array(count);
  for (let k = 0; k < count; k++) own[k] = fieldAt(window.numbers[k] ?? 0) * (weight[k] ?? 0);
  window.flatten(own);
  // The fit is judged where the anomaly is, and not by the noise or the neighbours around it.
  let [explained, unexplained, misfit, core] = [0, 0, 0, 0];
  const towards = { x: 0, y: 0 };
  for (let k = 0; k < count; k++) {
    const [dx, dy] = [(window.x[k] ?? 0) - dipole.x, (window.y[k] ?? 0) - dipole.y];
    const fromM = Math.sqrt(dx * dx + dy * dy) || 1;
    towards.x += dx / fromM / count;
    towards.y += dy / fromM / count;
    if (fromM > nearestM + belowM) continue;
    explained += ((own[k] ?? 0) / (weight[k] ?? 1)) ** 2;
    unexplained += ((data[k] ?? 0) / (weight[k] ?? 1)) ** 2;
    misfit += (data[k] ?? 0) ** 2;
    core++;
  }
  const fit = explained / (explained + unexplained) || 0;
  const excess = Math.sqrt(misfit / core) || 0;
  const lines = ends.filter((end, pass) => {
    const part = own.subarray(ends[pass - 1] ?? 0, end);
    return dot(part, part, part.length) > 9;
  }).length;
  const isAtEdge = Math.hypot(towards.x, towards.y) > 0.55;
  const isLoose = lines < 2 || isAtEdge;
  const lengthM = otherEndM(sources, first);
  const crowd = sources.near(dipole, CROWD_M).slice(1);
  const mayBeSeveral =
    cluster.length > 1 ||
    crowd.length > 2 ||
    lengthM > 0 ||
    isLoose ||
    fit < GOOD_FIT ||
    excess > 2;

  // Errors of neighbouring samples go together, so the formal error is too small.
  const formalM = 1.5 * Math.max(1, excess) * placeErrorM(window, survey.along, dipole);
  let accuracyM = Math.hypot(Math.min(formalM || belowM, belowM), 0.05);
  // Three dipoles close together may be the rim of one heap, so their radii meet.
  const crowdM = crowd[1] ? 0.6 * apartM(crowd[1].dipole, dipole) : 0;
  accuracyM = Math.max(accuracyM, (first.rivalM ?? 0) / 2.5, crowdM / RADIUS_PER_ACCURACY);
  if (mayBeSeveral) {
    const extentM = Math.max(...cluster.map((each) => apartM(each.dipole, dipole)));
    const holdsM = Math.max(extentM + belowM + (isLoose ? nearestM : 0), 0.75 * lengthM);
    accuracyM = Math.max(accuracyM, LEAST_ACCURACY_OF_SEVERAL_M, holdsM / RADIUS_PER_ACCURACY);
  }
  const { x, y } = dipole;
  const isSized = fit >= LEAST_FIT && cluster.length === 1;
  return {
    x,
    y,
    dipole: isSized ? dipole : null,
    amplitudeNt,
    fit: clamp(fit, 0, 1),
    accuracyM,
    mayBeSeveral,
  };
}

/** What no dipole explains widens the pick that it belongs to, or else is a pick of its own. */
function addUnexplained(sources: Sources, anomalies: Anomaly[]): void {
  const cells = new Cells<Anomaly>(8);
  for (const anomaly of anomalies) cells.at(anomaly.x, anomaly.y).push(anomaly);
  const reachM = 1.5 * sources.heightM + 0.5;
  for (const peak of sources.peaks(UNEXPLAINED_ERRORS, LOWEST_THRESHOLD_NT)) {
    const point = pointOf(sources.left, peak);
    const amplitudeNt = Math.abs(sources.residual[peak] ?? 0);
    const [owner] = cells
      .around(point, reachM)
      .flat()
      .filter((anomaly) => apartM(anomaly, point) <= reachM)
      .sort((a, b) => apartM(a, point) - apartM(b, point));
    const holdsM = owner ? apartM(owner, point) + sources.heightM / 2 : reachM;
    const accuracyM = Math.max(LEAST_ACCURACY_OF_SEVERAL_M, holdsM / RADIUS_PER_ACCURACY);
    if (owner) {
      owner.mayBeSeveral = true;
      owner.accuracyM = Math.max(owner.accuracyM, accuracyM);
      owner.amplitudeNt = Math.max(owner.amplitudeNt, amplitudeNt);
    } else {
      const anomaly = {
        ...point,
        dipole: null,
        amplitudeNt,
        fit: 0,
        accuracyM,
        mayBeSeveral: true,
      };
      anomalies.push(anomaly);
      cells.at(point.x, point.y).push(anomaly);
    }
  }
}

/** Finds the anomalies and fits their dipoles. It changes nothing in the survey. */
export function pickAnomalies(
  survey: Survey,
  onProgress: (share: number) => void = () => {},
): Picked {
  const sources = new Sources(survey);
  sources.explain(onProgress);
  const found = clustersOf(sources).flatMap((cluster) => {
    const anomaly = anomalyOf(sources, cluster);
    return anomaly ? [{ cluster, anomaly }] : [];
  });
  const anomalies = found.map(({ anomaly }) => anomaly);
  addUnexplained(sources, anomalies);
  for (const anomaly of anomalies)
    anomaly.accuracyM = Math.hypot(anomaly.accuracyM, survey.lagErrorM);
  return {
    anomalies: anomalies.sort((a, b) => b.amplitudeNt - a.amplitudeNt),
    sources,
    doubtful: found.flatMap(({ cluster, anomaly }) => (anomaly.mayBeSeveral ? cluster : [])),
  };
}
