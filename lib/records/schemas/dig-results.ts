import { z } from 'zod';
import { outcomes } from '@/lib/records/dig-vocabulary';
import { digListFormats } from '@/lib/records/file-vocabulary';
import { finding } from './finding';
import { ignored, sentence, skipped } from './import';
import { count } from './values';

export const listExportQuery = z.object({
  format: z.enum(digListFormats).default('csv'),
  separator: z
    .enum(['comma', 'semicolon'])
    .default('comma')
    .describe('For CSV. Semicolons come with decimal commas, as Excel expects in Ukraine.'),
});

const resultRow = finding
  .pick({
    id: true,
    listId: true,
    outcome: true,
    category: true,
    model: true,
    depthM: true,
    lat: true,
    lon: true,
    note: true,
    state: true,
    holds: true,
  })
  .extend({
    at: sentence.describe('Where in the file it stands.'),
    target: z.string().nullable().describe('Null for an item that was on no list.'),
    photos: count,
  });
export type ResultRow = z.infer<typeof resultRow>;

export const resultsAnswer = z.object({
  listId: z.string(),
  recorded: count.describe('New findings, with those that are queued.'),
  queued: count.describe('The new findings that wait for an operator.'),
  live: count.describe('The new findings that report ordnance which is still there.'),
  repeats: count.describe('Findings that were recorded before.'),
  extended: count.describe('Those of them to which a changed row adds details.'),
  blank: count.describe('Rows with no outcome.'),
  photos: count.describe("Photos in a phone's file. Those that were missing have been stored."),
  findings: z.array(resultRow).describe('The first 1,000 new findings.'),
  skipped: z
    .array(skipped.extend({ outcome: z.enum(outcomes).optional() }))
    .describe('The first 1,000 rows that cannot be recorded, with reports of ordnance first.'),
  skippedCount: count,
  skippedLive: count.describe('Those of them that report ordnance which is still there.'),
  warnings: z.array(skipped).describe('The first 1,000 things that are worth a look.'),
  warningCount: count,
  unknownOutcomes: z
    .array(z.string())
    .describe(`Words to explain with \`outcomes\`, each as one of ${outcomes.join(', ')}.`),
  ignored: z.array(ignored),
  encoding: z.string().nullable(),
});
export type ResultsAnswer = z.infer<typeof resultsAnswer>;
