import { AppError } from '@/lib/errors/app-error';
import { closedRing, cornersOf, ringCorners, type Ring, type Shape } from '@/lib/geo/shape';
import { shapeFault, shapeFaultPhrase } from '@/lib/geo/shape-fault';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';

function closed(ring: Ring): Ring {
  return closedRing(ringCorners(ring));
}

/** The shape with closed, flat rings, if it is a sound polygon that lies in the mission. */
export async function checkedShape(given: Shape, mission: MissionArea): Promise<Shape> {
  const shape: Shape =
    given.type === 'Polygon'
      ? { type: 'Polygon', coordinates: given.coordinates.map(closed) }
      : { type: 'MultiPolygon', coordinates: given.coordinates.map((part) => part.map(closed)) };

  const fault = await shapeFault(shape);
  const reason = fault
    ? shapeFaultPhrase(fault)
    : cornersOf(shape).map(outsideMission(mission)).find(Boolean);
  if (reason) throw new AppError('invalid', { fields: [{ path: 'geometry', reason }] });
  return shape;
}
