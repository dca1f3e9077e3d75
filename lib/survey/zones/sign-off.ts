import { and, eq, isNotNull, sql, type SQL } from 'drizzle-orm';
import { actorName, type Actor } from '@/lib/access/actor';
import { zones } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { changeMission, record, type Change } from '@/lib/survey/change';
import { warnPackHolders } from '@/lib/survey/packs/voided';
import { requireZone, type ZoneRow } from '@/lib/survey/permissions';
import { zoneDecision, type ZoneDetail } from '@/lib/records/schemas/zone';
import { requireNoTargetInReach } from '@/lib/survey/targets/reach';
import { unfinishedResults } from '@/lib/survey/coverage/awaited';
import { listSkippedRows } from '@/lib/survey/coverage/skipped';
import { passesQualityCheck, qualityRefusal } from '@/lib/survey/trials/quality-check';
import { getZone } from './read';
import { isFullyScanned, progressOf } from '@/lib/analysis/zone-status';

export const nextZoneVersion = sql`${zones.version} + 1`;

export function requireZoneVersion(zone: ZoneRow, version: number | undefined): void {
  if (version !== undefined && version !== zone.version)
    throw new AppError('conflict', { key: 'records.zoneChanged', details: { outdated: true } });
}

async function requireSurveyed({ tx }: Change, zone: ZoneRow): Promise<void> {
  if (zone.measuredShare === null && !isFullyScanned(zone.scannedShare))
    throw new AppError('conflict', { key: 'records.zoneUnscanned' });
  if (zone.gapCount > 0)
    throw new AppError('conflict', { key: 'coverage.zoneGaps', values: { count: zone.gapCount } });
  if (progressOf(zone) === 0) throw new AppError('conflict', { key: 'coverage.zoneUncovered' });
  const { awaitingResults, skippedRowsOf } = await unfinishedResults(tx, zone.id);
  if (awaitingResults.length > 0) {
    const values = { count: awaitingResults.length, flights: awaitingResults.join(', ') };
    throw new AppError('conflict', { key: 'coverage.zoneAwaits', values });
  }
  if (skippedRowsOf.length > 0) {
    const stopping = (await listSkippedRows(tx, zone.missionId)).filter(({ importId }) =>
      skippedRowsOf.includes(importId),
    );
    const files = stopping.map(({ importId, flightId }) =>
      flightId ? `${importId} (${flightId})` : importId,
    );
    throw new AppError('conflict', {
      key: 'coverage.zoneSkipped',
      values: { files: files.join(', ') },
    });
  }
}

/** A person vouches for a zone that is surveyed, has been looked at, and holds no open detection. */
export async function signOffZone(actor: Actor, id: string, input: unknown): Promise<ZoneDetail> {
  const { missionId } = await requireZone(actor, id, 'change');
  const { note, version } = parseInput(zoneDecision, input);

  const isSigned = await changeMission(actor, { missionId }, async (change) => {
    const zone = await requireZone(actor, id, 'change', change.tx);
    if (zone.openCount > 0)
      throw new AppError('conflict', {
        key: 'records.zoneOpen',
        values: { count: zone.openCount },
      });
    await requireNoTargetInReach(change, zone);
    await requireSurveyed(change, zone);
    if (zone.signedOffBy)
      throw new AppError('conflict', {
        key: 'records.zoneSigned',
        values: { by: zone.signedOffBy },
      });
    requireZoneVersion(zone, version);
    if (!(await passesQualityCheck(change, zone))) return false;

    await change.tx
      .update(zones)
      .set({ signedOffBy: actorName(actor), signedOffAt: new Date(), version: nextZoneVersion })
      .where(eq(zones.id, zone.id));
    const { requiredSensors: sensors, excludedM2 } = zone;
    const details = sensors.length > 0 || excludedM2 > 0 ? { sensors, excludedM2 } : undefined;
    await record(change, [
      { missionId: zone.missionId, zoneId: zone.id, action: 'signed-off', note, details },
    ]);
    return true;
  });
  if (!isSigned) throw qualityRefusal();
  return getZone(actor, id);
}

/** Erases sign-offs. Nothing brings one back but a person signing again. */
export async function voidSignOffs(
  change: Change,
  which: SQL,
  cause: 'detection' | 'shape' | 'scan' | 'person' | 'results' | 'skipped' | 'coverage',
  note?: string | null,
): Promise<void> {
  const voided = await change.tx
    .update(zones)
    .set({ signedOffBy: null, signedOffAt: null, version: nextZoneVersion })
    .where(and(isNotNull(zones.signedOffAt), which))
    .returning({ zoneId: zones.id, missionId: zones.missionId });
  if (voided.length > 0) change.beforeCommit.add(warnPackHolders);
  // The detection may be another mission's, so this mission's history names neither it nor its sensor.
  const by = cause === 'detection' ? '' : actorName(change.actor);
  await record(
    change,
    voided.map((zone) => ({ ...zone, action: 'sign-off-voided', by, note, details: { cause } })),
  );
}

export async function withdrawSignOff(
  actor: Actor,
  id: string,
  input: unknown,
): Promise<ZoneDetail> {
  const zone = await requireZone(actor, id, 'change');
  const { note, version } = parseInput(zoneDecision, input);
  await changeMission(actor, zone, async (change) => {
    requireZoneVersion(await requireZone(actor, id, 'change', change.tx), version);
    await voidSignOffs(change, eq(zones.id, zone.id), 'person', note);
  });
  return getZone(actor, id);
}
