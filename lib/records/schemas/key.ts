import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { textLimits } from '@/lib/records/vocabulary';
import { instant, text } from './values';

export const newKey = z
  .strictObject({
    name: text(textLimits.name).min(1),
    missions: z
      .array(z.string())
      .min(1)
      .max(1000)
      .nullable()
      .describe('Mission ids, or `null` for all missions, later ones too.'),
    canRead: z.boolean().default(false),
    canWrite: z
      .boolean()
      .optional()
      .describe(
        'It may add flights, tracks, detections and photos. Unless stated, a key that reads may not, and any other may.',
      ),
    expiresAt: instant
      .refine((time) => !(Date.parse(time) <= Date.now()), because('records.inPast'))
      .nullish(),
  })
  .refine(({ canRead, canWrite }) => canRead || canWrite !== false, {
    path: ['canWrite'],
    ...because('records.keyNoRights'),
  });

export const sensorKey = z.object({
  id: z.string(),
  name: z.string(),
  missions: z.array(z.string()).nullable(),
  canRead: z.boolean(),
  canWrite: z.boolean(),
  state: z.enum(['active', 'expired', 'revoked']),
  createdAt: instant,
  expiresAt: instant.nullable(),
  lastHeardAt: instant.nullable(),
});
export type SensorKey = z.infer<typeof sensorKey>;

export const issuedKey = sensorKey.extend({ key: z.string().describe('Shown this once.') });
export type IssuedKey = z.infer<typeof issuedKey>;
