import { reopenMission } from '@/lib/survey/store/missions';
import type { Change } from '@/lib/survey/store/touched';

/** Nobody watches a mission that is complete, so one that has gained work is active again. */
export async function reopenMissionWithWork(change: Change): Promise<void> {
  const { addedDetections, statusChanges, hasAlarmingFinding } = change.touched;
  const hasUnreviewed = statusChanges.some(({ status }) => status === 'UNREVIEWED');
  if (addedDetections.length > 0 || hasUnreviewed || hasAlarmingFinding)
    await reopenMission(change);
}
