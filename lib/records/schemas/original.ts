import { z } from 'zod';
import { originalKinds } from '@/lib/records/file-vocabulary';
import { count, instant } from './values';

export const original = z.object({
  id: z.string(),
  kind: z.enum(originalKinds),
  filename: z.string(),
  sizeBytes: count,
  sha256: z.string(),
  flightId: z.string().nullable().describe('Of a log. The flight may have been withdrawn since.'),
  importId: z.string().nullable(),
  sentBy: z.string(),
  sentAt: instant,
});
export type KeptFile = z.infer<typeof original>;
