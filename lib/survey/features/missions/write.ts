import { eq } from 'drizzle-orm';
import { requireStaff, type Actor } from '@/lib/access/actor';
import { missions } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId } from '@/lib/records/ids';
import { missionChange, newMission, type Mission } from '@/lib/records/schemas/mission';
import { labelKey, missionSteps, type MissionStatus } from '@/lib/records/vocabulary';
import { changeMission, changeNoMission } from '@/lib/survey/change';
import { measureAhead } from '@/lib/survey/derived/coverage-plan';
import { differences, recordHistory } from '@/lib/survey/store/history';
import type { Idempotency } from '@/lib/survey/store/idempotency';
import { nextMissionVersion, reopenMission, unpublishMission } from '@/lib/survey/store/missions';
import { requireMission, type MissionRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import { countUnresolved } from '@/lib/survey/store/trials';
import { insertPlanned, planMission } from './plan';
import { getMission } from './read';

export async function createMission(
  actor: Actor,
  input: unknown,
  idempotency?: Idempotency,
): Promise<Mission> {
  requireStaff(actor);
  const plan = await planMission(parseInput(createMission.body, input));
  const id = await changeNoMission(actor, (change) => insertPlanned(change, plan), {
    idempotency,
    locksAllGround: plan.zones.length > 0,
  });
  return getMission(actor, formatId('mission', id));
}
createMission.body = newMission;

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
  if (mission.status === 'COMPLETE') return reopenMission(change, note);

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
    .set({
      status,
      version: nextMissionVersion,
      [completing ? 'completedAt' : 'activatedAt']: new Date(),
    })
    .where(eq(missions.id, mission.id));
  await recordHistory(change, {
    action: completing ? 'mission-completed' : 'mission-started',
    note,
  });
}

async function setArchived(change: Change, archived: boolean, note?: string | null): Promise<void> {
  await change.tx
    .update(missions)
    .set({ archivedAt: archived ? new Date() : null, version: nextMissionVersion })
    .where(eq(missions.id, change.missionId));
  await recordHistory(change, { action: archived ? 'mission-archived' : 'mission-restored', note });
}

/** Edits a mission's details, moves it to its next status, or archives it. Its detections stay as they are. */
export async function updateMission(actor: Actor, id: string, input: unknown): Promise<Mission> {
  const found = await requireMission(actor, id, 'change');
  const missionId = found.id;
  const { status, archived, note, version, client, funder, region, ...wanted } = parseInput(
    updateMission.body,
    input,
  );
  const labels = { client, funder, region };
  const { gapToleranceM2: toleranceM2 } = wanted;
  const cache =
    toleranceM2 !== undefined && toleranceM2 !== found.gapToleranceM2
      ? await measureAhead({ missionId }, (survey) => Object.assign(survey, { toleranceM2 }))
      : undefined;

  await changeMission(
    actor,
    { missionId },
    async (change) => {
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
      const edits = [
        { action: 'mission-edited' as const, note, details },
        { action: 'mission-labelled' as const, note, details: differences(mission, labels) },
      ].filter((edit) => Object.keys(edit.details).length > 0);
      if (edits.length > 0) {
        await change.tx
          .update(missions)
          .set({ ...wanted, ...labels, version: nextMissionVersion })
          .where(eq(missions.id, mission.id));
        await recordHistory(change, edits);
      }
      // A region's name is shown in public, so a new one needs an admin's word again.
      if (region !== undefined && labelKey(region) !== labelKey(mission.region))
        await unpublishMission(change);
      if (details.gapToleranceM2) {
        const changes = { gapToleranceM2: details.gapToleranceM2 };
        change.touched.hasNewGapTolerance = true;
        change.touched.coverageEdit = { note, cause: 'tolerance', changes };
      }
      if (status) await advance(change, mission, status, note);
      if (archived === !mission.archivedAt) await setArchived(change, archived, note);
    },
    { cache },
  );
  return getMission(actor, id);
}
updateMission.body = missionChange;
