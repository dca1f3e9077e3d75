import { eq } from 'drizzle-orm';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { missions } from '@/lib/db/schema/survey';
import { withDeadline } from '@/lib/deadline';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { afterAnswer } from '@/lib/http/after-answer';
import { publishing, type Mission } from '@/lib/records/schemas/mission';
import { siteChanged } from '@/lib/site/content';
import { changeMission } from '@/lib/survey/change';
import { recordHistory } from '@/lib/survey/store/history';
import { nextMissionVersion, unpublishMission } from '@/lib/survey/store/missions';
import { requireMission, type MissionRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';
import { addUpRegions } from './region-totals';
import { getMission } from '@/lib/survey/features/missions/read';

/** The answer waits this long for the region's totals. They follow by themselves if they take longer. */
const TOTALS_MS = 3000;

async function publish(change: Change, mission: MissionRow, note?: string | null): Promise<void> {
  if (mission.example) throw new AppError('conflict', { key: 'results.example' });
  if (mission.status !== 'COMPLETE') throw new AppError('conflict', { key: 'results.notComplete' });
  if (!mission.region) throw new AppError('conflict', { key: 'results.noRegion' });
  await change.tx
    .update(missions)
    .set({ publishedAt: new Date(), version: nextMissionVersion })
    .where(eq(missions.id, mission.id));
  await recordHistory(change, { action: 'mission-published', note });
}

/** Lets a mission count in its region's public totals, or takes it out of them. */
export async function setPublished(
  actor: Actor,
  id: string,
  published: boolean,
  input?: unknown,
): Promise<Mission> {
  const { id: missionId } = await requireMission(actor, id, 'change');
  requireAdmin(actor);
  const { note, version } = parseInput(setPublished.body, input);
  await changeMission(actor, { missionId }, async (change) => {
    const mission = await requireMission(actor, id, 'change', change.tx);
    if (published === (mission.publishedAt !== null)) return;
    if (version !== undefined && version !== mission.version)
      throw new AppError('conflict', {
        key: 'records.missionChanged',
        details: { outdated: true },
      });
    await (published ? publish(change, mission, note) : unpublishMission(change, note));
  });
  const shown = addUpRegions().then(siteChanged);
  afterAnswer('region-totals', () => shown);
  await withDeadline(TOTALS_MS, shown).catch(() => undefined);
  return getMission(actor, id);
}
setPublished.body = publishing;
