import { z } from 'zod';
import { instant, nextCursor, paging, text } from './values';

export const documentVersion = z
  .int()
  .min(0)
  .max(2 ** 31 - 1)
  .describe(
    'The version last read, or 0 if none was ever saved. The change is refused with 409 if there is a newer one.',
  );

const documentKey = text(200).min(1).describe('`company`, `text`, `zones` or a post’s key.');

export const revisionQuery = z.object({ key: documentKey, cursor: paging.cursor });

export const revisionPage = z.object({
  version: documentVersion,
  items: z.array(
    z.object({
      version: z.int(),
      savedAt: instant,
      savedBy: z.string(),
      changed: z.array(z.string()),
      isEmpty: z.boolean().describe('It went back to the default, or deleted a post.'),
    }),
  ),
  next: nextCursor,
});
export type RevisionPage = z.infer<typeof revisionPage>;

export const restoration = z.object({
  key: documentKey,
  to: documentVersion.describe('The version to bring back, or 0 for the default.'),
  version: documentVersion,
});

export const pictureQuery = z.object({
  use: z.enum(['post', 'portrait', 'logo']).default('post'),
  upload: z.string().max(100).optional().describe('A finished upload, in place of the body.'),
});

export const sitePicture = z.object({
  src: z.string().describe('Its public path, which never changes.'),
  width: z.int(),
  height: z.int(),
});
export type SitePicture = z.infer<typeof sitePicture>;

export const textChanges = z
  .record(z.string().max(200), text(5000).nullable())
  .describe('By the keys that `GET /site/text` lists. Null goes back to the default.');
export type TextChanges = z.infer<typeof textChanges>;

export const textChange = z.object({ changes: textChanges, version: documentVersion.optional() });

export const siteText = z.object({
  version: documentVersion,
  items: z.array(
    z.object({ key: z.string(), page: z.string(), default: z.string(), text: z.string() }),
  ),
});
export type SiteText = z.infer<typeof siteText>;
