import { fuse } from '@/lib/analysis/fusion/estimate';
import { sensors as allSensors } from '@/lib/records/flight-vocabulary';
import type { MissedSeed, TrialScore } from '@/lib/records/schemas/trial';
import type { SeedFault } from '@/lib/records/trial-vocabulary';
import {
  answerSeeds,
  placeTargets,
  type Answers,
  type Pass,
  type PlacedTarget,
  type TrialDetection,
  type TrialEvidence,
  type TrialSeed,
} from './evidence';
import { matchInHalo, matchOneToOne, neighboursAmong } from './match';
import { positionErrorsOf, rateOf, ratesByDepth, ratesByModel, roundedM } from './rates';

/** On covered ground, a spare target within this many metres or halos was probably the seed. */
const NEAR_MISS = 3;
/** A vaguer target than this says nothing about any one seed. */
const FURTHEST_M = 30;

/** Returns the way to find the likely cause of a miss. */
function missExplainer(
  targets: readonly PlacedTarget[],
  answers: Answers,
  { haloM, sweeps }: Pick<TrialEvidence, 'haloM' | 'sweeps'>,
): (seed: TrialSeed) => Pick<MissedSeed, 'cause' | 'coveredBy' | 'nearest'> {
  const near = neighboursAmong(targets);
  const refs = new Map([...answers].map(([seed, { item }]) => [item, seed.ref]));
  return (seed) => {
    const coveredBy = sweeps(seed);
    const nearMissM = coveredBy.length > 0 ? NEAR_MISS * Math.max(1, haloM) : 0;
    const spare = near(seed, FURTHEST_M).find(
      ({ item, distanceM }) =>
        !refs.has(item) && distanceM <= Math.max(nearMissM, item.searchRadiusM),
    );
    const found = spare ?? near(seed, haloM)[0];
    const unseen = coveredBy.length > 0 ? 'not-seen' : 'never-covered';
    return {
      cause: spare ? 'too-far' : unseen,
      coveredBy,
      nearest: found
        ? {
            targetId: found.item.id,
            distanceM: roundedM(found.distanceM),
            answersFor: refs.get(found.item) ?? null,
          }
        : null,
    };
  };
}

/** Its sensor had already covered the spot and sent results, in this flight or in another. */
function isSecondTry({ sensor, arrival }: TrialDetection, passes: Pass[]): boolean {
  if (!arrival) return false;
  return passes.some((pass) =>
    pass.flightId === arrival.flightId
      ? arrival.isAddition
      : pass.sensor === sensor && pass.resultsAt < arrival.at,
  );
}

/** The detected seeds that each sensor's first pass over them would have left undetected. */
function foundOnSecondTry(
  targets: readonly PlacedTarget[],
  answers: Answers,
  { passes, haloM }: TrialEvidence,
): Set<TrialSeed> {
  if (!passes) return new Set();
  const near = neighboursAmong(targets);
  const answering = new Set([...answers.values()].map(({ item }) => item));
  const late = [...answers].filter(([seed, { item: own }]) => {
    const over = passes(seed);
    return !near(seed, haloM).some(({ item }) => {
      if (item !== own && answering.has(item)) return false;
      const first = item.detections.filter((detection) => !isSecondTry(detection, over));
      return first.length > 0 && neighboursAmong([fuse(first)])(seed, haloM).length > 0;
    });
  });
  return new Set(late.map(([seed]) => seed));
}

const M2_PER_HECTARE = 10_000;
/** A longer curve is thinned, since no drawing shows more. */
const MOST_POINTS = 400;

/** `answering` are the targets that answer for a seed. */
function digCurve(
  targets: readonly PlacedTarget[],
  answering: ReadonlySet<PlacedTarget>,
): TrialScore['curve'] {
  const points = [{ digs: 0, seeds: 0, hazards: 0 }];
  let [digs, seeds, hazards] = [0, 0, 0];
  for (const target of targets.toSorted((a, b) => b.priority - a.priority)) {
    const isSeed = answering.has(target);
    const isOrdnance = target.status === 'CONFIRMED' || target.status === 'REMOVED';
    const isHazard = isOrdnance && !isSeed && !target.acceptedAsSeed;
    digs += 1;
    seeds += Number(isSeed);
    hazards += Number(isHazard);
    if (isSeed || isHazard || digs === targets.length) points.push({ digs, seeds, hazards });
  }
  const step = Math.ceil(points.length / MOST_POINTS);
  return points.filter((_, index) => index % step === 0 || index === points.length - 1);
}

/** On real ground a target that is no seed may be ordnance, so only a dismissal makes it false. */
function falseAlarmsOf(
  targets: readonly PlacedTarget[],
  answering: ReadonlySet<PlacedTarget>,
  measured: TrialEvidence['measured'],
): TrialScore['falseAlarms'] {
  const others = targets.filter((target) => !answering.has(target) && !target.acceptedAsSeed);
  const dismissed = others.filter(({ status }) => status === 'DISMISSED');
  const inMeasuredZones = dismissed.filter((target) => measured.holds(target)).length;
  const coveredHectares = measured.coveredM2 / M2_PER_HECTARE;
  return {
    count: dismissed.length,
    inMeasuredZones,
    coveredHectares,
    perHectare: coveredHectares > 0 ? inMeasuredZones / coveredHectares : null,
    undecided: others.filter(({ status }) => status === 'UNREVIEWED').length,
  };
}

/** One finding stands for one seed. */
function recoveredSeeds({ seeds, recoveries, haloM }: TrialEvidence): Set<TrialSeed> {
  const near = neighboursAmong(seeds);
  const candidates = recoveries.map(
    (recovery) => [recovery, near(recovery, Math.max(haloM, recovery.radiusM))] as const,
  );
  return new Set([...matchOneToOne(new Map(candidates)).values()].map(({ item }) => item));
}

function failedAs({ faults = [] }: TrialSeed, fault: SeedFault): boolean {
  return faults.includes(fault);
}

/** Every figure of a blind trial. */
export async function scoreTrial(evidence: TrialEvidence): Promise<TrialScore> {
  const { seeds, haloM } = evidence;
  const targets = await placeTargets(evidence.targets);
  const answers = answerSeeds(seeds, targets, haloM);
  const answering = new Set([...answers.values()].map(({ item }) => item));
  const recovered = recoveredSeeds(evidence);
  const retried = foundOnSecondTry(targets, answers, evidence);
  const explain = missExplainer(targets, answers, evidence);

  const detections = targets.flatMap((target) => target.detections);
  const swept = seeds.map((seed) => evidence.sweeps(seed));
  const ofSensors = allSensors
    .filter((sensor) => seeds.length > 0 && evidence.sensors.includes(sensor))
    .map((sensor) => {
      const own = detections.filter((detection) => detection.sensor === sensor);
      return { sensor, matches: matchInHalo(seeds, own, haloM) };
    });

  const detected: TrialScore['detected'] = [];
  const missed: TrialScore['missed'] = [];
  for (const seed of seeds) {
    const { ref, lat, lon, model, depthM } = seed;
    const facts = { ref, lat, lon, model, depthM, recovered: recovered.has(seed) };
    const answer = answers.get(seed);
    if (!answer) missed.push({ ...facts, ...explain(seed) });
    else
      detected.push({
        ...facts,
        targetId: answer.item.id,
        errorM: roundedM(answer.distanceM),
        seenBy: ofSensors.filter(({ matches }) => matches.has(seed)).map(({ sensor }) => sensor),
        dismissed: answer.item.status === 'DISMISSED' || failedAs(seed, 'dismissed'),
        ...(retried.has(seed) && !failedAs(seed, 'missed') && { secondTry: true }),
      });
  }

  return {
    haloM,
    detectionRate: seeds.length > 0 ? rateOf(seeds, answers) : null,
    bySensor: ofSensors.map(({ sensor, matches }) => ({
      sensor,
      rate: rateOf(seeds, matches),
      covered: swept.filter((sensors) => sensors.includes(sensor)).length,
      positionErrors: positionErrorsOf(matches),
    })),
    byModel: ratesByModel(seeds, answers),
    byDepth: ratesByDepth(seeds, answers),
    positionErrors: positionErrorsOf(answers),
    falseAlarms: falseAlarmsOf(targets, answering, evidence.measured),
    curve: digCurve(targets, answering),
    dismissed: detected.filter(({ dismissed }) => dismissed).length,
    detectedLate: [...answers.keys()].filter((seed) => failedAs(seed, 'missed')).length,
    recovered: recovered.size,
    detected,
    missed,
  };
}
