import type { Actor } from '@/lib/access/actor';
import { formatId } from '@/lib/records/ids';
import { requireLayer } from '@/lib/survey/store/layers';
import { requireRun } from '@/lib/survey/store/magnetic-runs';
import { hasFlownGround } from '@/lib/survey/store/pending-work';
import {
  requireFlight,
  requireMission,
  requireZone,
  type MissionRow,
} from '@/lib/survey/store/permissions';
import type { LongWork } from './endpoint';

// The kinds of long work that several endpoints share.

interface Call {
  actor: Actor;
  params: { id: string };
}

/** Without a track or a mosaic there is nothing to measure, so the change is made at once. */
async function measuring(
  job: Omit<NonNullable<LongWork['job']>, 'kind'>,
): Promise<LongWork | null> {
  return (await hasFlownGround(job.missionId)) ? { job: { kind: 'coverage', ...job } } : null;
}

export async function measuresZone({ actor, params }: Call): Promise<LongWork | null> {
  const { id, missionId } = await requireZone(actor, params.id, 'change');
  return measuring({ missionId, holds: 'zone', zoneId: id, subject: formatId('zone', id) });
}

export async function measuresNewZone({ actor, params }: Call): Promise<LongWork | null> {
  return measuring({ missionId: (await requireMission(actor, params.id, 'change')).id });
}

export async function measuresFlight({ actor, params }: Call): Promise<LongWork | null> {
  const { id, missionId } = await requireFlight(actor, params.id, 'change');
  return measuring({ missionId, holds: 'mission', subject: formatId('flight', id) });
}

export async function measuresLayer({ actor, params }: Call): Promise<LongWork | null> {
  const { id, missionId } = await requireLayer(actor, params.id, 'change');
  return measuring({ missionId, holds: 'mission', subject: formatId('layer', id) });
}

export async function acceptsRun({ actor, params }: Call): Promise<LongWork | null> {
  const { id, missionId } = await requireRun(actor, params.id, 'change');
  return measuring({ missionId, holds: 'mission', subject: formatId('magneticRun', id) });
}

export async function measuresMission({ actor, params }: Call): Promise<LongWork | null> {
  const { id } = await requireMission(actor, params.id, 'change');
  return measuring({ missionId: id, holds: 'mission' });
}

/** Whether writing out all its detections takes more than a moment. */
export function isLargeMission({ unreviewed, confirmed, dismissed, removed }: MissionRow): boolean {
  return unreviewed + confirmed + dismissed + removed > 2000;
}
