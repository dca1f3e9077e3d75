import { phrase, type Phrase } from '@/lib/errors/phrase';
import type { Sensor } from '@/lib/records/flight-vocabulary';
import { roundedSize } from '@/lib/records/measures';
import type { Target } from '@/lib/records/schemas/target';
import { isOpen, type DetectionStatus } from '@/lib/records/vocabulary';

/** What a target's place in the order of work rests on. */
export interface Evidence {
  status: DetectionStatus;
  /** One entry for each detection. The sensor is null where nobody named it. */
  sightings: readonly {
    sensor: Sensor | null;
    confidence: number | null;
    amplitudeNt?: number | null;
  }[];
  /** The sensors of the flights that covered the spot, sent their results, and reported nothing there. */
  silentSensors: readonly Sensor[];
}

export type Reason = { points: number } & (
  | { kind: 'seen'; sensor: Sensor | null; confidence: number | null }
  | { kind: 'silent'; sensor: Sensor }
  | { kind: 'size'; amplitudeNt: number }
  | { kind: 'verdict'; status: DetectionStatus }
);

const UNSTATED_CONFIDENCE = 0.5;
/** Several sensors also agree on scrap, so only their confidence above this counts for much. */
const WEAK_PERCENT = 40;
const SENSORS_COUNTED = 4;
const POINTS_FOR_SILENCE = -2;
/** Each step that an anomaly reaches adds to its priority. Migration 0030 has a copy of both. */
const SIZE_STEPS_NT = [5, 10, 20, 50, 100, 200, 500, 1000];
const POINTS_FOR_STEP = 2;
/** More than sensors and size can give, so that a confirmed target comes before every unreviewed one. */
const POINTS_FOR_CONFIRMING = 300;

/** The surest sensor gives its confidence in percent. Each further one gives what it has above 40, or 1. */
function pointsForSeeing(confidence: number, place: number): number {
  const percent = Math.round(confidence * 100);
  if (place === 0) return percent;
  return place < SENSORS_COUNTED ? Math.max(1, percent - WEAK_PERCENT) : 0;
}

function seenBy({ sightings }: Evidence): Reason[] {
  const sureness = (confidence: number | null): number => confidence ?? UNSTATED_CONFIDENCE;
  const surestFirst = sightings.toSorted((a, b) => sureness(b.confidence) - sureness(a.confidence));
  const named = new Set<Sensor | null>();
  return surestFirst
    .filter(({ sensor }) => !named.has(sensor) && named.add(sensor))
    .map(({ sensor, confidence }, place) => ({
      kind: 'seen',
      sensor,
      confidence,
      points: pointsForSeeing(sureness(confidence), place),
    }));
}

function missedBy({ sightings, silentSensors }: Evidence): Reason[] {
  return [...new Set(silentSensors)]
    .filter((sensor) => !sightings.some((sighting) => sighting.sensor === sensor))
    .map((sensor) => ({
      kind: 'silent',
      sensor,
      // A magnetometer cannot see a plastic mine, so its silence says nothing.
      points: sensor === 'magnetometer' ? 0 : POINTS_FOR_SILENCE,
    }));
}

/** A small anomaly loses nothing: it may be a small mine, or a large item that lies deep. */
function raisedBySize({ sightings }: Evidence): Reason | null {
  const amplitudeNt = sightings.reduce((most, each) => Math.max(most, each.amplitudeNt ?? 0), 0);
  const steps = SIZE_STEPS_NT.findLastIndex((step) => amplitudeNt >= step) + 1;
  return steps > 0 ? { kind: 'size', amplitudeNt, points: steps * POINTS_FOR_STEP } : null;
}

/**
 * A target's priority, with the reasons that add up to it. It is an order of work and no probability.
 * An open target has at least 1, and a closed one 0, so open targets always come first.
 */
export function prioritise(evidence: Evidence): { priority: number; reasons: Reason[] } {
  const { status } = evidence;
  const reasons = [...seenBy(evidence), ...missedBy(evidence)];
  const fromSensors = reasons.reduce((sum, { points }) => sum + points, 0);
  const size = raisedBySize(evidence);
  if (size) reasons.push(size);
  const fromSize = size?.points ?? 0;
  const earned = Math.max(1, fromSensors) + fromSize;
  const priority = isOpen(status)
    ? earned + (status === 'CONFIRMED' ? POINTS_FOR_CONFIRMING : 0)
    : 0;
  reasons.push({ kind: 'verdict', status, points: priority - fromSensors - fromSize });
  return { priority, reasons };
}

/** A reason for a priority, with the sentence that says it. */
export function wordedReason(reason: Reason): Target['reasons'][number] & { text: Phrase } {
  const { kind, points } = reason;
  if (kind === 'verdict') {
    const text = phrase('targets.reasons.verdict', { status: reason.status });
    return { kind, sensor: null, confidence: null, points, text };
  }
  if (kind === 'size') {
    const text = phrase('targets.reasons.size', { amplitude: roundedSize(reason.amplitudeNt) });
    return { kind, sensor: null, confidence: null, points, text };
  }
  const confidence = kind === 'seen' ? reason.confidence : null;
  const key = kind === 'seen' && confidence === null ? 'seenUnsure' : kind;
  const values = { sensor: reason.sensor ?? 'none', confidence: confidence ?? 0 };
  const text = phrase(`targets.reasons.${key}`, values);
  return { kind, sensor: reason.sensor, confidence, points, text };
}
