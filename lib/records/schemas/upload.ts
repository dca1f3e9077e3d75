import { z } from 'zod';
import { count, instant } from './values';

export const newUpload = z.object({
  sizeBytes: z.int().min(1).describe('Of the whole file, as it will be sent.'),
});

export const upload = z.object({
  id: z.string(),
  partBytes: count.describe('Every part but the last has exactly this size.'),
  parts: count,
  expiresAt: instant.describe('Each part that arrives puts it off.'),
  arrived: z
    .array(z.object({ part: count, sha256: z.string() }))
    .describe('The parts that are stored, in order. Compare their checksums before carrying on.'),
});
export type Upload = z.infer<typeof upload>;

export const partQuery = z.object({
  gzip: z
    .stringbool()
    .default(false)
    .describe('This part is gzipped for its journey alone, and is stored unpacked.'),
});

/** For the query of a route whose body is a file. */
export const uploadId = z
  .string()
  .regex(/^[\w-]{1,64}$/)
  .optional()
  .describe('The id of a file that was sent in parts. The body is then left empty.');
