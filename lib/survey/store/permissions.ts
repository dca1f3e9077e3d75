import { and, eq, getTableColumns, inArray, sql, type SQL } from 'drizzle-orm';
import { isStaff, isTeam, requireStaff, type Actor } from '@/lib/access/actor';
import { database, type Transaction } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import { detections, missionClients, missions, zones } from '@/lib/db/schema/survey';
import { targets } from '@/lib/db/schema/targets';
import { AppError } from '@/lib/errors/app-error';
import { idNumber } from '@/lib/records/ids';

export type MissionRow = typeof missions.$inferSelect;
export type ZoneRow = typeof zones.$inferSelect;
export type FlightRow = typeof flights.$inferSelect;
export type DetectionRow = typeof detections.$inferSelect;
export type TargetRow = typeof targets.$inferSelect;

/** To report is to add flights, tracks and detections, which is all that a sensor key may change. */
export type Right = 'read' | 'report' | 'change';

function within(actor: Actor): SQL {
  if (actor.kind === 'key')
    return actor.missions ? inArray(missions.id, actor.missions) : sql`true`;
  if (isStaff(actor)) return sql`true`;
  if (isTeam(actor) || actor.kind === 'hand-in') return sql`false`;
  return sql`${missions.id} in (select mission_id from ${missionClients} where person_id = ${actor.id})`;
}

function requireRight(actor: Actor, right: Right): void {
  if (right === 'read') {
    if (actor.kind === 'key' && !actor.canRead)
      throw new AppError('forbidden', { key: 'records.keyCannotRead' });
    if (isTeam(actor)) throw new AppError('forbidden');
  } else if (right === 'change' || actor.kind !== 'key') {
    requireStaff(actor);
  } else if (!actor.canWrite) {
    throw new AppError('forbidden', { key: 'records.keyCannotWrite' });
  }
}

/** The condition on `missions` that every list and total is filtered by. */
export function readableBy(actor: Actor): SQL {
  requireRight(actor, 'read');
  return within(actor);
}

/** What the actor may not see does not exist (404); what they see but may not change is 403. */
function permit<Row>(actor: Actor, right: Right, [row]: Row[]): Row {
  if (!row) throw new AppError('not-found');
  requireRight(actor, right);
  return row;
}

export async function requireMission(
  actor: Actor,
  id: string,
  right: Right,
  tx?: Transaction,
): Promise<MissionRow> {
  const found = await (tx ?? (await database()))
    .select()
    .from(missions)
    .where(and(eq(missions.id, idNumber('mission', id)), within(actor)));
  return permit(actor, right, found);
}

export async function requireZone(
  actor: Actor,
  id: string,
  right: Right,
  tx?: Transaction,
): Promise<ZoneRow> {
  const found = await (tx ?? (await database()))
    .select(getTableColumns(zones))
    .from(zones)
    .innerJoin(missions, eq(missions.id, zones.missionId))
    .where(and(eq(zones.id, idNumber('zone', id)), within(actor)));
  return permit(actor, right, found);
}

export async function requireDetection(
  actor: Actor,
  id: string,
  right: Right,
  tx?: Transaction,
): Promise<DetectionRow> {
  const found = await (tx ?? (await database()))
    .select(getTableColumns(detections))
    .from(detections)
    .innerJoin(missions, eq(missions.id, detections.missionId))
    .where(and(eq(detections.id, idNumber('detection', id)), within(actor)));
  return permit(actor, right, found);
}

/** The target that an id leads to: itself or, after a merge, the one that it became part of. */
export function presentTargetId(id: number): SQL {
  return sql`coalesce((select target_id from merged_targets where merged_targets.id = ${id}), ${id})`;
}

export async function requireTarget(
  actor: Actor,
  id: string,
  right: Right,
  tx?: Transaction,
): Promise<TargetRow> {
  const found = await (tx ?? (await database()))
    .select(getTableColumns(targets))
    .from(targets)
    .innerJoin(missions, eq(missions.id, targets.missionId))
    .where(and(eq(targets.id, presentTargetId(idNumber('target', id))), within(actor)));
  return permit(actor, right, found);
}

export async function requireFlight(
  actor: Actor,
  id: string,
  right: Right,
  tx?: Transaction,
): Promise<FlightRow> {
  const found = await (tx ?? (await database()))
    .select(getTableColumns(flights))
    .from(flights)
    .innerJoin(missions, eq(missions.id, flights.missionId))
    .where(and(eq(flights.id, idNumber('flight', id)), within(actor)));
  return permit(actor, right, found);
}
