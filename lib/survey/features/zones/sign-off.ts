import { eq } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { missions, zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { zoneDecision, type ZoneDetail } from '@/lib/records/schemas/zone';
import { changeMission } from '@/lib/survey/change';
import { obstaclesTo, type Obstacle } from '@/lib/survey/derived/sign-offs';
import { passesQualityCheck, qualityRefusal } from '@/lib/survey/features/trials/quality-check';
import { recordHistory } from '@/lib/survey/store/history';
import { requireZone, within } from '@/lib/survey/store/permissions';
import { listSkippedRows } from '@/lib/survey/store/results';
import type { Change } from '@/lib/survey/store/touched';
import { assertZoneVersion, eraseSignOffs, nextZoneVersion } from '@/lib/survey/store/zones';
import { awaitsApproval, getZone, openByMission } from './read';

const ANOTHER_MISSION = { key: 'staffing.otherHazard' } as const;

/** Of a mission that the actor lacks, it tells no id and no number. */
async function refusalFor(
  { tx, actor, missionId }: Change,
  zoneId: number,
  obstacle: Obstacle,
): Promise<AppError['particulars']> {
  switch (obstacle.kind) {
    case 'open-detections': {
      const own = await openByMission(tx, actor, zoneId);
      const count = own.reduce((total, { open }) => total + open, 0);
      return count > 0 ? { key: 'records.zoneOpen', values: { count } } : ANOTHER_MISSION;
    }
    case 'targets-in-reach': {
      const own = await tx.select({ id: missions.id }).from(missions).where(within(actor));
      const ids = obstacle.targets
        .filter((target) => own.some(({ id }) => id === target.missionId))
        .map(({ id }) => formatId('target', id));
      if (ids.length === 0) return ANOTHER_MISSION;
      return { key: 'targets.inReach', values: { ids: ids.join(', ') }, details: { targets: ids } };
    }
    case 'work-pending':
      return { key: 'jobs.zonePending' };
    case 'unscanned':
      return { key: 'records.zoneUnscanned' };
    case 'gaps':
      return { key: 'coverage.zoneGaps', values: { count: obstacle.count } };
    case 'uncovered':
      return { key: 'coverage.zoneUncovered' };
    case 'results-awaited': {
      const values = { count: obstacle.ids.length, flights: obstacle.ids.join(', ') };
      return { key: 'coverage.zoneAwaits', values };
    }
    case 'skipped-rows': {
      const files = (await listSkippedRows(tx, missionId))
        .filter(({ importId }) => obstacle.ids.includes(importId))
        .map(({ importId, flightId }) => (flightId ? `${importId} (${flightId})` : importId));
      return { key: 'coverage.zoneSkipped', values: { files: files.join(', ') } };
    }
  }
}

/** A person vouches for a zone that is surveyed, has been looked at, and holds no open detection. */
export async function signOffZone(actor: Actor, id: string, input: unknown): Promise<ZoneDetail> {
  const { missionId } = await requireZone(actor, id, 'change');
  const { note, version } = parseInput(signOffZone.body, input);

  const isSigned = await changeMission(actor, { missionId }, async (change) => {
    const zone = await requireZone(actor, id, 'change', change.tx);
    if (await awaitsApproval(change.tx, actor, zone.id))
      throw new AppError('approval-needed', { key: 'staffing.zoneNeedsApproval' });
    const [obstacle] = (await obstaclesTo(change.tx, eq(zones.id, zone.id))).get(zone.id) ?? [];
    if (obstacle) throw new AppError('conflict', await refusalFor(change, zone.id, obstacle));
    if (zone.signedOffBy)
      throw new AppError('conflict', {
        key: 'records.zoneSigned',
        values: { by: zone.signedOffBy },
      });
    assertZoneVersion(zone, version);
    if (!(await passesQualityCheck(change, zone))) return false;

    await change.tx
      .update(zones)
      .set({ signedOffBy: actorName(actor), signedOffAt: new Date(), version: nextZoneVersion })
      .where(eq(zones.id, zone.id));
    const { requiredSensors: sensors, excludedM2 } = zone;
    const details = sensors.length > 0 || excludedM2 > 0 ? { sensors, excludedM2 } : undefined;
    await recordHistory(change, { zoneId: zone.id, action: 'signed-off', note, details });
    return true;
  });
  if (!isSigned) throw qualityRefusal();
  return getZone(actor, id);
}
signOffZone.body = zoneDecision;

export async function withdrawSignOff(
  actor: Actor,
  id: string,
  input: unknown,
): Promise<ZoneDetail> {
  const zone = await requireZone(actor, id, 'change');
  const { note, version } = parseInput(withdrawSignOff.body, input);
  await changeMission(actor, zone, async (change) => {
    assertZoneVersion(await requireZone(actor, id, 'change', change.tx), version);
    await eraseSignOffs(change, eq(zones.id, zone.id), 'person', note);
  });
  return getZone(actor, id);
}
withdrawSignOff.body = zoneDecision;
