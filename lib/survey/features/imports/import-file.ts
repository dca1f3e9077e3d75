import { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { joinFiles } from '@/lib/files';
import { boxQuery } from '@/lib/formats/boxes/options';
import { readBoxes } from '@/lib/formats/boxes/read-boxes';
import { identifyFile } from '@/lib/formats/identify';
import { importQuery } from '@/lib/formats/options';
import { readSurveyFile, SKIPPED_LISTED, type SurveyFile } from '@/lib/formats/read-survey-file';
import {
  storeQuery,
  type FileIdentity,
  type Ignored,
  type ImportAnswer,
} from '@/lib/records/schemas/import';
import { uploadId } from '@/lib/records/schemas/upload';
import { refuseDigSheet } from '@/lib/survey/features/digs/sheets/recognise';
import {
  bytesOf,
  logLimit,
  receiveFile,
  wholeFileLimit,
} from '@/lib/survey/features/uploads/sent-file';
import { withContent, type Idempotency } from '@/lib/survey/store/idempotency';
import { requireMission } from '@/lib/survey/store/permissions';
import { storedBytes } from '@/lib/survey/store/stored-bytes';
import { layerForBoxes, namingLayers } from './boxes';
import { photosOfFile } from './photos';
import { previewOf } from './preview';
import { storeImport } from './store';
import { requireOwnFlight } from './stored';

const identifyQuery = z.object({ upload: uploadId });

/** Says what a sent file is, and stores nothing. A dig list's file is refused, as an import refuses it. */
export async function identifySentFile(
  actor: Actor,
  missionId: string,
  query: unknown,
  request: Request,
): Promise<FileIdentity> {
  const mission = await requireMission(actor, missionId, 'change');
  const { upload } = parseInput(identifySentFile.query, query);
  const sent = await receiveFile(actor, request, upload, identifySentFile.limit);
  return identifyFile(storedBytes(sent.parts), mission, (signs) =>
    refuseDigSheet(mission.id, signs),
  );
}
identifySentFile.query = identifyQuery;
identifySentFile.limit = logLimit;

const importFileQuery = importQuery.extend({ ...storeQuery, ...boxQuery.shape, upload: uploadId });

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
    importFile.query,
    query,
  );
  if (flight) await requireOwnFlight(actor, mission, flight);
  const layer = options.layer
    ? await layerForBoxes(actor, mission, options.layer, flight)
    : undefined;
  const sent = await receiveFile(actor, request, upload, importFile.limit);
  const bytes = await bytesOf(sent);
  // Points that are left out cannot become hazards, so there is no need to ask whether they are a log.
  const as = only ? 'detections' : options.as;
  const boxes = layer && (await readBoxes(bytes, mission, layer.mosaic, { ...options, filename }));
  const read =
    boxes ??
    (await readSurveyFile(bytes, mission, { ...options, as }, (signs) =>
      refuseDigSheet(mission.id, signs),
    ).catch((error: unknown) => namingLayers(mission.id, error)));
  const file = only && !boxes ? zonesOf(read) : read;
  const { skipped, ignored, layers } = file;
  const { rowPhotos, report } = await photosOfFile(file);
  return {
    ...(await storeImport(
      actor,
      missionId,
      { ...file, filename, rowPhotos, layerId: layer?.id },
      {
        dryRun,
        flight: layer ? layer.flight : flight,
        correction,
        area: mission,
        original: dryRun ? undefined : await joinFiles(sent.parts),
        idempotency: idempotency && withContent(idempotency, bytes),
      },
    )),
    skipped: skipped.slice(0, SKIPPED_LISTED),
    skippedCount: skipped.length,
    ignored,
    ...report,
    layers,
    otherImage: boxes?.otherImage,
    hasNumberedClasses: boxes?.detections.some(({ attributes }) => attributes?.class !== undefined),
    preview: dryRun ? previewOf(file) : undefined,
  };
}
importFile.query = importFileQuery;
importFile.limit = wholeFileLimit;
