import { eq } from 'drizzle-orm';
import type { TrackLines } from '@/lib/analysis/coverage/join';
import { database } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { boundsOf } from '@/lib/geo/shape';
import { reportProgress } from '@/lib/progress';
import { sensors as allSensors, type Sensor } from '@/lib/records/flight-vocabulary';
import {
  readSurvey,
  type Survey,
  type SurveyedZone,
  type ZonePlan,
} from '@/lib/survey/store/coverage';
import { GeometryCache, TrackChanged } from '@/lib/survey/store/geometry-cache';
import {
  asFlown,
  readGroundSources,
  readResultLayers,
  type GroundSources,
} from '@/lib/survey/store/grounds';

/** What has changed in a mission. With neither `zoneIds` nor `flight`, every zone is measured again. */
export interface CoverageScope {
  missionId: number;
  zoneIds?: number[];
  flight?: { id: number; hasNewTrack?: boolean };
  /** The zones are new or redrawn, so it is not known which flights pass over them. */
  isRedrawn?: boolean;
}

function sensorsOf(zone: SurveyedZone, survey: Survey, isNewlyFlown: boolean): Sensor[] {
  const isMeasured = zone.requiredSensors.length > 0;
  if (isMeasured ? zone.sensorsNamed : !isNewlyFlown) return zone.requiredSensors;
  const flown = survey.flights.map(({ sensor }) => sensor);
  return allSensors.filter((one) => zone.requiredSensors.includes(one) || flown.includes(one));
}

/** Works out the coverage of each zone that the change bears on. It changes no record. */
export async function planZones(
  survey: Survey,
  { flight: changed, isRedrawn }: CoverageScope,
  cache: GeometryCache,
): Promise<ZonePlan[]> {
  const plans: ZonePlan[] = [];
  for (const [index, zone] of survey.zones.entries()) {
    const box = boundsOf(zone.geometry);
    const over: Survey['flights'] = [];
    for (const flight of survey.flights) {
      const passesOver =
        isRedrawn || changed?.id === flight.id
          ? await cache.touches(flight, zone.geometry, box)
          : zone.flightIds.includes(flight.id);
      if (passesOver) over.push(flight);
    }
    const flightIds = over.map(({ id }) => id);
    const isNewlyFlown = flightIds.some(
      (id) => !zone.flightIds.includes(id) || (id === changed?.id && changed.hasNewTrack),
    );
    const sensors = sensorsOf(zone, survey, isNewlyFlown);

    const isElsewhere = changed && ![...zone.flightIds, ...flightIds].includes(changed.id);
    if (isElsewhere && sensors.length === zone.requiredSensors.length) continue;

    const { toleranceM2 } = survey;
    const report = (share: number): void =>
      reportProgress(0.6 + (0.3 * (index + share)) / survey.zones.length);
    const measure =
      sensors.length > 0
        ? await cache.measure(zone, { sensors, flights: over, toleranceM2 }, report)
        : null;
    const shapes = zone.exclusions.map(({ geometry }) => geometry);
    const [excludedM2 = 0] = measure
      ? [measure.excludedM2]
      : await cache.excludedM2(zone.geometry, [shapes]);
    plans.push({
      zoneId: zone.id,
      flightIds,
      sensorsNamed: zone.sensorsNamed && zone.requiredSensors.length > 0,
      excludedM2,
      measure,
    });
  }
  return plans;
}

/**
 * Does a change's geometry ahead of its transaction. `alter` makes the intended change to a copy of
 * the survey. Pass the result to `changeMission`, which then finds its answers ready.
 */
export async function measureAhead(
  scope: CoverageScope,
  alter: (survey: Survey, cache: GeometryCache) => void,
): Promise<GeometryCache> {
  const db = await database();
  const cache = new GeometryCache();
  const survey = await readSurvey(db, scope.missionId, scope.zoneIds);
  alter(survey, cache);
  try {
    await planZones(survey, scope, cache);
  } catch (error) {
    // The change itself will see the new track, and come back to measure it.
    if (!(error instanceof TrackChanged)) throw error;
  }
  return cache;
}

/** The same for a flight that is to be changed, or that is not stored yet. */
export async function measureGroundAhead(
  scope: CoverageScope,
  flight: GroundSources,
  lines?: TrackLines,
): Promise<GeometryCache> {
  return measureAhead(scope, (survey, cache) => {
    if (flight.track && lines) cache.addLines(flight.track.fingerprint, lines);
    const others = survey.flights.filter(({ id }) => id !== flight.id);
    survey.flights = [...others, ...asFlown(flight)].sort((a, b) => a.id - b.id);
  });
}

/** The same for an import of boxes on a layer. */
export async function measureBoxesAhead(layer: {
  id: number;
  missionId: number;
  flightId: number | null;
}): Promise<GeometryCache> {
  const db = await database();
  const [flight] = await readGroundSources(db, eq(flights.id, layer.flightId ?? 0));
  if (!flight || flight.layers.some(({ id }) => id === layer.id)) return new GeometryCache();
  const layers = await readResultLayers(db, [...flight.layers.map(({ id }) => id), layer.id]);
  const scope = { missionId: layer.missionId, flight: { id: flight.id } };
  return measureGroundAhead(scope, { ...flight, layers });
}

/** The same for a change to one zone. */
export function measureZoneAhead(
  zone: { id: number; missionId: number },
  alter: (zone: SurveyedZone) => Partial<SurveyedZone>,
  { isRedrawn }: Pick<CoverageScope, 'isRedrawn'> = {},
): Promise<GeometryCache> {
  return measureAhead({ missionId: zone.missionId, zoneIds: [zone.id], isRedrawn }, (survey) => {
    survey.zones = survey.zones.map((stored) => ({ ...stored, ...alter(stored) }));
  });
}

/** The same for zones that are about to be added. */
export async function measureNewZonesAhead(
  missionId: number,
  added: Pick<SurveyedZone, 'geometry'>[],
): Promise<GeometryCache> {
  if (added.length === 0) return new GeometryCache();
  return measureAhead({ missionId, zoneIds: [], isRedrawn: true }, (survey) => {
    if (survey.flights.length === 0) return;
    const blank = {
      id: 0,
      exclusions: [],
      requiredSensors: [],
      sensorsNamed: false,
      flightIds: [],
    };
    survey.zones = added.map(({ geometry }) => ({ ...blank, geometry }));
  });
}
