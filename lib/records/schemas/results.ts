import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { dayOf, periodAround, type Period } from '@/lib/records/periods';
import { categories, textLimits, type MissionLabel } from '@/lib/records/vocabulary';
import { count, text } from './values';

const day = z
  .string()
  .refine((text) => z.iso.date().safeParse(text).success, because('results.day'));

/** A day that is left out is that of this quarter, or of the quarter that holds the other day. */
export function periodOf({ from, to }: Partial<Period>): Period {
  const today = dayOf(new Date());
  return {
    from: from ?? periodAround(to ?? today, 3).from,
    to: to ?? periodAround(from && from > today ? from : today, 3).to,
  };
}

const only = (label: MissionLabel): z.ZodOptional<z.ZodString> =>
  text(textLimits.name).min(1).optional().describe(`Only the missions of this ${label}.`);

/** The client, funder or region that results are narrowed to. */
export type Narrowing = Partial<Record<MissionLabel, string>>;

export const resultsQuery = z
  .object({
    from: day
      .optional()
      .describe('The first day, as YYYY-MM-DD in UTC. By default, this quarter’s.'),
    to: day.optional().describe('The last day, which is included.'),
    client: only('client'),
    funder: only('funder'),
    region: only('region'),
  })
  .refine(({ from, to }) => !from || !to || from <= to, {
    path: ['to'],
    ...because('results.backwards'),
  });

const hectares = z.number().min(0);

const figures = z.object({
  surveyedHa: hectares.describe('Measured from tracks and mosaics, by the day first covered.'),
  declaredHa: hectares.describe(
    'From scans that an operator typed. It is no part of `surveyedHa`.',
  ),
  signedOffHa: hectares.describe('Under sign-offs that still stand.'),
  signedOffDeclaredHa: hectares.describe('The part of `signedOffHa` that rests on typed scans.'),
  targets: count,
  finds: count.describe('Items of ordnance.'),
  findsByCategory: z.record(z.enum(categories), count),
});
export type Figures = z.infer<typeof figures>;

const groups = z.array(
  figures.extend({ name: z.string().nullable().describe('Null for missions that have none.') }),
);

export const results = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  total: figures,
  byMonth: z
    .array(figures.extend({ month: z.string().describe('YYYY-MM') }))
    .describe('Of a period longer than 24 months, only those with figures.'),
  byRegion: groups,
  byClient: groups,
  byFunder: groups.nullable().describe('Null for clients and keys, who are not told.'),
});
export type Results = z.infer<typeof results>;
