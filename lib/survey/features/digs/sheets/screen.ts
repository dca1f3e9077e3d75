import { eq } from 'drizzle-orm';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { missions } from '@/lib/db/schema/survey';
import { isAppError, type AppError } from '@/lib/errors/app-error';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import type { Remark, Result } from '@/lib/formats/dig/results';
import { excerpt } from '@/lib/formats/storable';
import { isOrdnance, placeOf } from '@/lib/records/finding-facts';
import { outsideMission } from '@/lib/records/mission-area';
import { recordFindings } from '@/lib/survey/features/digs/findings/record';
import { requireDigList } from '@/lib/survey/features/digs/lists/access';

/** Findings that answer one list. */
interface Batch {
  listId: string;
  results: Result[];
}

function isRefusal(error: unknown): error is AppError {
  return isAppError(error) && [403, 404, 409, 422].includes(error.status);
}

function reasonOf({ code, particulars: { fields, key, values } }: AppError): Phrase {
  return fields?.[0]?.reason ?? phrase(key ?? code, values);
}

/** A batch is refused as a whole, so it is halved until the findings at fault stand alone. */
async function acceptable(
  actor: Actor,
  { listId, results }: Batch,
  skipped: Remark[],
): Promise<Result[]> {
  const [first, second] = results;
  if (!first) return [];
  try {
    await recordFindings(actor, listId, results, { dryRun: true });
    return results;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    if (!second) {
      skipped.push({ at: first.at, outcome: first.finding.outcome, reason: reasonOf(error) });
      return [];
    }
    const half = Math.ceil(results.length / 2);
    return [
      ...(await acceptable(actor, { listId, results: results.slice(0, half) }, skipped)),
      ...(await acceptable(actor, { listId, results: results.slice(half) }, skipped)),
    ];
  }
}

async function inMission(
  actor: Actor,
  { listId, results }: Batch,
  skipped: Remark[],
): Promise<Result[]> {
  const list = await requireDigList(actor, listId, { orWithdrawn: true }).catch(
    (error: unknown) => {
      if (!isRefusal(error)) throw error;
    },
  );
  const db = await database();
  const [mission] = await db
    .select()
    .from(missions)
    .where(eq(missions.id, list?.missionId ?? 0));
  const outside = mission && outsideMission(mission);
  return results.filter(({ at, finding }) => {
    // Ordnance is stored and flagged however far off, but the example must hold no real hazard.
    const place = isOrdnance(finding.outcome) && !mission?.example ? undefined : placeOf(finding);
    const reason = outside
      ? place && outside(place)
      : phrase('sheet.noSuchList', { listId: excerpt(listId) });
    if (reason) skipped.push({ at, outcome: finding.outcome, reason });
    return !reason;
  });
}

/**
 * Sorts a file's findings by their lists, and moves those that would be refused to `skipped`. A sheet's
 * rows were checked against their list as they were read. A phone's findings have to be tried.
 */
export async function screened(
  actor: Actor,
  { listId, results, isSaved }: Batch & { isSaved: boolean },
  skipped: Remark[],
): Promise<Batch[]> {
  const listOf = ({ finding }: Result): string => finding.listId ?? listId;
  const batches: Batch[] = [];
  for (const id of new Set(results.map(listOf))) {
    const batch = { listId: id, results: results.filter((result) => listOf(result) === id) };
    batch.results = await inMission(actor, batch, skipped);
    if (isSaved) batch.results = await acceptable(actor, batch, skipped);
    if (batch.results.length > 0) batches.push(batch);
  }
  return batches;
}
