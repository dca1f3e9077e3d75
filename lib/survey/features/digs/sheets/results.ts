import type { Actor } from '@/lib/access/actor';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { joinFiles } from '@/lib/files';
import { readResults } from '@/lib/formats/dig/read-results';
import { resultsQuery, type Remark, type Result, type Results } from '@/lib/formats/dig/results';
import { ignoredIn } from '@/lib/formats/read-survey-file';
import type { ResultRow, ResultsAnswer } from '@/lib/records/schemas/dig-results';
import { uploadId } from '@/lib/records/schemas/upload';
import { changeMission } from '@/lib/survey/change';
import { addFindingPhoto } from '@/lib/survey/features/digs/findings/photos';
import { recordFindings } from '@/lib/survey/features/digs/findings/record';
import type { Receipt } from '@/lib/survey/features/digs/findings/store';
import { requireDigList } from '@/lib/survey/features/digs/lists/access';
import { bytesOf, receiveFile, wholeFileLimit } from '@/lib/survey/features/uploads/sent-file';
import { keepOriginal } from '@/lib/survey/store/originals';
import { knownList } from './recognise';
import { extendFindings, sortRows } from './resent';
import { screened } from './screen';

const LISTED = 1000;
const WORDS_ASKED = 20;

const resultsFileQuery = resultsQuery.extend({ upload: uploadId });

type Taken = Result & { receipt: Receipt };

function refuseOtherList({ results, otherLists: [listId, ...more] }: Results): void {
  if (listId && more.length === 0 && results.length === 0)
    throw new AppError('dig-sheet', {
      key: 'sheet.otherList',
      values: { listId },
      details: { listId },
    });
}

/** Repeats get theirs too: a phone may have sent a finding and not its photos. A bad photo costs no finding. */
async function storePhotos(actor: Actor, taken: Taken[]): Promise<Remark[]> {
  const failures: Remark[] = [];
  for (const { at, finding, photos } of taken) {
    for (const photo of photos) {
      await addFindingPhoto(actor, finding.id, photo).catch((error: unknown) => {
        if (!isAppError(error) || error.status === 429 || error.status >= 500) throw error;
        failures.push({ at, reason: phrase('sheet.photo') });
      });
    }
  }
  return failures;
}

function rowOf({ at, target, photos, receipt }: Taken): ResultRow {
  const { id, listId, outcome, category, model, depthM, lat, lon, note, state, holds } =
    receipt.finding;
  const stated = { outcome, category, model, depthM, lat, lon, note };
  return { at, id, listId, target, ...stated, state, holds, photos: photos.length };
}

/** Reads the request's body as a filled sheet or a phone's saved findings, and records what is new in it. */
export async function takeResults(
  actor: Actor,
  id: string,
  query: unknown,
  request: Request,
): Promise<ResultsAnswer> {
  const list = await requireDigList(actor, id, { orWithdrawn: true });
  const { dryRun, skipBad, upload, ...options } = parseInput(takeResults.query, query);
  const received = await receiveFile(actor, request, upload, takeResults.limit);
  const known = await knownList(list.id);
  const file = await readResults(await bytesOf(received), known, options);
  refuseOtherList(file);

  const { skipped } = file;
  const batches = await screened(actor, { ...file, listId: known.id }, skipped);
  const live = new Set(skipped.filter(({ outcome }) => outcome === 'ordnance'));
  const leftOut = {
    skipped: [...new Set([...live, ...skipped])].slice(0, LISTED),
    skippedLive: live.size,
    skippedCount: skipped.length,
    unknownOutcomes: [...file.unknownOutcomes].slice(0, WORDS_ASKED),
  };
  if (skipped.length > 0 && !skipBad) {
    const values = { count: skipped.length };
    throw new AppError('bad-rows', { key: 'sheet.badRows', values, details: leftOut });
  }

  const taken: Taken[] = [];
  const changed: Remark[] = [];
  let extended = 0;
  for (const { listId, results } of batches) {
    const {
      fresh: sent,
      extensions,
      warnings,
    } = file.isSaved
      ? { fresh: results, extensions: [], warnings: [] }
      : await sortRows(list.id, results);
    const receipts = sent.length > 0 ? await recordFindings(actor, listId, sent, { dryRun }) : [];
    for (const [index, receipt] of receipts.entries())
      taken.push({ ...(sent[index] as Result), receipt });
    if (!dryRun) await extendFindings(actor, list.missionId, extensions);
    changed.push(...warnings);
    extended += extensions.length;
  }
  // After the findings, so that a file which they refuse is not kept.
  if (!dryRun) {
    const original = { file: await joinFiles(received.parts), filename: options.filename };
    await changeMission(actor, { missionId: list.missionId }, (change) =>
      keepOriginal(change, { ...original, kind: 'dig-results' }),
    );
  }
  const warnings = [
    ...changed,
    ...(dryRun ? [] : await storePhotos(actor, taken)),
    ...file.warnings,
  ];
  const added = taken.filter(({ receipt }) => !receipt.isRepeat);
  return {
    listId: known.id,
    recorded: added.length,
    queued: added.filter(({ receipt }) => receipt.finding.state === 'queued').length,
    live: added.filter(({ receipt }) => receipt.finding.stands).length,
    repeats: batches.flatMap(({ results }) => results).length - added.length,
    extended,
    blank: file.blank,
    photos: taken.reduce((sum, { photos }) => sum + photos.length, 0),
    findings: added.slice(0, LISTED).map(rowOf),
    ...leftOut,
    warnings: warnings.slice(0, LISTED),
    warningCount: warnings.length,
    ignored: ignoredIn(file.contents),
    encoding: file.encoding,
  };
}
takeResults.query = resultsFileQuery;
takeResults.limit = wholeFileLimit;
