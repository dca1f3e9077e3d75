import { desc, eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { history } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { formatId } from '@/lib/records/ids';
import { detectionChange, type Detection } from '@/lib/records/schemas/detection';
import { changeMission } from '@/lib/survey/change';
import { updateDerived } from '@/lib/survey/derived';
import { correctDetections, isMoved } from '@/lib/survey/store/corrections';
import { toDetection } from '@/lib/survey/store/detections';
import { requireDetection, requireTarget, type DetectionRow } from '@/lib/survey/store/permissions';
import type { Change } from '@/lib/survey/store/touched';

/** Refuses a correction that was made on an outdated copy, and says who got there first. */
async function assertDetectionVersion(
  { tx }: Change,
  row: DetectionRow,
  version?: number,
): Promise<void> {
  if (version === undefined || version === row.version) return;
  const [last] = await tx
    .select({ by: history.by })
    .from(history)
    .where(eq(history.detectionId, row.id))
    .orderBy(desc(history.id))
    .limit(1);
  const id = formatId('detection', row.id);
  throw new AppError('conflict', {
    key: 'records.detectionChanged',
    values: { id, from: row.status, by: last?.by ?? row.createdBy },
    details: { outdated: true, current: { id, status: row.status, version: row.version } },
  });
}

/** A target lies where its detections put it, so moving any of them moves the hazard. */
async function refuseIfConfirmed({ actor, tx }: Change, row: DetectionRow): Promise<void> {
  const { status } = await requireTarget(actor, formatId('target', row.targetId), 'change', tx);
  if (status === 'CONFIRMED')
    throw new AppError('invalid', {
      fields: [{ path: 'note', reason: phrase('records.moveNote') }],
    });
}

/** Corrects a detection's position and fields. Its status follows its target's verdict. */
export async function correctDetection(
  actor: Actor,
  id: string,
  input: unknown,
): Promise<Detection> {
  const detection = await requireDetection(actor, id, 'change');
  const { note, version, ...wanted } = parseInput(correctDetection.body, input);
  if (Object.keys(wanted).length === 0)
    throw new AppError('invalid', { key: 'records.nothingToChange' });
  for (const field of ['ref', 'sensor', 'ordnanceModel', 'notes'] as const)
    if (wanted[field] === '') wanted[field] = null;

  return changeMission(actor, detection, async (change) => {
    const row = await requireDetection(actor, id, 'change', change.tx);
    await assertDetectionVersion(change, row, version);
    if (!note && isMoved(row, wanted)) await refuseIfConfirmed(change, row);
    await correctDetections(change, [{ row, wanted }], { note });
    await updateDerived(change);
    return toDetection(await requireDetection(actor, id, 'change', change.tx));
  });
}

correctDetection.body = detectionChange;
