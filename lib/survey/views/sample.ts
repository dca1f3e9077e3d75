import { accuracy } from '@/lib/analysis/summary';
import { destination } from '@/lib/geo/geodesic';
import { shapeFromCorners } from '@/lib/geo/shape';
import type { Translator } from '@/lib/i18n/catalogues';
import { sensors } from '@/lib/records/flight-vocabulary';
import type { ConsoleView } from './console';

const at = (time: string): string => `2025-06-12T${time}Z`;

const zones = [
  {
    id: 'Z-001',
    missionId: 'M-002',
    status: 'CLEAR',
    centre: { lat: 34.5112, lon: -42.5168 },
    lastScanAt: at('14:23:00'),
    turn: 8,
  },
  {
    id: 'Z-002',
    missionId: 'M-001',
    status: 'THREAT',
    centre: { lat: 34.5034, lon: -42.5021 },
    lastScanAt: at('14:31:00'),
    turn: -14,
  },
  {
    id: 'Z-003',
    missionId: 'M-001',
    status: 'SCANNING',
    centre: { lat: 34.5095, lon: -42.4866 },
    lastScanAt: at('14:36:00'),
    turn: 20,
  },
] as const;

const reviewed = {
  detectionAccuracy: accuracy(997, 1000),
  falsePositives: 0.003,
  performanceOptimal: true,
};

const blips = [
  [140, 38],
  [265, 152],
  [335, 291],
] as const;

/** What a signed-out visitor sees: the one place in the product with fixed figures. */
export function sampleView(t: Translator): ConsoleView {
  const mission = {
    example: false,
    activatedAt: null,
    completedAt: null,
    ...{ archivedAt: null, client: null, funder: null, region: null },
    basis: 'measured' as const,
  };
  const flown = { basis: mission.basis, sensors: sensors.slice(0, 3), excludedM2: 0 };
  const shapes = zones.map(({ id, status, centre, turn }) => ({
    id,
    status,
    ...flown,
    geometry: shapeFromCorners(
      [55, 125, 235, 305].map((bearing) => destination(centre, bearing + turn, 520)),
    ),
  }));
  return {
    sample: { shapes },
    canChange: false,
    now: at('14:37:22'),
    today: [],
    filters: {},
    archive: { missions: 0, openTargets: 0 },
    summary: {
      activeDetections: 7,
      threatLevel: 'MEDIUM',
      systemStatus: { value: 0.98, heard: 49, keys: 50 },
      progress: null,
      coverageRateKm2PerHour: 2.3,
      basis: 'measured',
      excludedM2: 0,
      ...reviewed,
      targets: {
        open: 7,
        counts: { unreviewed: 7, confirmed: 0, dismissed: 3, removed: 997 },
        seeds: 0,
        bySensor: [],
        ...reviewed,
      },
    },
    missions: [
      {
        ...mission,
        id: 'M-001',
        location: t('console.invented.alpha'),
        status: 'ACTIVE',
        openTargets: 3,
        progress: 0.75,
        activatedAt: at('08:14:00'),
      },
      {
        ...mission,
        id: 'M-002',
        location: t('console.invented.bravo'),
        status: 'COMPLETE',
        openTargets: 0,
        progress: 1,
      },
      {
        ...mission,
        id: 'M-003',
        location: t('console.invented.charlie'),
        status: 'PENDING',
        openTargets: 5,
        progress: 0,
      },
    ],
    allMissions: { total: 3, active: 1, hasExample: false, page: 1, pages: 1 },
    zones: zones.map(({ id, missionId, status, centre, lastScanAt }) => ({
      id,
      missionId,
      name: null,
      status,
      centre,
      lastScanAt,
      ...flown,
    })),
    unlistedZones: 0,
    missionId: 'M-001',
    zoneId: 'Z-002',
    radar: {
      total: blips.length,
      blips: blips.map(([rangeM, bearingDeg]) => ({
        rangeM,
        bearingDeg,
        status: 'UNREVIEWED',
        count: 1,
      })),
    },
  };
}
