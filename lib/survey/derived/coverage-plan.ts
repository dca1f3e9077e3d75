import { excludedAreaM2 } from '@/lib/analysis/coverage/measure';
import { database, type Database } from '@/lib/db';
import { boundsOf } from '@/lib/geo/shape';
import { isPauseDue, pause } from '@/lib/pace';
import { sensors as allSensors, type Sensor } from '@/lib/records/flight-vocabulary';
import {
  readSurvey,
  type Survey,
  type SurveyedZone,
  type ZonePlan,
} from '@/lib/survey/store/coverage';
import { GeometryCache } from '@/lib/survey/store/geometry-cache';

/** What has changed in a mission. With neither `zoneIds` nor `flight`, every zone is measured again. */
export interface CoverageScope {
  missionId: number;
  zoneIds?: number[];
  flight?: { id: number; hasNewTrack?: boolean };
}

function sensorsOf(zone: SurveyedZone, survey: Survey, isNewlyFlown: boolean): Sensor[] {
  const isMeasured = zone.requiredSensors.length > 0;
  if (isMeasured ? zone.sensorsNamed : !isNewlyFlown) return zone.requiredSensors;
  const flown = survey.flights.map(({ sensor }) => sensor);
  return allSensors.filter((one) => zone.requiredSensors.includes(one) || flown.includes(one));
}

/** Works out the coverage of each zone that the change bears on. It stores nothing. */
export async function* planZones(
  db: Database,
  survey: Survey,
  { flight: changed }: CoverageScope,
  cache: GeometryCache,
): AsyncGenerator<ZonePlan> {
  for (const zone of survey.zones) {
    if (isPauseDue()) await pause();
    const box = boundsOf(zone.geometry);
    const flights: Survey['flights'] = [];
    for (const flight of survey.flights) {
      const passesOver =
        changed && changed.id !== flight.id
          ? zone.flightIds.includes(flight.id)
          : await cache.touches(db, flight, zone.geometry, box);
      if (passesOver) flights.push(flight);
    }
    const flightIds = flights.map(({ id }) => id);
    const isNewlyFlown = flightIds.some(
      (id) => !zone.flightIds.includes(id) || (id === changed?.id && changed.hasNewTrack),
    );
    const sensors = sensorsOf(zone, survey, isNewlyFlown);

    const isElsewhere = changed && ![...zone.flightIds, ...flightIds].includes(changed.id);
    if (isElsewhere && sensors.length === zone.requiredSensors.length) continue;

    const { toleranceM2 } = survey;
    const measure =
      sensors.length > 0 ? await cache.measure(db, zone, { sensors, flights, toleranceM2 }) : null;
    const shapes = zone.exclusions.map(({ geometry }) => geometry);
    yield {
      zoneId: zone.id,
      flightIds,
      sensorsNamed: zone.sensorsNamed && zone.requiredSensors.length > 0,
      excludedM2: measure?.excludedM2 ?? excludedAreaM2(zone.geometry, shapes),
      measure,
    };
  }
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
  const plans = planZones(db, survey, scope, cache);
  while (!(await plans.next()).done);
  return cache;
}

/** The same for a change to one zone. */
export function measureZoneAhead(
  zone: { id: number; missionId: number },
  alter: (zone: SurveyedZone) => Partial<SurveyedZone>,
): Promise<GeometryCache> {
  return measureAhead({ missionId: zone.missionId, zoneIds: [zone.id] }, (survey) => {
    survey.zones = survey.zones.map((stored) => ({ ...stored, ...alter(stored) }));
  });
}

/** The same for zones that are about to be added. */
export async function measureNewZonesAhead(
  missionId: number,
  added: Pick<SurveyedZone, 'geometry'>[],
): Promise<GeometryCache> {
  if (added.length === 0) return new GeometryCache();
  return measureAhead({ missionId, zoneIds: [] }, (survey) => {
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
