import { and, eq } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { exclusions } from '@/lib/db/schema/flights';
import { zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { sensors as allSensors } from '@/lib/records/flight-vocabulary';
import { formatId, idNumber } from '@/lib/records/ids';
import { newExclusion, requiredSensors, type Exclusion } from '@/lib/records/schemas/coverage';
import { zoneDecision, type ZoneDetail } from '@/lib/records/schemas/zone';
import { changeMission } from '@/lib/survey/change';
import { measureZoneAhead } from '@/lib/survey/derived/coverage-plan';
import { differences, recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { requireMission, requireZone } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import { assertZoneVersion, nextZoneVersion } from '@/lib/survey/store/zones';
import { toExclusion } from './coverage';
import { getZone } from './read';
import { checkedShape } from './write';

/** Names the sensors that must cover a zone. With none, it goes by its declared scans again. */
export async function requireSensors(
  actor: Actor,
  id: string,
  input: unknown,
): Promise<ZoneDetail> {
  const found = await requireZone(actor, id, 'change');
  const { note, version, ...given } = parseInput(requireSensors.body, input);
  const sensors = allSensors.filter((sensor) => given.sensors.includes(sensor));
  const wanted = { requiredSensors: sensors, sensorsNamed: sensors.length > 0 };
  const cache = await measureZoneAhead(found, () => wanted);

  await changeMission(
    actor,
    found,
    async (change) => {
      const zone = await requireZone(actor, id, 'change', change.tx);
      assertZoneVersion(zone, version);
      if (Object.keys(differences(zone, wanted)).length === 0) return;
      if (!note && zone.requiredSensors.some((sensor) => !sensors.includes(sensor))) {
        throw new AppError('reason-needed', { key: 'coverage.dropsSensor' });
      }

      await change.tx
        .update(zones)
        .set({ ...wanted, version: nextZoneVersion })
        .where(eq(zones.id, zone.id));
      const cause = sensors.length > 0 ? 'sensors' : 'declared';
      const action = sensors.length > 0 ? 'sensors-required' : 'zone-declared';

      await recordHistory(change, { zoneId: zone.id, action, note, details: { sensors } });
      change.touched.zones.push({ id: zone.id, what: 'sensors' });
      change.touched.coverageEdit = { note, cause };
    },
    { cache },
  );
  return getZone(actor, id);
}
requireSensors.body = requiredSensors;

async function exclusionsChanged({ tx, touched }: Change, id: number): Promise<void> {
  await tx.update(zones).set({ version: nextZoneVersion }).where(eq(zones.id, id));
  touched.zones.push({ id, what: 'exclusions' });
}

/** Leaves ground out of a zone's gaps, with a reason. It stays "not surveyed". */
export async function addExclusion(
  actor: Actor,
  zoneId: string,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Exclusion> {
  const zone = await requireZone(actor, zoneId, 'change');
  const mission = await requireMission(actor, formatId('mission', zone.missionId), 'change');
  const { reason, ...given } = parseInput(addExclusion.body, input);
  const geometry = await checkedShape(given.geometry, mission);
  const cache = await measureZoneAhead(zone, (stored) => ({
    exclusions: [...stored.exclusions, { id: 0, geometry }],
  }));
  await cache.excludedM2(zone.geometry, [[geometry]]);

  return changeMission(
    actor,
    mission,
    async (change) => {
      const current = await requireZone(actor, zoneId, 'change', change.tx);
      const [areaM2 = 0] = await cache.excludedM2(current.geometry, [[geometry]]);
      if (areaM2 === 0) {
        const fields = [{ path: 'geometry', reason: phrase('coverage.outsideZone') }];
        throw new AppError('invalid', { fields });
      }
      const [row] = await change.tx
        .insert(exclusions)
        .values({ zoneId: zone.id, geometry, areaM2, reason, createdBy: actorName(actor) })
        .returning();
      if (!row) throw new Error('The exclusion was not inserted');
      const added = toExclusion(row);
      const about = { zoneId: zone.id, note: reason };
      await recordHistory(change, {
        ...about,
        action: 'exclusion-added',
        details: { id: added.id, areaM2 },
      });
      await exclusionsChanged(change, zone.id);
      return added;
    },
    { idempotency, cache },
  );
}
addExclusion.body = newExclusion;

export async function withdrawExclusion(
  actor: Actor,
  zoneId: string,
  exclusionId: string,
  input: unknown,
): Promise<void> {
  const zone = await requireZone(actor, zoneId, 'change');
  const id = idNumber('exclusion', exclusionId);
  const { note } = parseInput(withdrawExclusion.body, input);
  const cache = await measureZoneAhead(zone, (stored) => ({
    exclusions: stored.exclusions.filter((other) => other.id !== id),
  }));

  await changeMission(
    actor,
    zone,
    async (change) => {
      const [row] = await change.tx
        .delete(exclusions)
        .where(and(eq(exclusions.id, id), eq(exclusions.zoneId, zone.id)))
        .returning();
      if (!row) throw new AppError('not-found');
      const details = { id: formatId('exclusion', id), areaM2: row.areaM2, reason: row.reason };
      const about = { zoneId: zone.id, note };
      await recordHistory(change, { ...about, action: 'exclusion-withdrawn', details });
      await exclusionsChanged(change, zone.id);
    },
    { cache },
  );
}
withdrawExclusion.body = zoneDecision;
