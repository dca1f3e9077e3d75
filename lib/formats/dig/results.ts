import { z } from 'zod';
import type { Phrase } from '@/lib/errors/phrase';
import { importQuery, parsedJson } from '@/lib/formats/options';
import { outcomes, type Outcome } from '@/lib/records/dig-vocabulary';
import type { NewFinding } from '@/lib/records/schemas/finding';

/** One row of a sheet, or one finding of a phone's file. */
export interface Result {
  /** Where in the file it stands. */
  at: Phrase;
  /** Null for an item that was on no list. */
  target: string | null;
  finding: NewFinding;
  photos: Buffer[];
}

export interface Remark {
  at: string | Phrase;
  reason: Phrase;
  /** What an entry that cannot be recorded reports, if that can be read. */
  outcome?: Outcome;
}

/** What a file of results holds. */
export interface Results {
  results: Result[];
  /** Some came from a phone's file, and so were not checked against the list. */
  isSaved: boolean;
  /** Rows with no outcome. */
  blank: number;
  skipped: Remark[];
  warnings: Remark[];
  /** What stands under "outcome" and is no outcome, in lower case. */
  unknownOutcomes: Set<string>;
  /** The lists, other than this one, that filled rows name. */
  otherLists: Set<string>;
}

const heading = z.string().trim().max(500).optional();

export const resultsQuery = importQuery.pick({ encoding: true }).extend({
  filename: importQuery.shape.filename.describe('The format is known by content.'),
  dryRun: z.stringbool().default(false).describe('Answer as usual, and store nothing.'),
  skipBad: z.stringbool().default(false).describe('Record the good rows, and list the others.'),
  targetColumn: heading.describe('The heading of the column of targets.'),
  outcomeColumn: heading.describe('The heading of the column of outcomes.'),
  dateOrder: z
    .enum(['day', 'month'])
    .optional()
    .describe('Which comes first in a date such as 03/04/2026, where the file does not show it.'),
  outcomes: z
    .string()
    .transform(parsedJson)
    .pipe(z.record(z.string(), z.enum(outcomes)))
    .optional()
    .describe('What the file’s own words mean, as JSON: `{"junk": "scrap"}`.'),
});

export type ResultsOptions = Omit<z.infer<typeof resultsQuery>, 'filename' | 'dryRun' | 'skipBad'>;
