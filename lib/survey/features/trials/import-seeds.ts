import { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { joinFiles } from '@/lib/files';
import { headingWords } from '@/lib/formats/heading-words';
import { importQuery } from '@/lib/formats/options';
import { readSurveyFile, SKIPPED_LISTED } from '@/lib/formats/read-survey-file';
import type { SeedsImported } from '@/lib/records/schemas/seed';
import { uploadId } from '@/lib/records/schemas/upload';
import { textLimits, type ReportedDetection } from '@/lib/records/vocabulary';
import { bytesOf, receiveFile, wholeFileLimit } from '@/lib/survey/features/uploads/sent-file';
import {
  requireTrialAdmin,
  requireUnrevealed,
  seedsOf,
  trialRowOf,
} from '@/lib/survey/store/trials';
import { planSeeds, storeSeeds, type GivenSeed } from './seeds';

// Headings that mean a ref or a model in a list of seeds, though not in a list of detections.
const REF = /^(?:(?:blind|qc|qa)?seed(?:id|ref|no|number|name)?|контрольнийпредмет|позначка)$/;
const MODEL = /^(?:seed(?:type|model)|model|модель)$/;

const seedFileQuery = importQuery.omit({ as: true }).extend({
  upload: uploadId,
  correction: z
    .stringbool()
    .default(false)
    .describe("Give stored seeds the file's values, where the two differ."),
});

function attribute({ attributes = {} }: ReportedDetection, heading: RegExp): string | null {
  const name = Object.keys(attributes).find((key) => heading.test(headingWords(key).join('')));
  const value = String(attributes[name ?? ''] ?? '').trim();
  return value && value.length <= textLimits.ref ? value : null;
}

function toSeed(point: ReportedDetection): GivenSeed {
  return {
    ref: attribute(point, REF) ?? point.ref ?? null,
    lat: point.lat,
    lon: point.lon,
    model: attribute(point, MODEL) ?? point.ordnanceModel ?? null,
    depthM: point.depthM ?? null,
  };
}

/** Reads a survey file's points as seeds. The file is kept for admins alone, and no import is recorded. */
export async function importSeeds(
  actor: Actor,
  id: string,
  query: unknown,
  request: Request,
): Promise<SeedsImported> {
  const mission = await requireTrialAdmin(actor, id);
  const { filename, dryRun, upload, correction, ...options } = parseInput(importSeeds.query, query);
  const db = await database();
  requireUnrevealed(await trialRowOf(db, mission.id));
  const sent = await receiveFile(actor, request, upload, importSeeds.limit);
  const { detections, zones, skipped, ignored, layers } = await readSurveyFile(
    await bytesOf(sent),
    mission,
    { ...options, as: 'detections' },
  );
  if (detections.length + skipped.length === 0)
    throw new AppError('invalid', { key: 'trial.noPoints' });

  const given = detections.map(toSeed);
  const { fresh, repeats, differing } = dryRun
    ? planSeeds(await seedsOf(db, mission.id), given)
    : await storeSeeds(actor, mission, given, {
        correction,
        original: { kind: 'seeds', filename, file: await joinFiles(sent.parts) },
      });
  return {
    added: fresh.length,
    repeats,
    differing: differing.map(({ ref }) => ref),
    polygons: zones.length,
    positionErrorM: Math.max(0, ...detections.map(({ positionErrorM }) => positionErrorM ?? 0)),
    skipped: skipped.slice(0, SKIPPED_LISTED),
    skippedCount: skipped.length,
    ignored,
    layers,
  };
}
importSeeds.query = seedFileQuery;
importSeeds.limit = wholeFileLimit;
