import { z } from 'zod';
import { instant, lat, lon } from './values';

const ground = z.object({ lat, lon, radiusKm: z.number().positive() });

export const newApproval = z
  .object({
    ground: ground.optional().describe('As last read. If it has changed since, the answer is 409.'),
  })
  .default({});

export const approval = z.object({
  missionId: z.string(),
  ground: ground.describe("The circle that holds all of the mission's records."),
  overlaps: z
    .array(z.object({ id: z.string(), location: z.string() }))
    .describe('The missions on or beside that ground that are unfinished or hold an open hazard.'),
  operators: z.array(z.string()).describe('The addresses of its operators who lack one of those.'),
  waiting: z.boolean().describe('One of its operators lacks one of those, and it is not approved.'),
  approved: z
    .object({
      ground,
      by: z.string(),
      at: instant,
      coversMission: z.boolean().describe('False once the mission has moved or grown beyond it.'),
    })
    .nullable(),
});
export type Approval = z.infer<typeof approval>;
