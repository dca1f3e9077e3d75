import { and, eq, inArray, isNotNull, or } from 'drizzle-orm';
import { missions, zones } from '@/lib/db/schema/survey';
import { isOpen } from '@/lib/records/vocabulary';
import { isAnyOf } from '@/lib/survey/store/bulk';
import { recordHistory } from '@/lib/survey/store/history';
import { nextMissionVersion } from '@/lib/survey/store/missions';
import type { Change } from '@/lib/survey/store/touched';

/** Nobody looks in the archive, so a mission leaves it for a new hazard: its own, or any on its ground. */
export async function restoreMissionsWithHazards(change: Change): Promise<void> {
  const { tx, missionId, touched } = change;
  const hasOwnHazard =
    touched.addedDetections.length > 0 ||
    touched.hasAlarmingFinding ||
    touched.statusChanges.some(({ status }) => isOpen(status));
  // A search radius that reaches into a zone voids its sign-off, and counts nothing there.
  const voided = touched.events.flatMap(({ action, details, zoneId }) =>
    action === 'sign-off-voided' && details?.cause === 'detection' ? (zoneId ?? []) : [],
  );
  const threatened = [...touched.zonesWithNewHazards, ...voided];
  if (!hasOwnHazard && threatened.length === 0) return;

  const owners = tx
    .select({ id: zones.missionId })
    .from(zones)
    .where(isAnyOf(zones.id, threatened));
  const restored = await tx
    .update(missions)
    .set({ archivedAt: null, version: nextMissionVersion })
    .where(
      and(
        isNotNull(missions.archivedAt),
        or(hasOwnHazard ? eq(missions.id, missionId) : undefined, inArray(missions.id, owners)),
      ),
    )
    .returning({ id: missions.id });
  await recordHistory(
    change,
    restored.map(({ id }) => ({
      missionId: id,
      action: 'mission-restored',
      details: { cause: 'hazard' },
      // One mission's history names nobody who works on another.
      ...(id !== missionId && { by: '' }),
    })),
  );
}
