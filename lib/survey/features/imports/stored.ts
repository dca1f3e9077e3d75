import { and, desc, eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database, type Transaction } from '@/lib/db';
import { imports } from '@/lib/db/schema/imports';
import { AppError } from '@/lib/errors/app-error';
import { revivePhrases } from '@/lib/errors/phrase';
import { formatId, idNumber } from '@/lib/records/ids';
import type { Ignored, PastImport, Skipped } from '@/lib/records/schemas/import';
import {
  requireFlight,
  requireMission,
  type FlightRow,
  type MissionRow,
} from '@/lib/survey/store/permissions';

/** The flight that an import is for. It must be one of the import's mission. */
export async function requireOwnFlight(
  actor: Actor,
  mission: MissionRow,
  id: string,
  tx?: Transaction,
): Promise<FlightRow> {
  const flight = await requireFlight(actor, id, 'change', tx);
  if (flight.missionId === mission.id) return flight;
  throw new AppError('invalid', {
    key: 'records.flightElsewhere',
    values: {
      flight: formatId('flight', flight.id),
      mission: formatId('mission', flight.missionId),
    },
  });
}

export type StandingImport = { id: number; filename: string; flightId: number | null };

/** One of the mission's imports that has not been undone. */
export async function requireImport(
  tx: Transaction,
  missionId: number,
  importId: string,
): Promise<StandingImport> {
  const { id, filename, flightId, undoneAt } = imports;
  const [row] = await tx
    .select({ id, filename, flightId, undoneAt })
    .from(imports)
    .where(and(eq(id, idNumber('import', importId)), eq(imports.missionId, missionId)));
  if (!row) throw new AppError('not-found');
  if (row.undoneAt) throw new AppError('conflict', { key: 'records.importUndone' });
  return row;
}

const SKIPPED_IN_HISTORY = 500;

/** Newest first. */
export async function listImports(actor: Actor, missionId: string): Promise<PastImport[]> {
  const mission = await requireMission(actor, missionId, 'change');
  const db = await database();
  const found = await db
    .select()
    .from(imports)
    .where(eq(imports.missionId, mission.id))
    .orderBy(desc(imports.id));
  return found.map(({ filename, author, detections, zones, repeats, undoneBy, ...row }) => ({
    id: formatId('import', row.id),
    flightId: row.flightId === null ? null : formatId('flight', row.flightId),
    ...{ filename, author, detections, zones, repeats, undoneBy },
    createdAt: row.createdAt.toISOString(),
    undoneAt: row.undoneAt?.toISOString() ?? null,
    skipped: revivePhrases(row.skipped.slice(0, SKIPPED_IN_HISTORY)) as Skipped[],
    skippedCount: row.skipped.length,
    ignored: revivePhrases(row.ignored) as Ignored[],
  }));
}
