import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { closedRing, cornersOf, ringCorners, type Ring, type Shape } from '@/lib/geo/shape';
import { shapeFault, shapeFaultPhrase } from '@/lib/geo/shape-fault';
import { formatId } from '@/lib/records/ids';
import { outsideMission, type MissionArea } from '@/lib/records/mission-area';
import { newZone, zoneChange, zoneDecision, type ZoneDetail } from '@/lib/records/schemas/zone';
import { changeMission } from '@/lib/survey/change';
import { recordGapsDeleted } from '@/lib/survey/derived/coverage';
import { measureNewZonesAhead, measureZoneAhead } from '@/lib/survey/derived/coverage-plan';
import { differences, recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { requireMission, requireZone } from '@/lib/survey/store/permissions';
import {
  assertZoneVersion,
  eraseZones,
  insertZones,
  nextZoneVersion,
} from '@/lib/survey/store/zones';
import { getZone } from './read';
import { carryScansOver, planRedrawing } from './scans';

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

export async function createZone(
  actor: Actor,
  missionId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<ZoneDetail> {
  const mission = await requireMission(actor, missionId, 'change');
  const reported = parseInput(createZone.body, input);
  const geometry = await checkedShape(reported.geometry, mission);
  const cache = await measureNewZonesAhead(mission.id, [{ geometry }]);
  const [id = 0] = await changeMission(
    actor,
    mission,
    (change) => insertZones(change, [{ ...reported, geometry }]),
    { idempotency, cache },
  );
  return getZone(actor, formatId('zone', id));
}
createZone.body = newZone;

export async function updateZone(actor: Actor, id: string, input: unknown): Promise<ZoneDetail> {
  const before = await requireZone(actor, id, 'change');
  const { missionId } = before;
  const mission = await requireMission(actor, formatId('mission', missionId), 'change');
  const { geometry, name, note, version } = parseInput(updateZone.body, input);
  const wanted = {
    name: name === '' ? null : name,
    geometry: geometry && (await checkedShape(geometry, mission)),
  };
  const redrawing = wanted.geometry && (await planRedrawing(before, wanted.geometry));
  const cache =
    redrawing && (await measureZoneAhead(before, () => redrawing.redrawn, { isRedrawn: true }));

  await changeMission(
    actor,
    mission,
    async (change) => {
      const zone = await requireZone(actor, id, 'change', change.tx);
      assertZoneVersion(zone, version);
      const altered = differences(zone, wanted);
      const event = { zoneId: zone.id, note };
      const thisZone = eq(zones.id, zone.id);

      if (altered.name) {
        await change.tx
          .update(zones)
          .set({ name: wanted.name, version: nextZoneVersion })
          .where(thisZone);
        await recordHistory(change, {
          ...event,
          action: 'zone-renamed',
          details: { name: altered.name },
        });
      }
      if (altered.geometry && redrawing) {
        const { redrawn } = redrawing;
        await change.tx
          .update(zones)
          .set({ ...redrawn, version: nextZoneVersion })
          .where(thisZone);

        await carryScansOver(change.tx, zone, redrawing);
        await recordHistory(change, {
          ...event,
          action: 'zone-reshaped',
          details: { areaM2: [zone.areaM2, redrawn.areaM2], geometry: altered.geometry },
        });
        change.touched.zones.push({ id: zone.id, what: 'shape' });
        change.touched.coverageEdit = { note, cause: 'shape' };
      }
    },
    { cache },
  );
  return getZone(actor, id);
}
updateZone.body = zoneChange;

/** For a zone drawn by mistake. One with scans is a record of work, and stays. */
export async function deleteZone(actor: Actor, id: string, input: unknown): Promise<void> {
  const { missionId } = await requireZone(actor, id, 'change');
  const { note, version } = parseInput(deleteZone.body, input);

  await changeMission(actor, { missionId }, async (change) => {
    const zone = await requireZone(actor, id, 'change', change.tx);
    assertZoneVersion(zone, version);
    if (zone.lastScanAt) throw new AppError('conflict', { key: 'records.zoneScanned' });
    await recordGapsDeleted(change, zone.id, note);
    await eraseZones(change, eq(zones.id, zone.id));
    await recordHistory(change, {
      zoneId: zone.id,
      action: 'zone-deleted',
      note,
      details: { geometry: zone.geometry },
    });
  });
}
deleteZone.body = zoneDecision;
