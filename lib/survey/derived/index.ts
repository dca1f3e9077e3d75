import { Touched, type Change } from '@/lib/survey/store/touched';
import { restoreMissionsWithHazards } from './archive';
import { updateBlindness } from './blindness';
import { updateCounts } from './counts';
import { updateCoverage } from './coverage';
import { updateFindings } from './findings';
import { updateGrounds } from './grounds';
import { updateMembership } from './membership';
import { reopenMissionWithWork } from './mission-status';
import { warnOfLostSignOffs } from './pack-warnings';
import { voidSignOffs } from './sign-offs';
import { recountSkippedRows } from './skipped-rows';
import { updateStoppedLists } from './stopped-lists';
import { updateMeasures, updateSweeps, updateTargetStatuses } from './targets/refresh';
import { regroupTargets } from './targets/regroup';

/** In order. A step reads only what writers and the steps before it have brought up to date. */
const steps: ((change: Change) => Promise<void>)[] = [
  updateGrounds,
  updateMembership,
  regroupTargets,
  updateFindings,
  updateTargetStatuses,
  updateMeasures,
  updateSweeps,
  updateCoverage,
  recountSkippedRows,
  updateCounts,
  reopenMissionWithWork,
  voidSignOffs,
  restoreMissionsWithHazards,
  warnOfLostSignOffs,
  updateStoppedLists,
  updateBlindness,
];

/**
 * Brings everything that is derived up to date with what the change has touched. `changeMission` ends
 * with it. A use case calls it itself only to read its answer before the change commits.
 */
export async function updateDerived(change: Change): Promise<void> {
  for (const step of steps) await step(change);
  change.touched = new Touched();
}
