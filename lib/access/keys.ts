import { inArray } from 'drizzle-orm';
import { requireAdmin, type Actor } from './actor';
import { issueKey, listKeyRows, type KeyRow } from './sensor-keys';
import { database } from '@/lib/db';
import { missions as missionTable } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId, idNumber } from '@/lib/records/ids';
import { newKey, type IssuedKey, type SensorKey } from '@/lib/records/schemas/key';

function toSensorKey(row: KeyRow): SensorKey {
  const expired = row.expiresAt !== null && row.expiresAt.getTime() <= Date.now();
  return {
    id: row.id,
    name: row.name,
    missions: row.missions?.map((number) => formatId('mission', number)) ?? null,
    canRead: row.canRead,
    canWrite: row.canWrite,
    state: row.revokedAt ? 'revoked' : expired ? 'expired' : 'active',
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    lastHeardAt: row.lastHeardAt?.toISOString() ?? null,
  };
}

/** Makes a sensor key for chosen missions, or for all. */
export async function createKey(actor: Actor, input: unknown): Promise<IssuedKey> {
  requireAdmin(actor);
  const {
    name,
    canRead,
    canWrite = !canRead,
    expiresAt,
    missions: chosen,
  } = parseInput(createKey.body, input);
  const missions = [...new Set(chosen?.map((id) => idNumber('mission', id)))];
  const found = await (await database()).$count(missionTable, inArray(missionTable.id, missions));
  if (found < missions.length) throw new AppError('not-found');

  const { key, ...row } = await issueKey(actor, {
    name,
    canRead,
    canWrite,
    missions: chosen ? missions : null,
    expiresAt: expiresAt ? new Date(expiresAt) : null,
  });
  return { ...toSensorKey(row), key };
}
createKey.body = newKey;

export async function listKeys(actor: Actor): Promise<SensorKey[]> {
  return (await listKeyRows(actor)).map(toSensorKey);
}
