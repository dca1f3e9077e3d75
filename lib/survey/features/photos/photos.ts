import { and, asc, eq, type SQL } from 'drizzle-orm';
import { isTeam, type Actor } from '@/lib/access/actor';
import { database, type Database } from '@/lib/db';
import { photos, pictures } from '@/lib/db/schema/photos';
import { detections } from '@/lib/db/schema/survey';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { formatId, idNumber } from '@/lib/records/ids';
import { newPhotoQuery, photoRemoval, type Photo } from '@/lib/records/schemas/photo';
import { changeMission } from '@/lib/survey/change';
import { isPhotoListed } from '@/lib/survey/features/digs/lists/access';
import { readSentPhoto } from '@/lib/survey/features/uploads/sent-file';
import { nextDetectionVersion } from '@/lib/survey/store/detections';
import { recordHistory } from '@/lib/survey/store/history';
import { requireDetection, requireMission, type Right } from '@/lib/survey/store/permissions';
import { erasePhotos, pictureFile, putPicture, storePhotos } from '@/lib/survey/store/photos';

const itsPicture = and(eq(pictures.missionId, photos.missionId), eq(pictures.hash, photos.hash));

/** Oldest first. */
async function selectPhotos(db: Database, which: SQL | undefined): Promise<Photo[]> {
  const found = await db
    .select({ row: photos, width: pictures.width, height: pictures.height })
    .from(photos)
    .innerJoin(pictures, itsPicture)
    .where(which)
    .orderBy(asc(photos.id));
  return found.map(({ row, width, height }) => ({
    id: formatId('photo', row.id),
    detectionId: formatId('detection', row.detectionId),
    filename: row.filename,
    width,
    height,
    createdAt: row.createdAt.toISOString(),
    createdBy: row.createdBy,
  }));
}

export async function listPhotos(actor: Actor, detectionId: string): Promise<Photo[]> {
  const detection = await requireDetection(actor, detectionId, 'read');
  return selectPhotos(await database(), eq(photos.detectionId, detection.id));
}

/** A photo is guarded as its mission is. A team can read those that its lists show. */
async function requirePhoto(
  actor: Actor,
  id: string,
  right: Right,
): Promise<typeof photos.$inferSelect> {
  const db = await database();
  const [row] = await db
    .select()
    .from(photos)
    .where(eq(photos.id, idNumber('photo', id)));
  if (!row) throw new AppError('not-found');
  if (right === 'read' && isTeam(actor) && (await isPhotoListed(actor, row))) return row;
  await requireMission(actor, formatId('mission', row.missionId), right);
  return row;
}

export async function photoFile(actor: Actor, id: string, query: unknown = {}): Promise<Response> {
  const row = await requirePhoto(actor, id, 'read');
  return pictureFile(row, formatId('photo', row.id), query);
}

/** Reads the request's body as a photo of the detection. Sending it again stores nothing more. */
export async function addPhoto(
  actor: Actor,
  detectionId: string,
  query: unknown,
  request: Request,
): Promise<Photo> {
  const detection = await requireDetection(actor, detectionId, 'report');
  const { filename, upload } = parseInput(addPhoto.query, query);
  const bytes = await readSentPhoto(actor, request, upload);
  const picture = await putPicture(bytes);

  return changeMission(actor, detection, async (change) => {
    const { id } = await requireDetection(actor, detectionId, 'report', change.tx);
    const itself = and(eq(photos.detectionId, id), eq(photos.hash, picture.hash));
    const isRepeat = (await change.tx.$count(photos, itself)) > 0;
    await storePhotos(change, [{ detectionId: id, picture, filename }]);
    const [photo] = await selectPhotos(change.tx, itself);
    if (!photo) throw new AppError('not-found');
    if (isRepeat) return photo;

    // A person's photo is work on the detection, which no undo may throw away.
    if (actor.kind === 'person')
      await change.tx
        .update(detections)
        .set({ version: nextDetectionVersion })
        .where(eq(detections.id, id));
    const details = { photo: photo.id };
    await recordHistory(change, { detectionId: id, action: 'photo-added', details });
    return photo;
  });
}
addPhoto.query = newPhotoQuery;

/** For a photo that was put on the wrong detection. */
export async function removePhoto(actor: Actor, id: string, input: unknown): Promise<void> {
  const row = await requirePhoto(actor, id, 'change');
  const { note } = parseInput(removePhoto.body, input);
  await changeMission(actor, row, async (change) => {
    const itself = eq(photos.id, row.id);
    if ((await change.tx.$count(photos, itself)) === 0) throw new AppError('not-found');
    await erasePhotos(change.tx, itself);
    const { detectionId } = row;
    const details = { photo: formatId('photo', row.id) };
    await recordHistory(change, { detectionId, action: 'photo-removed', note, details });
  });
}
removePhoto.body = photoRemoval;
