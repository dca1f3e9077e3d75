import { and, eq, sql } from 'drizzle-orm';
import { requireStaff, type Actor } from '@/lib/access/actor';
import { missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import {
  changeMission,
  changeNoMission,
  differences,
  record,
  type Change,
} from '@/lib/survey/change';
import { formatId } from '@/lib/records/ids';
import { requireMission, type MissionRow } from '@/lib/survey/permissions';
import { missionChange, newMission, type Mission } from '@/lib/records/schemas/mission';
import { missionSteps, type MissionStatus } from '@/lib/records/vocabulary';
import { once, type Idempotency } from '@/lib/survey/once';
import { measureAhead } from '@/lib/survey/coverage/plan';
import { remeasure } from '@/lib/survey/coverage/remeasure';
import { countUnresolved } from '@/lib/survey/trials/access';
import { getMission } from './read';

const nextVersion = sql`${missions.version} + 1`;

export async function insertMission(
  change: Change,
  values: typeof missions.$inferInsert,
): Promise<MissionRow> {
  const [row] = await change.tx.insert(missions).values(values).returning();
  if (!row) throw new Error('The mission was not inserted');
  await record(change, [{ missionId: row.id, action: 'mission-created' }]);
  return row;
}

export async function createMission(
  actor: Actor,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Mission> {
  requireStaff(actor);
  const values = parseInput(newMission, input);
  const id = await changeNoMission(
    actor,
    once(idempotency, async (change) => (await insertMission(change, values)).id),
  );
  return getMission(actor, formatId('mission', id));
}

/** A complete mission that gains an unreviewed detection is active again. */
export async function reopenIfComplete(
  change: Change,
  missionId: number,
  note?: string | null,
): Promise<void> {
  const reopened = await change.tx
    .update(missions)
    .set({ status: 'ACTIVE', activatedAt: new Date(), completedAt: null, version: nextVersion })
    .where(and(eq(missions.id, missionId), eq(missions.status, 'COMPLETE')))
    .returning({ id: missions.id });
  if (reopened.length > 0) await record(change, [{ missionId, action: 'mission-reopened', note }]);
}

async function advance(
  change: Change,
  mission: MissionRow,
  status: MissionStatus,
  note?: string | null,
): Promise<void> {
  if (missionSteps[mission.status] !== status) {
    throw new AppError('conflict', {
      key: 'records.missionStep',
      values: { from: mission.status, to: status },
    });
  }
  if (mission.status === 'COMPLETE') return reopenIfComplete(change, mission.id, note);

  const completing = status === 'COMPLETE';
  if (completing && mission.unreviewed > 0) {
    throw new AppError('conflict', {
      key: 'records.missionUnreviewed',
      values: { count: mission.unreviewed },
    });
  }
  // It says no more than a refused sign-off does.
  if (completing && (await countUnresolved(change.tx, mission.id)) > 0)
    throw new AppError('conflict', { key: 'trial.notCompleted' });
  await change.tx
    .update(missions)
    .set({ status, version: nextVersion, [completing ? 'completedAt' : 'activatedAt']: new Date() })
    .where(eq(missions.id, mission.id));
  await record(change, [
    { missionId: mission.id, action: completing ? 'mission-completed' : 'mission-started', note },
  ]);
}

/** Edits a mission's details, moves it to its next status, or both. Its detections stay as they are. */
export async function updateMission(actor: Actor, id: string, input: unknown): Promise<Mission> {
  const found = await requireMission(actor, id, 'change');
  const missionId = found.id;
  const { status, note, version, ...wanted } = parseInput(missionChange, input);
  const { gapToleranceM2: toleranceM2 } = wanted;
  const surveyor =
    toleranceM2 !== undefined && toleranceM2 !== found.gapToleranceM2
      ? await measureAhead({ missionId }, (survey) => Object.assign(survey, { toleranceM2 }))
      : undefined;

  await changeMission(actor, { missionId }, async (change) => {
    const mission = await requireMission(actor, id, 'change', change.tx);
    if (version !== undefined && version !== mission.version)
      throw new AppError('conflict', {
        key: 'records.missionChanged',
        details: { outdated: true },
      });
    const details = differences(mission, wanted);
    // The example can be removed whole, so it must never come to hold a real hazard.
    if (mission.example && (details.lat || details.lon || details.radiusKm)) {
      throw new AppError('conflict', { key: 'records.exampleFixed' });
    }
    if (Object.keys(details).length > 0) {
      await change.tx
        .update(missions)
        .set({ ...wanted, version: nextVersion })
        .where(eq(missions.id, mission.id));
      await record(change, [{ missionId: mission.id, action: 'mission-edited', note, details }]);
    }
    if (details.gapToleranceM2) {
      const changes = { gapToleranceM2: details.gapToleranceM2 };
      await remeasure(change, { missionId }, surveyor, { note, cause: 'tolerance', changes });
    }
    if (status) await advance(change, mission, status, note);
  });
  return getMission(actor, id);
}
