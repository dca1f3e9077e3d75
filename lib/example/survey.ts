// What the console's analysis makes of some of the example's flights, with no database.
import { coveredBy } from '@/lib/analysis/coverage/covers';
import { joinFixes, type JoinedTrack } from '@/lib/analysis/coverage/join';
import { measureZone, totalM2, type ZoneMeasure } from '@/lib/analysis/coverage/measure';
import { accuracyOf } from '@/lib/analysis/fusion/estimate';
import { groupDetections } from '@/lib/analysis/fusion/group';
import { factsOf, rankOf, type Sighting, type TargetFacts } from '@/lib/analysis/fusion/target';
import type { Reason } from '@/lib/analysis/priority';
import type { Position } from '@/lib/geo/position';
import { areaM2 } from '@/lib/geo/shape';
import { formatId } from '@/lib/records/ids';
import type { DetectionStatus } from '@/lib/records/vocabulary';
import { exampleFlights, type ExampleDetection, type ExampleFlight } from './flights';
import { exampleZones, trees } from './ground';
import { exampleSensors, type ExampleSensor, type FieldObject } from './objects';

/** A new mission's. */
export const GAP_TOLERANCE_M2 = 1;

export type Seen = ExampleDetection & Sighting & { id: string; sensor: ExampleSensor };

export interface Flown extends Omit<ExampleFlight, 'detections'>, JoinedTrack {
  id: string;
  detections: Seen[];
}

export interface ExampleTarget extends TargetFacts {
  id: string;
  /** What its first detection was of. */
  object: FieldObject;
  detections: Seen[];
  sweptBy: ExampleSensor[];
  priority: number;
  reasons: Reason[];
  /** A team dug up a seed here, and an admin accepted that. */
  isSeed?: boolean;
}

export type MeasuredZone = (typeof exampleZones)[number] &
  ZoneMeasure & { id: string; areaM2: number };

export interface Survey {
  flights: Flown[];
  sensors: ExampleSensor[];
  zones: MeasuredZone[];
  areaM2: number;
  coveredM2: number;
  gapM2: number;
  /** In the order in which they were made. */
  targets: ExampleTarget[];
  sweeps: (position: Position) => ExampleSensor[];
}

/** The flights with their tracks joined, and with the ids that an empty console would give. */
export async function flownFlights(): Promise<Flown[]> {
  const flown: Flown[] = [];
  let reported = 0;
  for (const [index, flight] of (await exampleFlights()).entries()) {
    const { fixes, settings } = flight;
    const columns = {
      lat: Float64Array.from(fixes, ({ lat }) => lat),
      lon: Float64Array.from(fixes, ({ lon }) => lon),
      timeS: Float64Array.from(fixes, ({ time }) => time.getTime() / 1000),
      heightM: Float64Array.from(fixes, ({ heightM }) => heightM),
      lineStarts: [],
    };
    const detections = flight.detections.map((detection): Seen => ({
      ...detection,
      id: formatId('detection', ++reported),
      flightId: index + 1,
      sensor: settings.sensor,
      accuracyM: accuracyOf(settings.accuracyM, detection.pick?.accuracyM ?? null),
      amplitudeNt: detection.pick?.amplitudeNt ?? null,
      momentAm2: detection.pick?.momentAm2 ?? null,
      mayBeSeveral: detection.pick?.mayBeSeveral ?? false,
      status: 'UNREVIEWED',
    }));
    const id = formatId('flight', index + 1);
    flown.push({ ...flight, ...joinFixes(columns, settings), id, detections });
  }
  return flown;
}

function measureZones(flown: Flown[], sensors: ExampleSensor[]): MeasuredZone[] {
  const flights = flown.map(({ settings, lines }) => ({ ...settings, joined: lines.joined }));
  const zones: MeasuredZone[] = [];
  for (const zone of exampleZones) {
    const measure = measureZone({
      zone: zone.geometry,
      exclusions: zone.key === trees.zone ? [trees.geometry] : [],
      // A zone that required no sensor would count as covered.
      sensors: sensors.length > 0 ? sensors : ['camera'],
      flights,
      toleranceM2: GAP_TOLERANCE_M2,
    });
    const id = formatId('zone', zones.length + 1);
    zones.push({ ...zone, ...measure, id, areaM2: areaM2(zone.geometry) });
  }
  return zones;
}

/** The target as a verdict leaves it. */
export function withStatus(target: ExampleTarget, status: DetectionStatus): ExampleTarget {
  const detections = target.detections.map((detection) => ({ ...detection, status }));
  return { ...target, status, detections, ...rankOf(detections, target.sweptBy) };
}

/** Coverage and targets from these flights alone, before anybody has reviewed them. */
export async function surveyOf(flights: Flown[]): Promise<Survey> {
  const passes = flights.map(({ settings, lines }) => ({
    sensor: settings.sensor,
    covers: coveredBy(lines.joined, settings.swathM),
  }));
  const sensors = exampleSensors.filter((one) => passes.some(({ sensor }) => sensor === one));
  const sweeps: Survey['sweeps'] = (position) =>
    sensors.filter((one) =>
      passes.some(({ sensor, covers }) => sensor === one && covers(position)),
    );

  const groups = await groupDetections(flights.flatMap(({ detections }) => detections));
  const targets = groups.flatMap((detections, index): ExampleTarget[] => {
    const facts = factsOf(detections);
    const sweptBy = sweeps(facts);
    const made = { ...facts, id: formatId('target', index + 1), detections, sweptBy };
    return detections
      .slice(0, 1)
      .map(({ object }) => ({ ...made, object, ...rankOf(detections, sweptBy) }));
  });

  const zones = measureZones(flights, sensors);
  return {
    flights,
    sensors,
    zones,
    areaM2: totalM2(zones),
    coveredM2: zones.reduce((sum, zone) => sum + zone.share * zone.areaM2, 0),
    gapM2: totalM2(zones.flatMap((zone) => zone.sensors.flatMap(({ gaps }) => gaps))),
    targets,
    sweeps,
  };
}
