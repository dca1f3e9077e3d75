import type { Actor } from '@/lib/access/actor';
import { findingPhotos } from '@/lib/db/schema/digs';
import { pictures } from '@/lib/db/schema/photos';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { MAX_FINDING_PHOTOS } from '@/lib/records/dig-vocabulary';
import { newPhotoQuery } from '@/lib/records/schemas/photo';
import { changeMission } from '@/lib/survey/change';
import { readSentPhoto } from '@/lib/survey/features/uploads/sent-file';
import { homeIdOf } from '@/lib/survey/store/findings';
import { recordHistory } from '@/lib/survey/store/history';
import { pictureFile, putPicture } from '@/lib/survey/store/photos';
import { orAsLateSender, requireFinding } from './access';

/** Sending the same file again stores nothing more. */
export async function addFindingPhoto(
  actor: Actor,
  id: string,
  bytes: Buffer,
): Promise<{ photo: string }> {
  const found = await requireFinding(actor, id, 'change');
  const picture = await putPicture(bytes);

  return changeMission(actor, found, async (change) => {
    const row = await requireFinding(actor, id, 'change', change.tx);
    const { missionId } = row;
    const { hash } = picture;
    if (row.photos.includes(hash)) return { photo: hash };
    if (row.photos.length >= MAX_FINDING_PHOTOS) {
      const values = { limit: MAX_FINDING_PHOTOS };
      throw new AppError('conflict', { key: 'findings.tooManyPhotos', values });
    }
    await change.tx
      .insert(pictures)
      .values({ missionId, ...picture })
      .onConflictDoNothing();
    await change.tx.insert(findingPhotos).values({ findingId: row.id, hash });
    const [targetId, details] = [homeIdOf(row), { finding: row.id }];
    await recordHistory(change, { targetId, action: 'finding-photo-added', details });
    return { photo: hash };
  });
}

/** Reads the request's body as a photo of the finding. */
export async function receiveFindingPhoto(
  actor: Actor,
  id: string,
  query: unknown,
  request: Request,
): Promise<{ photo: string }> {
  const sender = await orAsLateSender(actor, async (each) => {
    await requireFinding(each, id, 'change');
    return each;
  });
  const { upload } = parseInput(receiveFindingPhoto.query, query);
  return addFindingPhoto(sender, id, await readSentPhoto(actor, request, upload));
}
receiveFindingPhoto.query = newPhotoQuery;

export async function findingPhotoFile(
  actor: Actor,
  id: string,
  hash: string,
  query: unknown = {},
): Promise<Response> {
  const row = await requireFinding(actor, id, 'read');
  if (!row.photos.includes(hash)) throw new AppError('not-found');
  return pictureFile({ missionId: row.missionId, hash }, row.id, query);
}
