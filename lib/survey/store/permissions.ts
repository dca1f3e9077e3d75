import { and, eq, getTableColumns, inArray, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { hasAllMissions, isStaff, isTeam, requireStaff, type Actor } from '@/lib/access/actor';
import { database, type Transaction } from '@/lib/db';
import { flights } from '@/lib/db/schema/flights';
import {
  detections,
  missionClients,
  missionOperators,
  missions,
  zones,
} from '@/lib/db/schema/survey';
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

/** The condition on `missions` for those that the actor may know of, to read or to report to. */
export function within(actor: Actor): SQL {
  if (actor.kind === 'key')
    return actor.missions ? inArray(missions.id, actor.missions) : sql`true`;
  if (hasAllMissions(actor)) return sql`true`;
  if (isTeam(actor) || actor.kind === 'hand-in') return sql`false`;
  const given = isStaff(actor) ? missionOperators : missionClients;
  const own = sql`${missions.id} in (select mission_id from ${given} where person_id = ${actor.id})`;
  return actor.jobMissionId ? sql`(${own} or ${missions.id} = ${actor.jobMissionId})` : own;
}

/** `within`, as a condition on a column of missions' ids. */
export function ofMissionsWithin(actor: Actor, missionId: SQLWrapper): SQL {
  return sql`${missionId} in (select id from ${missions} where ${within(actor)})`;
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

/** The target that an id leads to: itself or, after a merge, the one that it became part of. */
export function presentTargetId(id: number): SQL {
  return sql`coalesce((select target_id from merged_targets where merged_targets.id = ${id}), ${id})`;
}

/** Makes the `requireMission` of a kind of record, which is guarded as its mission is. */
function guarded<Table extends typeof zones | typeof flights | typeof detections | typeof targets>(
  table: Table,
  numberOf: (id: string) => number | SQL,
): (actor: Actor, id: string, right: Right, tx?: Transaction) => Promise<Table['$inferSelect']> {
  return async (actor, id, right, tx) => {
    const found = await (tx ?? (await database()))
      .select(getTableColumns<PgTable>(table))
      .from(table as PgTable)
      .innerJoin(missions, eq(missions.id, table.missionId))
      .where(and(eq(table.id, numberOf(id)), within(actor)));
    return permit(actor, right, found as Table['$inferSelect'][]);
  };
}

export const requireZone = guarded(zones, (id) => idNumber('zone', id));
export const requireFlight = guarded(flights, (id) => idNumber('flight', id));
export const requireDetection = guarded(detections, (id) => idNumber('detection', id));
export const requireTarget = guarded(targets, (id) => presentTargetId(idNumber('target', id)));
