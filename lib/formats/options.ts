import { z } from 'zod';
import { because } from '@/lib/errors/parse-input';
import { epsgCode } from '@/lib/geo/reference-systems';
import { encodingNamed } from './encoding';
import { storableText } from './storable';
import { columnRoles } from '@/lib/records/file-vocabulary';

const column = z.string().trim().max(500);
const crs = z
  .string()
  .max(200)
  .transform((name) => epsgCode(storableText(name)));
const axes = z.enum(['swapped', 'normal']);

const layerChoice = z.strictObject({
  columns: z.partialRecord(z.enum(columnRoles), column).optional(),
  crs: crs.optional(),
  axes: axes.optional(),
  ignore: z.boolean().optional(),
});
export type LayerChoice = z.infer<typeof layerChoice>;

export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const importQuery = z.object({
  filename: z
    .string()
    .trim()
    .max(255)
    .transform(storableText)
    .default('upload')
    .describe('Kept with the import. The format is known by content.'),
  crs: crs.optional().describe('The reference system, as `EPSG:n`.'),
  axes: axes
    .optional()
    .describe(
      '`swapped` exchanges the two coordinates; `normal` insists that they are right as they are.',
    ),
  skipBad: z
    .stringbool()
    .default(false)
    .describe('Import the good rows, and record the bad ones as skipped.'),
  dryRun: z
    .stringbool()
    .default(false)
    .describe('Answer as an import would, with a preview, and store nothing.'),
  as: z
    .literal('detections')
    .optional()
    .describe('Insists that the rows are detections, where they look like the log of a track.'),
  encoding: z
    .string()
    .refine((name) => encodingNamed(name) !== null, because('file.encoding'))
    .optional()
    .describe('Such as `windows-1251`.'),
  latColumn: column
    .optional()
    .describe('The heading or number of the latitude or northing column.'),
  lonColumn: column
    .optional()
    .describe('The heading or number of the longitude or easting column.'),
  positionColumn: column
    .optional()
    .describe('The heading or number of a column that holds the whole position.'),
  layers: z
    .string()
    .transform(parsedJson)
    .pipe(z.record(z.string(), layerChoice))
    .optional()
    .describe(
      'Choices for single sheets or layers, as JSON by name: `{"Sheet2": {"columns": {"lat": "B", "lon": "C"}, "crs": "EPSG:5565", "axes": "swapped", "ignore": false}}`.',
    ),
});

export type ReadOptions = Omit<z.infer<typeof importQuery>, 'filename' | 'dryRun'>;
