import { phraser } from '@/lib/errors/describe';
import type { ExportedPoint } from './flatten';
import type { Locale } from '@/lib/i18n/routing';
import { PERSON_MARK } from '@/lib/records/layer-vocabulary';
import type { Target, TargetDetection } from '@/lib/records/schemas/target';

/** The different values that a target's detections have, as one text. */
function listOf(
  { detections }: Target,
  field: Exclude<keyof TargetDetection, 'mark'>,
): string | null {
  return [...new Set(detections.flatMap((each) => each[field] ?? []))].join(' | ') || null;
}

/** Targets in the shape that every export format writes. What only a target has becomes attributes. */
export async function* asExported(
  batches: AsyncIterable<Target[]> | Iterable<Target[]>,
  locale: Locale,
): AsyncGenerator<ExportedPoint[]> {
  const say = phraser(locale);
  const toPoint = (target: Target): ExportedPoint => {
    const { id, lat, lon, status, priority, searchRadiusM, mayBeSeveral, detections } = target;
    const confidences = detections.flatMap(({ confidence }) => confidence ?? []);
    const depths = detections.flatMap(({ depthM }) => depthM ?? []);
    const markedOn = detections.flatMap(({ mark }) => (mark?.byPerson ? mark.layerId : []));
    const reasons = target.reasons.map(({ text }) => (typeof text === 'string' ? text : say(text)));
    return {
      id,
      lat,
      lon,
      status,
      standing: target.standing,
      ref: null,
      category: detections.find(({ category }) => category)?.category ?? null,
      ordnanceModel: listOf(target, 'ordnanceModel'),
      confidence: confidences.length > 0 ? Math.max(...confidences) : null,
      sensor: listOf(target, 'sensor'),
      // The shallowest, because that is where a spade can first meet it.
      depthM: depths.length > 0 ? Math.min(...depths) : null,
      amplitudeNt: target.amplitudeNt,
      momentAm2: target.momentAm2,
      detectedAt: null,
      notes: listOf(target, 'notes'),
      positionErrorM: null,
      flightId: listOf(target, 'flightId'),
      attributes: {
        priority,
        searchRadiusM,
        mayBeSeveral,
        ...(target.standing && { standing: target.standing }),
        ...(markedOn.length > 0 && { [PERSON_MARK]: [...new Set(markedOn)].join(' | ') }),
        detections: listOf(target, 'id'),
        ...(detections.some(({ ref }) => ref) && { refs: listOf(target, 'ref') }),
        reasons: reasons.join(' | '),
      },
    };
  };
  for await (const batch of batches) yield batch.map(toPoint);
}
