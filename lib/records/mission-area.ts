import { phrase, type Phrase } from '@/lib/errors/phrase';
import { distanceM, withinRadius } from '@/lib/geo/geodesic';
import { boxAround, type Position } from '@/lib/geo/position';
import { cornersOf, type Shape } from '@/lib/geo/shape';

export type MissionArea = Position & { radiusKm: number };

/** Room round a mission's zones for taking off and turning, and for what is found at the edge. */
const MARGIN_KM = 1;

/** The centre and radius of a mission that holds these shapes. */
export function areaAround(shapes: Shape[]): MissionArea {
  const corners = shapes.flatMap(cornersOf);
  const { south, west, north, east } = boxAround(corners);
  const middle = (a: number, b: number): number => Number(((a + b) / 2).toFixed(6));
  const centre = { lat: middle(south, north), lon: middle(west, east) };
  const reachM = corners.reduce((most, corner) => Math.max(most, distanceM(centre, corner)), 0);
  return { ...centre, radiusKm: Math.ceil(reachM / 100 + MARGIN_KM * 10) / 10 };
}

/** A check that says why a position cannot belong to the mission, or gives null when it can. */
export function outsideMission(mission: MissionArea): (position: Position) => Phrase | null {
  const isInside = withinRadius(mission, mission.radiusKm * 1000);
  return (position) => {
    if (isInside(position)) return null;
    const values = { distanceKm: distanceM(mission, position) / 1000, radiusKm: mission.radiusKm };
    const swapped =
      Math.abs(position.lon) <= 90 && isInside({ lat: position.lon, lon: position.lat });
    return phrase(swapped ? 'records.outsideSwapped' : 'records.outside', values);
  };
}
