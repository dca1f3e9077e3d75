import { z } from 'zod';
import { instant, share } from './values';

export const jobKinds = [
  'log',
  'import',
  'coverage',
  'pack',
  'export',
  'layer',
  'magnetic',
] as const;
export type JobKind = (typeof jobKinds)[number];

export const jobStates = ['QUEUED', 'RUNNING', 'READY', 'FAILED'] as const;
export type JobState = (typeof jobStates)[number];

export const job = z.object({
  id: z.string(),
  state: z.enum(jobStates),
  progress: share,
  result: z
    .unknown()
    .optional()
    .describe('What the request would have answered. For a file, its address in `download`.'),
  error: z
    .looseObject({ status: z.int(), code: z.string(), message: z.string() })
    .optional()
    .describe('Why it failed or, while it is queued, that it needs a worker.'),
  kind: z.enum(jobKinds),
  missionId: z.string(),
  subject: z.string().nullable().describe('The name of its file, or the id of its record.'),
  stopsSignOffs: z.boolean(),
  createdBy: z.string(),
  createdAt: instant,
});
export type Job = z.infer<typeof job>;
