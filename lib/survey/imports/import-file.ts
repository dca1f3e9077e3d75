import type { Actor } from '@/lib/access/actor';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { uploadId } from '@/lib/records/schemas/upload';
import { readSentFile } from '@/lib/survey/uploads/parts';
import { refuseDigSheet } from '@/lib/survey/dig-sheets/refuse';
import { listImports } from './list';
import { requireOwnFlight } from './own-flight';
import { storeImport } from './store';
import { requireMission } from '@/lib/survey/permissions';
import { photosOfFile } from '@/lib/survey/photos/from-file';
import { covering, type Idempotency } from '@/lib/survey/once';
import { inUploadTurn } from '@/lib/survey/upload-turns';
import {
  storeQuery,
  type Ignored,
  type ImportAnswer,
  type PastImport,
  type Skipped,
} from '@/lib/records/schemas/import';
import { importQuery } from '@/lib/formats/options';
import { previewOf } from './preview';
import { readSurveyFile, SKIPPED_LISTED, type SurveyFile } from '@/lib/formats/read-survey-file';

const SKIPPED_IN_HISTORY = 500;

export const importFileQuery = importQuery.extend({ ...storeQuery, upload: uploadId });

function zonesOf(file: SurveyFile): SurveyFile {
  const { length: count } = file.detections;
  if (count === 0) return file;
  const points: Ignored = {
    kind: 'point',
    count,
    at: '',
    reason: phrase('ignored.point', { count }),
  };
  return { ...file, detections: [], namedPhotos: [], ignored: [...file.ignored, points] };
}

/** Reads the request's body as a survey file, and adds what is new in it to the mission. */
export async function importFile(
  actor: Actor,
  missionId: string,
  query: unknown,
  request: Request,
  idempotency?: Idempotency,
): Promise<ImportAnswer> {
  const mission = await requireMission(actor, missionId, 'change');
  const { filename, dryRun, flight, correction, only, upload, ...options } = parseInput(
    importFileQuery,
    query,
  );
  if (flight) await requireOwnFlight(actor, mission, flight);
  const bytes = await readSentFile(actor, request, upload);
  return inUploadTurn(bytes, async () => {
    // Points that are left out cannot become hazards, so there is no need to ask whether they are a log.
    const as = only ? 'detections' : options.as;
    const read = await readSurveyFile(bytes, mission, { ...options, as }, (signs) =>
      refuseDigSheet(mission.id, signs),
    );
    const file = only ? zonesOf(read) : read;
    const { skipped, ignored, layers } = file;
    const { rowPhotos, report } = await photosOfFile(file);
    return {
      ...(await storeImport(
        actor,
        missionId,
        { ...file, filename, rowPhotos },
        {
          dryRun,
          flight,
          correction,
          area: mission,
          idempotency: idempotency && covering(idempotency, bytes),
        },
      )),
      skipped: skipped.slice(0, SKIPPED_LISTED),
      skippedCount: skipped.length,
      ignored,
      ...report,
      layers,
      preview: dryRun ? previewOf(file) : undefined,
    };
  });
}

export async function pastImports(actor: Actor, missionId: string): Promise<PastImport[]> {
  const stored = await listImports<Skipped, Ignored>(actor, missionId);
  return stored.map(({ skipped, ...rest }) => ({
    ...rest,
    skipped: skipped.slice(0, SKIPPED_IN_HISTORY),
    skippedCount: skipped.length,
  }));
}
