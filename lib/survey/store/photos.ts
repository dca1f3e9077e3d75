import { and, eq, inArray, sql, type SQL } from 'drizzle-orm';
import { actorName } from '@/lib/access/actor';
import { database, type Transaction } from '@/lib/db';
import { photos, pictures } from '@/lib/db/schema/photos';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { putFile, readWholeFile } from '@/lib/files';
import { readPicture } from '@/lib/formats/picture';
import { formatId } from '@/lib/records/ids';
import { photoLimits } from '@/lib/records/file-vocabulary';
import { photoQuery } from '@/lib/records/schemas/photo';
import { inBatches, isAnyOf } from './bulk';
import type { Change } from './touched';

export type StoredPicture = Omit<typeof pictures.$inferSelect, 'missionId'>;

/** Reads a photo and puts its two sizes in the file store. Call it before the change that shows it. */
export async function putPicture(bytes: Buffer): Promise<StoredPicture> {
  const picture = await readPicture(bytes);
  const [full, thumbnail] = await Promise.all([putFile(picture.full), putFile(picture.thumbnail)]);
  return { ...picture, full: full.sha256, thumbnail: thumbnail.sha256 };
}

interface NewPhoto {
  detectionId: number;
  picture: StoredPicture;
  filename?: string;
}

/** The same file on the same detection is stored once. */
export async function storePhotos(
  { tx, actor, missionId }: Change,
  added: NewPhoto[],
  importId = 0,
): Promise<void> {
  for (const picture of new Set(added.map((photo) => photo.picture)))
    await tx
      .insert(pictures)
      .values({ missionId, ...picture })
      .onConflictDoNothing();

  const distinct = new Map(added.map((photo) => [photo.detectionId + photo.picture.hash, photo]));
  const origin = { missionId, sources: [importId], createdBy: actorName(actor) };
  for (const batch of inBatches([...distinct.values()], 1000)) {
    await tx
      .insert(photos)
      .values(
        batch.map(({ detectionId, picture, filename }) => ({
          ...origin,
          detectionId,
          filename,
          hash: picture.hash,
        })),
      )
      .onConflictDoUpdate({
        target: [photos.detectionId, photos.hash],
        set: { sources: sql`array_remove(photos.sources, ${importId}) || excluded.sources` },
      });
  }

  const ids = added.map(({ detectionId }) => detectionId);
  const [full] = await tx
    .select({ id: photos.detectionId })
    .from(photos)
    .where(isAnyOf(photos.detectionId, ids))
    .groupBy(photos.detectionId)
    .having(sql`count(*) > ${photoLimits.perDetection}`)
    .limit(1);
  if (!full) return;
  const values = { ...photoLimits, id: formatId('detection', full.id) };
  throw new AppError('conflict', { key: 'photos.tooMany', values });
}

/** Deletes photos of one mission, and the pictures that nothing shows any more. */
export async function erasePhotos(tx: Transaction, which: SQL): Promise<void> {
  const erased = await tx
    .delete(photos)
    .where(which)
    .returning({ missionId: photos.missionId, hash: photos.hash });
  const isShown = sql`exists (select from photos where photos.mission_id = pictures.mission_id and photos.hash = pictures.hash)
    or exists (select from finding_photos where finding_photos.hash = pictures.hash)`;
  for (const batch of inBatches(erased, 1000)) {
    const hashes = batch.map(({ hash }) => hash);
    await tx
      .delete(pictures)
      .where(
        and(
          eq(pictures.missionId, batch[0]?.missionId ?? 0),
          inArray(pictures.hash, hashes),
          sql`not (${isShown})`,
        ),
      );
  }
}

/** Takes away the photos that only these imports brought. */
export async function retractPhotos(
  tx: Transaction,
  missionId: number,
  importIds: number[],
): Promise<void> {
  const ofMission = eq(photos.missionId, missionId);
  for (const id of importIds)
    await tx
      .update(photos)
      .set({ sources: sql`array_remove(sources, ${id})` })
      .where(and(ofMission, sql`${id} = any(sources)`));
  await erasePhotos(tx, sql`${ofMission} and cardinality(sources) = 0`);
}

/** The caller has checked the actor. */
export async function pictureFile(
  row: { missionId: number; hash: string },
  name: string,
  query: unknown,
): Promise<Response> {
  const { size } = parseInput(pictureFile.query, query);
  const db = await database();
  const [picture] = await db
    .select({ sha256: pictures[size] })
    .from(pictures)
    .where(and(eq(pictures.missionId, row.missionId), eq(pictures.hash, row.hash)));
  if (!picture) throw new AppError('not-found');
  return new Response(await readWholeFile(picture.sha256), {
    headers: {
      'content-type': 'image/jpeg',
      'content-disposition': `inline; filename="${name}.jpg"`,
      'cache-control': 'no-store',
    },
  });
}

pictureFile.query = photoQuery;
