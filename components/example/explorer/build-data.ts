import { fileAddress } from '@/components/example/addresses';
import { gapsOf, groundOf, linesOf, pointOf } from '@/components/example/drawing/project';
import { everyChoice, type Choice } from '@/lib/example/choices';
import { exampleSeeds, kinds } from '@/lib/example/objects';
import type { Story } from '@/lib/example/story';
import type { ExampleTarget, Seen, Survey } from '@/lib/example/survey';
import { messagesIn, translator, type Translator } from '@/lib/i18n/catalogues';
import type { Locale } from '@/lib/i18n/routing';
import { wordedReason } from '@/lib/analysis/priority';
import { missCause, supportSentence, trialCaveats } from '@/lib/report/trial-words';
import type { ExplorerData, ShownChoice, ShownDetection, ShownTarget } from './data';

export function shownDetection(seen: Seen, t: Translator): ShownDetection {
  const { ref, sensor, accuracyM } = seen;
  return {
    ...{ ref, sensor, accuracyM, point: pointOf(seen) },
    name: t(`exampleSurvey.sensors.${sensor}`),
    picture: { src: fileAddress(`${ref}.jpg`), alt: t('exampleSurvey.explorer.evidence', { ref }) },
  };
}

/** A target keeps the id that it has in the whole survey, whichever flights are chosen. */
export function shownTarget(target: ExampleTarget, whole: Survey, t: Translator): ShownTarget {
  const { object, priority, sensors, mayBeSeveral, searchRadiusM, detections } = target;
  const fate = object.outcome ?? (object.verdict === 'DISMISSED' ? 'dismissed' : 'waiting');
  return {
    id: whole.targets.find((other) => other.object === object)?.id ?? target.id,
    point: pointOf(target),
    radiusM: searchRadiusM,
    radius: t('exampleSurvey.counts.metres', { value: searchRadiusM }),
    priority,
    sensors,
    seenBy: detections.map(({ sensor }) => t(`exampleSurvey.sensors.${sensor}`)).join(', '),
    mayBeSeveral,
    refs: detections.map(({ ref }) => ref),
    reasons: target.reasons
      .filter(({ kind }) => kind !== 'verdict')
      .map(wordedReason)
      .map(({ text, points }) => ({
        text: t(`errors.${text.phrase}`, text.values),
        points: points > 0 ? `+${points}` : String(points).replace('-', '−'),
      })),
    fate: t(`exampleSurvey.explorer.fates.${fate}`, { model: kinds[object.kind].model ?? '' }),
  };
}

export function figuresOf({ survey, trial }: Choice, t: Translator): ShownChoice['figures'] {
  return {
    covered: t('exampleSurvey.counts.share', { share: survey.coveredM2 / survey.areaM2 }),
    detections: String(survey.flights.flatMap(({ detections }) => detections).length),
    targets: String(survey.targets.length),
    seeds: t('exampleSurvey.counts.of', {
      count: trial.detected.length,
      total: exampleSeeds.length,
    }),
  };
}

function shownChoice(choice: Choice, whole: Survey, t: Translator): ShownChoice {
  const { survey, trial } = choice;
  const figures = figuresOf(choice, t);
  return {
    figures,
    summary: t('exampleSurvey.explorer.map', figures),
    gaps: gapsOf(survey),
    gapText: t(`exampleSurvey.explorer.${survey.gapM2 > 0 ? 'gap' : 'noGap'}`, {
      areaM2: survey.gapM2,
    }),
    covered: survey.sensors.map((sensor) => {
      const share = survey.zones
        .flatMap(({ sensors, areaM2 }) => sensors.map((one) => ({ ...one, areaM2 })))
        .filter((one) => one.sensor === sensor)
        .reduce((sum, one) => sum + (one.share * one.areaM2) / survey.areaM2, 0);
      return { sensor, share, value: t('exampleSurvey.counts.share', { share }) };
    }),
    reported: survey.sensors.map((sensor) => {
      const count = survey.targets.filter(({ sensors }) => sensors.includes(sensor)).length;
      const value = t('exampleSurvey.counts.detections', { count });
      return { sensor, share: count / whole.targets.length, value };
    }),
    targets: survey.targets
      .toSorted((a, b) => b.priority - a.priority)
      .map((target) => shownTarget(target, whole, t)),
    support: [supportSentence(trial, t), ...trialCaveats(trial, t)].join(' '),
    missed: trial.missed.map((seed) => ({
      ref: seed.ref,
      what: t('exampleSurvey.explorer.seed', { model: seed.model ?? '', depthM: seed.depthM ?? 0 }),
      cause: missCause(seed, t).label,
    })),
  };
}

export async function explorerData({ survey }: Story, locale: Locale): Promise<ExplorerData> {
  const t = translator(locale);
  const { sensors, figures, marks, explorer, fuse } = messagesIn(locale).exampleSurvey;
  const { views, words, noFlight } = explorer;
  return {
    text: {
      ...{ sensors, figures, marks, views, words, noFlight, closeUp: fuse.closeUp },
      invented: t('console.invented.example'),
      scale: t('exampleSurvey.counts.metres', { value: 10 }),
    },
    ground: groundOf(t),
    flights: survey.flights.map((flight) => ({
      ...linesOf(flight),
      key: flight.key,
      sensor: flight.settings.sensor,
    })),
    detections: survey.flights.flatMap(({ detections }) =>
      detections.map((seen) => shownDetection(seen, t)),
    ),
    seeds: exampleSeeds.map((seed) => ({ ref: seed.ref, point: pointOf(seed) })),
    choices: Object.fromEntries(
      (await everyChoice(survey.flights)).map((choice) => [
        choice.survey.flights.map(({ key }) => key).join(),
        shownChoice(choice, survey, t),
      ]),
    ),
  };
}
