// Pictures for the logo and for posts. `POST /site/pictures` stores one and answers with its `src`,
// which a document then holds as text. `findPictures` says which are ours, and how large.
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { sitePictures } from '@/lib/db/schema/site';
import { parseInput } from '@/lib/errors/parse-input';
import { putFile } from '@/lib/files';
import { readPublicPicture } from '@/lib/formats/picture';
import { pictureQuery, type SitePicture } from '@/lib/records/schemas/site';
import { readSentPhoto } from '@/lib/survey/features/uploads/sent-file';
import { pictureSrc } from './picture-files';

/** A logo is a PNG, as share images can hold no WebP. */
const kinds = {
  post: { format: 'webp', width: 1600, height: 1600 },
  portrait: { format: 'webp', width: 384, height: 384 },
  logo: { format: 'png', width: 384, height: 128 },
} as const;

export async function addPicture(
  actor: Actor,
  query: unknown,
  request: Request,
): Promise<SitePicture> {
  requireAdmin(actor);
  const { use, upload } = parseInput(addPicture.query, query);
  const sent = await readSentPhoto(actor, request, upload);
  const { data, info } = await readPublicPicture(sent, kinds[use]);
  const { sha256 } = await putFile(data);
  const row = { sha256, format: kinds[use].format, width: info.width, height: info.height };
  await (await database()).insert(sitePictures).values(row).onConflictDoNothing();
  return { src: pictureSrc(row), width: row.width, height: row.height };
}
addPicture.query = pictureQuery;
