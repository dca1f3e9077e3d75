// The example's flights, zones, targets and detections, in the shapes that the API gives them.
import { wordedReason } from '@/lib/analysis/priority';
import type { Position } from '@/lib/geo/position';
import { areaM2, containsPosition, centreOf, partsOf } from '@/lib/geo/shape';
import type { Translator } from '@/lib/i18n/catalogues';
import { METHOD, unsearchedGround } from '@/lib/magnetic/process';
import { formatId, idNumber } from '@/lib/records/ids';
import { measuresOf } from '@/lib/records/measures';
import type { Detection } from '@/lib/records/schemas/detection';
import type { Flight, FlightLayer } from '@/lib/records/schemas/flight';
import type { Target, TargetDetection } from '@/lib/records/schemas/target';
import type { Zone } from '@/lib/records/schemas/zone';
import type { AcceptedRun } from '@/lib/report/snapshot';
import { cast, ids, moments } from './cast';
import { mosaicOf, positionAt, type Mosaic } from './mosaics';
import { logName } from './raw-files';
import type { Story } from './story';
import type { ExampleTarget, Flown, Seen } from './survey';

const { missionId } = ids;
const created = { createdAt: moments.uploaded, createdBy: cast.operator };

function passesOver({ fixes }: Flown, zone: Story['zones'][number]): boolean {
  return fixes.some((fix) => containsPosition(zone.geometry, fix));
}

function endOf(flight: Flown | undefined): string | null {
  return flight?.fixes.at(-1)?.time.toISOString() ?? null;
}

/** The flights with mosaics come first, so each layer has its flight's number. */
const layerIdOf = (flightId: string): string => formatId('layer', idNumber('flight', flightId));

function layerRecord(flightId: string, mosaic: Mosaic): FlightLayer {
  const { lat: north, lon: west } = positionAt(mosaic, 0, 0);
  const { lat: south, lon: east } = positionAt(mosaic, mosaic.width, mosaic.height);
  return {
    ...{ id: layerIdOf(flightId), filename: mosaic.name, pixelM: mosaic.pixelM },
    ...{ bounds: { south, west, north, east }, role: 'mosaic', waiver: null },
  };
}

function markOf({ box, sensor, flightId }: Seen): TargetDetection['mark'] {
  const mosaic = mosaicOf(sensor);
  if (!box || !mosaic || flightId === null) return undefined;
  const [left, top, right, bottom] = box;
  const corner = (column: number, row: number): Position => positionAt(mosaic, column, row);
  return {
    layerId: layerIdOf(formatId('flight', flightId)),
    outline: [corner(left, top), corner(right, top), corner(right, bottom), corner(left, bottom)],
    byPerson: false,
  };
}

export function flightRecord(flight: Flown, { zones }: Story, t: Translator): Flight {
  const { id, key, settings, fixes, figures, bounds, detections } = flight;
  const mosaic = mosaicOf(settings.sensor);
  return {
    ...{ id, missionId, ...settings, ...created, version: 2 },
    name: t(`exampleSurvey.sensors.${key}`),
    ...(mosaic && { layers: [layerRecord(id, mosaic)] }),
    carried: false,
    state: 'COMPLETE',
    resultsAt: moments.uploaded,
    detections: detections.length,
    skippedRows: [],
    unchecked: false,
    zoneIds: zones.filter((zone) => passesOver(flight, zone)).map((zone) => zone.id),
    track: {
      ...{ ...figures, bounds, fixes: fixes.length, withoutFix: 0, outside: 0 },
      ...{ filename: logName(flight), uploadedAt: moments.uploaded, uploadedBy: cast.operator },
      ...{ startedAt: fixes[0]?.time.toISOString() ?? null, endedAt: endOf(flight) },
      timed: true,
      readings: flight.log ? 'checked' : 'none',
      height: 'known',
    },
  };
}

/** Each was accepted as it came. */
export function runRecords(flights: Flown[]): AcceptedRun[] {
  const runs = flights.flatMap(({ id, run }) => (run ? [{ ...run, flightId: id }] : []));
  return runs.map(({ flightId, figures, reach, picked, disturbance }, index) => {
    const thresholdNt = figures.defaultThresholdNt;
    const ground = unsearchedGround(disturbance, thresholdNt);
    const unsearched = (ground ? partsOf(ground) : [])
      .map((coordinates) => ({ type: 'Polygon', coordinates }) as const)
      .map((patch) => ({ ...centreOf(patch), areaM2: areaM2(patch) }))
      .sort((a, b) => b.areaM2 - a.areaM2);
    const acceptance = {
      ...{ by: cast.operator, at: moments.uploaded, thresholdNt, dropped: [], reason: null },
      ...{ added: picked.length, kept: 0, superseded: 0 },
    };
    return {
      ...{ id: formatId('magneticRun', index + 1), flightId, method: METHOD, figures, reach },
      ...{ acceptances: [acceptance], isCurrent: true, unsearched, superseded: [] },
      isHeightTyped: false,
    };
  });
}

export function zoneRecord(zone: Story['zones'][number], { survey }: Story, t: Translator): Zone {
  const { id, key, status, geometry, areaM2, share, gapCount, excludedM2, signedOffAt } = zone;
  return {
    ...{ id, missionId, status, geometry, areaM2, gapCount, excludedM2 },
    name: t(`console.invented.${key}`),
    centre: centreOf(geometry),
    scannedShare: share,
    lastScanAt: endOf(survey.flights.findLast((flight) => passesOver(flight, zone))),
    basis: 'measured',
    sensors: survey.sensors,
    surveyed: gapCount === 0,
    workPending: false,
    signedOffBy: signedOffAt && cast.operator,
    signedOffAt: signedOffAt?.toISOString() ?? null,
    attributes: {},
    version: 1,
  };
}

function reported(
  seen: Seen,
  { isSeed }: ExampleTarget,
): Omit<TargetDetection, 'sensor' | 'photoIds' | 'accuracyM'> {
  const { id, lat, lon, status, category, confidence, depthM, flightId } = seen;
  return {
    ...{ id, lat, lon, status, category, confidence, depthM },
    ...{ amplitudeNt: seen.amplitudeNt ?? null, momentAm2: seen.momentAm2 ?? null },
    mayBeSeveral: seen.mayBeSeveral ?? false,
    ref: null,
    ...{ ordnanceModel: null, notes: null, version: 1 },
    flightId: flightId === null ? null : formatId('flight', flightId),
    standing: isSeed ? 'seed' : null,
  };
}

export function targetRecord(target: ExampleTarget): Target {
  const { id, lat, lon, searchRadiusM, status, priority, sensors, mayBeSeveral } = target;
  return {
    ...{ id, missionId, lat, lon, searchRadiusM, status, priority, sensors, mayBeSeveral },
    ...{ workedOn: true, canTakeBack: false, version: 1 },
    ...measuresOf(target.detections),
    reasons: target.reasons.map(wordedReason),
    standing: target.isSeed ? 'seed' : null,
    detections: target.detections.map((seen) => ({
      ...reported(seen, target),
      sensor: seen.sensor,
      accuracyM: seen.accuracyM,
      mark: markOf(seen),
      photoIds: [],
    })),
  };
}

export function detectionRecords(target: ExampleTarget): Detection[] {
  return target.detections.map((seen) => ({
    ...reported(seen, target),
    ...{ missionId, targetId: target.id, ...created },
    ...{ sensor: null, detectedAt: null, positionErrorM: seen.pick?.accuracyM ?? null },
    attributes: {},
  }));
}
