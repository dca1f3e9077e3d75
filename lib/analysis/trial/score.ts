import { sensors as allSensors } from '@/lib/records/flight-vocabulary';
import type { TrialScore } from '@/lib/records/schemas/trial';
import type { SeedFault } from '@/lib/records/trial-vocabulary';
import { digCurve, falseAlarmsOf } from './digs';
import { answerSeeds, placeTargets, type TrialEvidence, type TrialSeed } from './evidence';
import { matchInHalo, matchOneToOne, neighboursAmong } from './match';
import { missExplainer } from './misses';
import { positionErrorsOf, rateOf, ratesByDepth, ratesByModel, roundedM } from './rates';
import { foundOnSecondTry } from './second-try';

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
