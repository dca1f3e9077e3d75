import { z } from 'zod';
import { importQuery } from '@/lib/formats/options';

const column = z.string().trim().min(1).max(500);

export const trackQuery = importQuery
  .pick({
    filename: true,
    crs: true,
    axes: true,
    encoding: true,
    latColumn: true,
    lonColumn: true,
    positionColumn: true,
    layers: true,
  })
  .extend({
    as: z
      .literal('track')
      .optional()
      .describe('Insists that the rows are the fixes of a track, where they look like finds.'),
    timeColumn: column.optional().describe('The heading or number of the column of times.'),
    untimed: z
      .literal('flown')
      .optional()
      .describe('Says that a track with no times was really flown, and is not only a plan.'),
    heightColumn: column
      .optional()
      .describe(
        'The heading or number of the column of heights above ground, or of altitudes if `groundM` is given too.',
      ),
    groundM: z
      .string()
      .trim()
      .min(1)
      .transform((text) => Number(text.replace(',', '.')))
      .pipe(z.number().min(-1000).max(9000))
      .optional()
      .describe("The altitude of the ground, in metres on the log's own scale."),
    readingColumns: z
      .string()
      .max(2000)
      .transform((names) => names.split(',').map((name) => name.trim()))
      .optional()
      .describe(
        "The headings or numbers of the columns of a magnetometer's readings, with commas between.",
      ),
    height: z
      .literal('ignore')
      .optional()
      .describe("Count the whole track, without checking it against the flight's height limit."),
  });

export type TrackOptions = Omit<z.infer<typeof trackQuery>, 'filename'>;
