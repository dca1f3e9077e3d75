import { z } from 'zod';
import type { Actor } from '@/lib/access/actor';
import { parseInput } from '@/lib/errors/parse-input';
import { identifyFile } from '@/lib/formats/identify';
import type { FileIdentity } from '@/lib/records/schemas/import';
import { uploadId } from '@/lib/records/schemas/upload';
import { refuseDigSheet } from '@/lib/survey/dig-sheets/refuse';
import { requireMission } from '@/lib/survey/permissions';
import { inUploadTurn } from '@/lib/survey/upload-turns';
import { readSentFile } from '@/lib/survey/uploads/parts';

export const identifyQuery = z.object({ upload: uploadId });

/** Says what a sent file is, and stores nothing. A dig list's file is refused, as an import refuses it. */
export async function identifySentFile(
  actor: Actor,
  missionId: string,
  query: unknown,
  request: Request,
): Promise<FileIdentity> {
  const mission = await requireMission(actor, missionId, 'change');
  const file = await readSentFile(actor, request, parseInput(identifyQuery, query).upload);
  return inUploadTurn(file, () =>
    identifyFile(file, mission, (signs) => refuseDigSheet(mission.id, signs)),
  );
}
