import { requireAdmin, type Actor } from '@/lib/access/actor';
import { issueKey, listKeyRows, type KeyRow } from '@/lib/access/sensor-keys';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from './ids';
import { requireMission } from './permissions';
import { newKey, type IssuedKey, type SensorKey } from './schemas/key';

function toSensorKey(row: KeyRow): SensorKey {
  const expired = row.expiresAt !== null && row.expiresAt.getTime() <= Date.now();
  return {
    id: row.id,
    name: row.name,
    missions: row.missions?.map((number) => formatId('mission', number)) ?? null,
    canRead: row.canRead,
    state: row.revokedAt ? 'revoked' : expired ? 'expired' : 'active',
    createdAt: row.createdAt.toISOString(),
    expiresAt: row.expiresAt?.toISOString() ?? null,
    lastHeardAt: row.lastHeardAt?.toISOString() ?? null,
  };
}

/** Makes a sensor key for chosen missions, or for all. */
export async function createKey(actor: Actor, input: unknown): Promise<IssuedKey> {
  requireAdmin(actor);
  const { name, canRead, expiresAt, missions: chosen } = parseInput(newKey, input);
  const missions: number[] = [];
  for (const id of new Set(chosen)) missions.push((await requireMission(actor, id, 'change')).id);

  const { key, ...row } = await issueKey(actor, {
    name,
    canRead,
    missions: chosen ? missions : null,
    expiresAt: expiresAt ? new Date(expiresAt) : null,
  });
  return { ...toSensorKey(row), key };
}

export async function listKeys(actor: Actor): Promise<SensorKey[]> {
  return (await listKeyRows(actor)).map(toSensorKey);
}
