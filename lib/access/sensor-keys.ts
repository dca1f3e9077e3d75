import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { and, count, desc, eq, inArray, isNull, sql } from 'drizzle-orm';
import { database } from '@/lib/db';
import { sensorKeys } from '@/lib/db/schema/access';
import { missionOperators, missions as missionTable } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId, idNumber } from '@/lib/records/ids';
import { newKey, type IssuedKey, type SensorKey } from '@/lib/records/schemas/key';
import { isLimited, isStaff, requireAdmin, type Actor, type KeyActor } from './actor';
import { recordAudit } from './audit';

export const KEY_PREFIX = 'tsk_';
const HEARD_WITHIN_MINUTES = 15;
/** A busy sensor is noted this often, not on every request. */
const NOTE_EVERY_MS = 10_000;

type KeyRow = Omit<typeof sensorKeys.$inferSelect, 'hash'>;

const inForce = sql`${sensorKeys.revokedAt} is null and (${sensorKeys.expiresAt} is null or ${sensorKeys.expiresAt} > now())`;

/** Keys are 256 random bits, so a fast hash is enough. */
function hashOf(key: string): string {
  return createHash('sha256').update(key).digest('hex');
}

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

/** Makes a sensor key for chosen missions, or for all. Only its hash is stored. */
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
  const db = await database();
  const found = await db.$count(missionTable, inArray(missionTable.id, missions));
  if (found < missions.length) throw new AppError('not-found');

  const key = `${KEY_PREFIX}${randomBytes(32).toString('base64url')}`;
  const row: KeyRow = {
    id: randomUUID(),
    name,
    canRead,
    canWrite,
    missions: chosen ? missions : null,
    createdAt: new Date(),
    expiresAt: expiresAt ? new Date(expiresAt) : null,
    revokedAt: null,
    lastHeardAt: null,
  };
  await db.transaction(async (tx) => {
    await tx.insert(sensorKeys).values({ ...row, hash: hashOf(key) });
    await recordAudit(tx, actor, 'key-created', name);
  });
  return { ...toSensorKey(row), key };
}
createKey.body = newKey;

export async function listKeys(actor: Actor): Promise<SensorKey[]> {
  requireAdmin(actor);
  const db = await database();
  return (await db.select().from(sensorKeys).orderBy(desc(sensorKeys.createdAt))).map(toSensorKey);
}

export async function revokeKey(actor: Actor, id: string): Promise<void> {
  requireAdmin(actor);
  const db = await database();
  await db.transaction(async (tx) => {
    const [row] = await tx.select().from(sensorKeys).where(eq(sensorKeys.id, id));
    if (!row) throw new AppError('not-found');
    const revoked = await tx
      .update(sensorKeys)
      .set({ revokedAt: new Date() })
      .where(and(eq(sensorKeys.id, id), isNull(sensorKeys.revokedAt)))
      .returning();
    if (revoked.length > 0) await recordAudit(tx, actor, 'key-revoked', row.name);
  });
}

/** Any request with a key counts as hearing from its sensor. */
export async function actorForKey(key: string): Promise<KeyActor | null> {
  const db = await database();
  const [row] = await db
    .select()
    .from(sensorKeys)
    .where(and(eq(sensorKeys.hash, hashOf(key)), inForce));
  if (!row) return null;
  if (!row.lastHeardAt || Date.now() - row.lastHeardAt.getTime() > NOTE_EVERY_MS) {
    await db
      .update(sensorKeys)
      .set({ lastHeardAt: sql`now()` })
      .where(eq(sensorKeys.id, row.id));
  }
  const { id, name, canRead, canWrite, missions } = row;
  return { kind: 'key', id, name, canRead, canWrite, missions };
}

/** The keys in force that may write, as a sensor's must, and those of them heard from lately. Null for clients and keys: sensors serve all missions. */
export async function countLiveKeys(actor: Actor): Promise<{ heard: number; keys: number } | null> {
  if (!isStaff(actor)) return null;
  const serving = sql`(${sensorKeys.missions} is null
    or ${sensorKeys.missions} && array(select mission_id from ${missionOperators} where person_id = ${actor.id}))`;
  const lately = sql`${sensorKeys.lastHeardAt} > now() - make_interval(mins => ${HEARD_WITHIN_MINUTES})`;
  const db = await database();
  const [counts] = await db
    .select({ heard: sql<number>`(count(*) filter (where ${lately}))::int`, keys: count() })
    .from(sensorKeys)
    .where(and(inForce, eq(sensorKeys.canWrite, true), isLimited(actor) ? serving : undefined));
  return counts ?? null;
}
