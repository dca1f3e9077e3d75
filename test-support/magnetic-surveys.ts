import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { eastNorthM, movedBy } from '@/lib/geo/offset';
import type { Position } from '@/lib/geo/position';
import { containsPosition, shapeFromCorners, type Shape } from '@/lib/geo/shape';
import { processReadings, unsearchedGround } from '@/lib/magnetic/process';
import {
  seededRandom,
  simulateReadings,
  type BuriedItem,
  type PathFix,
  type Simulated,
  type Simulation,
} from '@/lib/magnetic/simulate';
import type { MagneticPick } from '@/lib/records/schemas/magnetic-run';

/** A flight's readings, with what lay in the ground. */
export interface MagneticSurvey extends Simulated {
  zone: Shape;
  areaHa: number;
  swathM: number;
  accuracyM: number;
  lagS: number;
}

export const surveyNames = ['open-field', 'close-pairs', 'fence-and-rock', 'empty'];

export function surveyLog(name: string): Buffer {
  return gunzipSync(readFileSync(`test-support/magnetic/${name}/log.csv.gz`));
}

/** One of the surveys in `test-support/magnetic`. */
export function storedSurvey(name: string): MagneticSurvey {
  const [{ zone, flight }, { items, areaHa, lagS }] = ['field', 'truth'].map((file) =>
    JSON.parse(readFileSync(`test-support/magnetic/${name}/${file}.json`, 'utf8')),
  );
  const lines = surveyLog(name).toString().trim().split('\n');
  const rows = lines.slice(1).map((line) => line.split(','));
  const column = (index: number): Float64Array =>
    Float64Array.from(rows, (row) => Number(row[index]));
  const date = new Date(rows[0]?.[0] ?? NaN);
  const probe = {
    timeS: Float64Array.from(rows, ([time = '']) => (Date.parse(time) - +date) / 1000),
    ...{ lat: column(1), lon: column(2), heightM: Float32Array.from(column(3)) },
    nT: column(4).map((value) => value || NaN),
  };
  const { swathM, accuracyM } = flight;
  const readings = { probes: [probe], rateHz: 20, date };
  return { readings, items, zone, areaHa, lagS, swathM, accuracyM };
}

export interface SurveyPlan extends Pick<Simulation, 'seed' | 'rateHz' | 'lagS' | 'troubles'> {
  corner: Position;
  /** Of the first line, in degrees from north. */
  heading?: number;
  spacingM?: number;
  heightM?: number;
  speedMps?: number;
  /** Across the lines, and along them. */
  widthM?: number;
  lengthM?: number;
  /** How many of each are buried. */
  dipoles?: number;
  longItems?: number;
  heaps?: number;
  /** Steel posts, a metre beyond the last line. */
  hasFence?: boolean;
}

/** A rectangle flown to and fro, with half circles beyond its ends. */
export function simulatedSurvey(plan: SurveyPlan): MagneticSurvey {
  const { seed, corner, heading = 0, spacingM = 2, heightM = 1, speedMps = 3, lagS = 0 } = plan;
  const { widthM = 40, lengthM = 60, dipoles = 20, longItems = 0, heaps = 0 } = plan;
  const random = seededRandom(seed + 1000);
  const between = (low: number, high: number): number => low + random() * (high - low);
  const [sin, cos] = [Math.sin((heading * Math.PI) / 180), Math.cos((heading * Math.PI) / 180)];
  const place = (across: number, along: number): Position =>
    movedBy(corner, across * cos + along * sin, along * cos - across * sin);

  const path: PathFix[] = [];
  const flyTo = (across: number, along: number): void => {
    const [before, position] = [path.at(-1), place(across, along)];
    const timeS = before ? before.timeS + apartM(before, position) / speedMps : 0;
    path.push({ ...position, timeS, heightM: heightM + 0.08 * Math.sin(timeS / 2.3) });
  };
  const steps = Math.ceil((lengthM + 10) / 2);
  for (let line = 0; line * spacingM < widthM; line++) {
    const [across, way, phase] = [(line + 0.5) * spacingM, line % 2 ? -1 : 1, between(0, 7)];
    for (let step = 0; step <= steps; step++) {
      const wobbleM = 0.15 * Math.sin(phase + step / 3) * Math.sin((Math.PI * step) / steps);
      flyTo(across + wobbleM, lengthM / 2 + way * (step / steps - 0.5) * (lengthM + 10));
    }
    for (let angle = Math.PI / 6; angle < 3; angle += Math.PI / 6) {
      const beyondM = lengthM / 2 + 5 + (spacingM / 2) * Math.sin(angle);
      flyTo(across + (spacingM / 2) * (1 - Math.cos(angle)), lengthM / 2 + way * beyondM);
    }
  }

  const items: BuriedItem[] = [];
  const bury = (count: number, what: () => Omit<BuriedItem, 'lat' | 'lon'>): void => {
    for (const wanted = items.length + count; items.length < wanted;) {
      const position = place(between(1, widthM - 1), between(1, lengthM - 1));
      if (items.every((item) => apartM(item, position) > 4)) items.push({ ...position, ...what() });
    }
  };
  const large = () => ({ depthM: between(0.2, 0.8), momentAm2: between(2, 8) });
  bury(heaps, () => ({ ...large(), heapRadiusM: between(1, 2.5) }));
  bury(longItems, () => ({ ...large(), lengthM: between(1.5, 4) }));
  bury(dipoles, () => {
    const size = random();
    return { momentAm2: 0.1 * 30 ** size, depthM: between(0.05, 0.4 + size) };
  });
  const posts = Array.from({ length: plan.hasFence ? lengthM / 2.5 : 0 }, (_, post) => ({
    ...place(widthM + 1, post * 2.5),
    ...{ depthM: -0.4, momentAm2: between(3, 8) },
  }));

  const date = new Date('2026-05-12T07:30:00Z');
  const simulated = simulateReadings({ ...plan, path, date, items: [...items, ...posts] });
  const corners = [place(0, 0), place(widthM, 0), place(widthM, lengthM), place(0, lengthM)];
  return {
    ...{ readings: simulated.readings, items: simulated.items.slice(0, items.length) },
    ...{ zone: shapeFromCorners(corners), areaHa: (widthM * lengthM) / 10_000 },
    ...{ swathM: spacingM, accuracyM: 0.3, lagS },
  };
}

/** Other latitudes, headings, spacings, lags, rates and heights than the stored surveys have. */
export const surveyPlans: Record<string, Omit<SurveyPlan, 'seed'>> = {
  Angola: { corner: { lat: -12.8, lon: 17.6 }, heading: 90, lagS: 0.35 },
  Laos: { corner: { lat: 15.1, lon: 106.3 }, heading: 40, spacingM: 1.5, lagS: -0.2, rateHz: 50 },
  'South Sudan': { corner: { lat: 8.5, lon: 31 }, heading: 160, lagS: 0.1, heightM: 0.8 },
  Finland: { corner: { lat: 67, lon: 26 }, heading: 290, spacingM: 1, rateHz: 10, speedMps: 2 },
};

export function apartM(from: Position, to: Position): number {
  const { eastM, northM } = eastNorthM(from, to);
  return Math.hypot(eastM, northM);
}

export function searchRadiusM(survey: MagneticSurvey, pick: MagneticPick): number {
  return 3.5 * Math.hypot(survey.accuracyM, pick.accuracyM);
}

/** As many pairs within 1 m as can be made one to one, nearest first. By pick, it gives the item. */
function paired(items: Position[], picks: Position[]): Map<number, number> {
  const near = items.map((item) =>
    picks
      .map((pick, index) => ({ index, distanceM: apartM(item, pick) }))
      .filter(({ distanceM }) => distanceM <= 1)
      .sort((a, b) => a.distanceM - b.distanceM),
  );
  const pairs = new Map<number, number>();
  const pair = (item: number, tried: Set<number>): boolean =>
    (near[item] ?? []).some(({ index }) => {
      if (tried.has(index)) return false;
      const holder = pairs.get(index);
      tried.add(index);
      return (holder === undefined || pair(holder, tried)) && Boolean(pairs.set(index, item));
    });
  const nearestM = (item: number): number => near[item]?.[0]?.distanceM ?? 1;
  for (const item of [...items.keys()].sort((a, b) => nearestM(a) - nearestM(b)))
    pair(item, new Set());
  return pairs;
}

function ninthDecile(values: number[]): number {
  const [sorted, rank] = [values.toSorted((a, b) => a - b), 0.9 * (values.length - 1)];
  const [low = NaN, high = NaN] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return low + (high - low) * (rank % 1);
}

/** The scores that `test-support/magnetic/README.md` defines. */
export function scorePicks(results: { survey: MagneticSurvey; picks: MagneticPick[] }[]) {
  let [clear, falsePicks, areaHa, outside] = [0, 0, 0, 0];
  const errors: { positionM: number; depthM: number; moment: number }[] = [];
  const radiiM: number[] = [];
  for (const { survey, picks } of results) {
    const pairs = paired(survey.items, picks);
    clear += survey.items.filter(({ peakNt }) => peakNt >= 5).length;
    areaHa += survey.areaHa;
    picks.forEach((pick, index) => {
      const item = survey.items[pairs.get(index) ?? -1];
      if (!item) {
        if (containsPosition(survey.zone, pick)) falsePicks++;
        return;
      }
      const positionM = apartM(item, pick);
      radiiM.push(searchRadiusM(survey, pick));
      if (positionM > searchRadiusM(survey, pick)) outside++;
      // A pick with no depth or moment counts as estimating zero.
      const depthM = Math.abs((pick.depthM ?? 0) - item.depthM);
      const moment = Math.abs((pick.momentAm2 ?? 0) / item.momentAm2 - 1);
      if (item.peakNt >= 5) errors.push({ positionM, depthM, moment });
    });
  }
  return {
    ...{ clear, found: errors.length, falsePerHa: falsePicks / areaHa, outside },
    positionM: ninthDecile(errors.map(({ positionM }) => positionM)),
    depthM: ninthDecile(errors.map(({ depthM }) => depthM)),
    moment: ninthDecile(errors.map(({ moment }) => moment)),
    meanRadiusM: radiiM.reduce((sum, radiusM) => sum + radiusM, 0) / radiiM.length,
  };
}

/** A run with no settings. Its `picks` are those that reach its own threshold. */
export function pickedSurvey(survey: MagneticSurvey, measuresReach = false) {
  const options = { swathM: survey.swathM, today: new Date('2026-06-01'), measuresReach };
  const run = processReadings(survey.readings, options);
  const thresholdNt = run.figures.defaultThresholdNt;
  const picks = run.picks.filter(({ amplitudeNt }) => amplitudeNt >= thresholdNt);
  return { survey, run, picks, unsearched: unsearchedGround(run.disturbance, thresholdNt) };
}

/** The long items and heaps that are in no pick's search radius, and in no unsearched ground. */
export function lostItems({ survey, picks, unsearched }: ReturnType<typeof pickedSurvey>) {
  return survey.items.filter(
    (item) =>
      (item.lengthM || item.heapRadiusM) &&
      !picks.some((pick) => apartM(item, pick) <= searchRadiusM(survey, pick)) &&
      !(unsearched && containsPosition(unsearched, item)),
  );
}

export const clutter = { dipoles: 6, longItems: 6, heaps: 3, hasFence: true };
