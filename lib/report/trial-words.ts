// A trial in words, for the console, the report and the public example alike.
import type { Translator } from '@/lib/i18n/catalogues';
import type { DetectionRate, MissedSeed, Trial, TrialScore } from '@/lib/records/schemas/trial';
import { shownShare } from './shown-share';

const shown = (share: number): number => shownShare(share, 0);

/** Such as "95%", "19 of 20" and "76% to 99%". */
export function rateWords(
  { value, low, high, detected, seeds }: DetectionRate,
  t: Translator,
): { percent: string; count: string; interval: string } {
  return {
    percent: t('trial.percent', { value: shown(value) }),
    count: t('trial.of', { count: detected, total: seeds }),
    interval: t('trial.interval', { low: shown(low), high: shown(high) }),
  };
}

/** A bare score, such as the example's, was all found at first. */
type Scored = TrialScore & Partial<Pick<Trial, 'firstRate'>>;

/** The rate that leads wherever one is shown. */
function leadingRate({ firstRate, detectionRate }: Scored): DetectionRate | null {
  return firstRate ?? detectionRate;
}

function hasRisen(score: Scored): boolean {
  return leadingRate(score)?.detected !== score.detectionRate?.detected;
}

/** What the count can support: 20 of 20 shows only "at least 84%". */
export function supportSentence(score: Scored, t: Translator): string {
  const rate = leadingRate(score);
  if (!rate) return t('trial.support.empty');
  const values = { ...rate, low: shown(rate.low), high: shown(rate.high) };
  if (hasRisen(score)) return t('trial.support.first', values);
  return t(rate.detected === rate.seeds ? 'trial.support.all' : 'trial.support.some', values);
}

/** What must be said beside the rate wherever it is shown. Empty for a sound trial. */
export function trialCaveats(trial: Scored & Partial<Trial>, t: Translator): string[] {
  const { notBlindBecause = [], earlierHaloM: earlierM = null, haloM, detectedLate: count } = trial;
  const { dismissed, detectionRate: rate, withdrawn = 0 } = trial;
  const retried = trial.detected.filter(({ secondTry }) => secondTry).length;
  const isUnflown = trial.detectionRate !== null && trial.bySensor.length === 0;
  return [
    ...(isUnflown ? [t('trial.caveats.noResults')] : []),
    ...notBlindBecause.map((reason) => t(`trial.caveats.${reason}`)),
    ...(earlierM === null ? [] : [t('trial.caveats.halo', { earlierM, haloM })]),
    ...(withdrawn > 0 ? [t('trial.caveats.withdrawn', { count: withdrawn })] : []),
    ...(retried > 0 ? [t('trial.caveats.secondTry', { count: retried })] : []),
    ...(count > 0 ? [t('trial.caveats.detectedLate', { count })] : []),
    ...(rate && hasRisen(trial) ? [t('trial.caveats.inTheEnd', rate)] : []),
    ...(dismissed > 0 ? [t('trial.caveats.dismissed', { count: dismissed })] : []),
  ];
}

/** A miss's likely cause in a few words, and the facts behind it. */
export function missCause(
  { cause, coveredBy, nearest }: MissedSeed,
  t: Translator,
): { label: string; detail: string } {
  const values = {
    sensors: coveredBy.map((sensor) => t(`console.sensors.${sensor}`)).join(', '),
    target: nearest?.targetId ?? '',
    distanceM: nearest?.distanceM ?? 0,
    ref: nearest?.answersFor ?? '',
  };
  const taken = nearest?.answersFor ? ` ${t('trial.why.taken', values)}` : '';
  return { label: t(`trial.causes.${cause}`), detail: t(`trial.why.${cause}`, values) + taken };
}

interface TrialFigure {
  label: string;
  /** Null where there is nothing to compute it from. */
  value: string | null;
  detail: string;
}

function falseAlarmFigure({ falseAlarms }: TrialScore, t: Translator): TrialFigure {
  const { count, inMeasuredZones, coveredHectares: hectares, perHectare, undecided } = falseAlarms;
  const counted =
    perHectare === null
      ? t('trial.figures.falseAlarmsUnmeasured', { count })
      : t('trial.figures.falseAlarmsDetail', { count: inMeasuredZones, hectares });
  const more = undecided > 0 ? ` ${t('trial.figures.undecided', { count: undecided })}` : '';
  return {
    label: t('trial.figures.falseAlarms'),
    value: perHectare === null ? null : t('trial.number', { value: perHectare }),
    detail: counted + more,
  };
}

/** The main figures, the detection rate first. None while there are no seeds. */
export function trialFigures(score: Scored, t: Translator): TrialFigure[] {
  const { positionErrors: errors } = score;
  const rate = leadingRate(score);
  if (!rate) return [];
  const words = rateWords(rate, t);
  return [
    {
      label: t(hasRisen(score) ? 'trial.figures.firstRate' : 'trial.figures.rate'),
      value: words.percent,
      detail: t('trial.figures.rateDetail', words),
    },
    {
      label: t('trial.figures.error'),
      value: errors && t('trial.metres', { value: errors.medianM }),
      detail: errors
        ? t('trial.figures.errorDetail', {
            largestM: errors.largestM,
            shiftM: Math.hypot(errors.meanEastM, errors.meanNorthM),
          })
        : t('trial.figures.errorNone'),
    },
    falseAlarmFigure(score, t),
    ...(['dismissed', 'recovered'] as const).map((name) => ({
      label: t(`trial.figures.${name}`),
      value: t('trial.of', { count: score[name], total: rate.seeds }),
      detail: t(`trial.figures.${name}Detail`),
    })),
  ];
}

interface RateGroup {
  title: string;
  rows: { label: string; rate: DetectionRate; detail?: string }[];
}

/** The rates by sensor, model and depth. A group that nothing was stated for is left out. */
export function rateGroups(score: Scored, t: Translator): RateGroup[] {
  const sensors = score.bySensor.map(({ sensor, rate, covered, positionErrors }) => {
    const count = t('trial.of', { count: covered, total: rate.seeds });
    const error = positionErrors ? `, ${t('trial.groups.error', positionErrors)}` : '';
    const detail = t('trial.groups.covered', { count }) + error;
    return { label: t(`console.sensors.${sensor}`), rate, detail };
  });
  const models = score.byModel.some(({ model }) => model) ? score.byModel : [];
  const depths = score.byDepth.some(({ depth }) => depth !== 'unstated') ? score.byDepth : [];
  return [
    { title: t('trial.groups.sensor'), rows: sensors },
    {
      title: t('trial.groups.model'),
      rows: models.map(({ model, rate }) => ({ label: model ?? t('trial.groups.unstated'), rate })),
    },
    {
      title: t('trial.groups.depth'),
      rows: depths.map(({ depth, rate }) => ({ label: t(`trial.groups.${depth}`), rate })),
    },
  ]
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, rows }) => ({
      title: hasRisen(score) ? t('trial.groups.inTheEnd', { title }) : title,
      rows,
    }));
}

/** What the curve of finds against digs comes to. */
export function curveSentence({ curve }: TrialScore, t: Translator): string {
  const last = curve.at(-1);
  if (!last || last.seeds + last.hazards === 0) return t('trial.curve.empty');
  const complete = curve.find(
    ({ seeds, hazards }) => seeds + hazards === last.seeds + last.hazards,
  );
  return t('trial.curve.summary', { ...last, needed: (complete ?? last).digs });
}
