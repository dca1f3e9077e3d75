// The example as the pack's builder takes it. lib/survey/example.test.ts holds it equal to the console's.
import { totalM2 } from '@/lib/analysis/coverage/measure';
import { digFigures } from '@/lib/analysis/findings/figures';
import { firstFound } from '@/lib/analysis/trial/first-found';
import { reviewFigures, summarise } from '@/lib/analysis/summary';
import type { Translator } from '@/lib/i18n/catalogues';
import type { Exclusion } from '@/lib/records/schemas/coverage';
import type { Finding } from '@/lib/records/schemas/finding';
import type { Mission, StatusCounts } from '@/lib/records/schemas/mission';
import { countOpen, isOpen, type DetectionStatus } from '@/lib/records/vocabulary';
import type { MissionSnapshot } from '@/lib/report/snapshot';
import { cast, ids, MISSION_RADIUS_KM, moments } from './cast';
import { OPEN_SEA, trees } from './ground';
import { detectionRecords, flightRecord, runRecords, targetRecord, zoneRecord } from './records';
import type { Story } from './story';
import { GAP_TOLERANCE_M2 } from './survey';

function countsOf(items: { status: DetectionStatus }[]): StatusCounts {
  const count = (wanted: DetectionStatus): number =>
    items.filter(({ status }) => status === wanted).length;
  return {
    unreviewed: count('UNREVIEWED'),
    confirmed: count('CONFIRMED'),
    dismissed: count('DISMISSED'),
    removed: count('REMOVED'),
  };
}

function missionOf({ survey, targets }: Story, t: Translator): Mission {
  const counts = countsOf(targets.flatMap(({ detections }) => detections));
  const targetCounts = countsOf(targets);
  return {
    ...{ id: ids.missionId, ...OPEN_SEA, radiusKm: MISSION_RADIUS_KM, example: true, version: 2 },
    ...{ createdAt: moments.planned, activatedAt: moments.planned, completedAt: null },
    publishedAt: null,
    ...{ counts, targetCounts, threats: countOpen(counts), openTargets: countOpen(targetCounts) },
    ...{ client: null, funder: null, region: null, archivedAt: null },
    location: t('console.invented.survey'),
    status: 'ACTIVE',
    progress: survey.coveredM2 / survey.areaM2,
    basis: 'measured',
    gapToleranceM2: GAP_TOLERANCE_M2,
  };
}

function summaryOf(story: Story, mission: Mission): MissionSnapshot['summary'] {
  const { survey, targets, zones } = story;
  const { threatLevel, coverageRateKm2PerHour } = summarise(
    {
      ...{ ...mission.counts, progress: mission.progress, basis: mission.basis },
      zones: zones.length,
      unsettledZones: zones.filter(({ status }) => status !== 'CLEAR').length,
      excludedM2: survey.areaM2 - survey.coveredM2,
      scannedM2: survey.coveredM2,
      scanHours: survey.flights.reduce((sum, { figures }) => sum + figures.durationS / 3600, 0),
    },
    null,
  );
  const counted = targets.filter(({ isSeed }) => !isSeed);
  const bySensor = survey.sensors.map((sensor) => {
    const counts = countsOf(counted.filter(({ sensors }) => sensors.includes(sensor)));
    return { sensor, counts, ...reviewFigures(counts) };
  });
  const [counts, seeds] = [countsOf(counted), targets.length - counted.length];
  const open = mission.openTargets;
  return {
    ...{ threatLevel, coverageRateKm2PerHour },
    targets: { open, counts, seeds, bySensor, ...reviewFigures(counts) },
  };
}

function coverageOf({ zones }: Story, t: Translator): MissionSnapshot['coverage'] {
  const exclusions = zones
    .filter(({ key }) => key === trees.zone)
    .map(({ id: zoneId, excludedM2: areaM2 }): Exclusion => ({
      ...{ id: ids.exclusionId, zoneId, areaM2, geometry: trees.geometry },
      ...{ createdAt: moments.planned, createdBy: cast.operator },
      reason: t('exampleSurvey.records.trees'),
    }));
  return {
    ...{ toleranceM2: GAP_TOLERANCE_M2, exclusions, skippedRows: [], shrunk: [] },
    gapCount: zones.reduce((sum, { gapCount }) => sum + gapCount, 0),
    zones: zones.map(({ id: zoneId, share, excludedM2, sensors }) => ({
      ...{ zoneId, share, excludedM2, awaitingResults: [] },
      sensors: sensors.map(({ gaps, ...figures }) => ({
        ...figures,
        gapCount: gaps.length,
        gapM2: totalM2(gaps),
      })),
    })),
  };
}

function mapOf({ survey, targets }: Story): MissionSnapshot['map'] {
  const points = targets
    .filter(({ status }) => isOpen(status))
    .map(({ id, lat, lon, status }) => ({ id, lat, lon, status, version: 1 }));
  const rings = trees.geometry.coordinates.map((ring) =>
    ring.map(([lon = NaN, lat = NaN]): [number, number] => [lon, lat]),
  );
  return {
    open: { total: points.length, points, cells: [] },
    ground: {
      ...{ detailM: 0.05, gaps: [], gapGroups: [], exclusions: [{ id: ids.exclusionId, rings }] },
      tracks: survey.flights.map(({ id: flightId, settings: { sensor, swathM }, lines }) => ({
        ...{ flightId, sensor, swathM },
        ...lines,
      })),
    },
  };
}

/** The story ends with no gap left. It has no history, since nobody did these things in a console. */
export function exampleSnapshot(story: Story, t: Translator): MissionSnapshot {
  const mission = missionOf(story, t);
  const flights = story.survey.flights.map((flight) => flightRecord(flight, story, t));
  const targets = story.targets.map(targetRecord).sort((a, b) => b.priority - a.priority);
  const detections = story.targets.flatMap(detectionRecords);
  const byAdmin = { by: cast.admin, at: moments.handedOver };
  const accepted = {
    ...byAdmin,
    decision: 'accept',
    note: t('exampleSurvey.records.seed'),
  } as const;
  const findings = story.findings.map((finding): Finding => ({
    ...finding,
    decision: finding.outcome === 'seed' ? accepted : null,
  }));
  return {
    ...{ madeAt: moments.handedOver, mission, flights, findings },
    ...{ closeUps: [], gaps: [], history: [], photos: new Map() },
    magneticRuns: runRecords(story.survey.flights),
    summary: summaryOf(story, mission),
    zones: story.zones.map((zone) => zoneRecord(zone, story, t)),
    coverage: coverageOf(story, t),
    map: mapOf(story),
    targets: [targets],
    detections: [detections.sort((a, b) => a.id.localeCompare(b.id))],
    digs: digFigures(findings, targets, flights),
    trial: {
      ...story.trial,
      ...firstFound(story.trial),
      unsettled: [],
      ...{ revealed: byAdmin, blind: true, notBlindBecause: [], earlierHaloM: null, failures: [] },
    },
  };
}
