import type { Contents } from '@/lib/formats/contents';
import { readTable } from '@/lib/formats/table/read-table';
import { signsInJson, signsInTable, signsInXml, type DigSigns } from './dig-signs';
import { readFile } from './readers';

/** Is told of a file that may be a dig list's, and throws to refuse it. */
export type DigCheck = (signs: DigSigns) => Promise<void>;

/** Reads a file that was sent as survey data or as a log, unless it turns out to be a dig list's. */
export async function readOtherFile(
  bytes: Buffer,
  contents: Contents,
  readerFor: Parameters<typeof readTable>[2],
  digCheck?: DigCheck,
): Promise<void> {
  const check = async (signs: DigSigns | null): Promise<void> => {
    if (signs) await digCheck?.(signs);
  };
  await readFile(bytes, {
    contents,
    takeTable: (table) =>
      readTable(table, contents, readerFor, (rows) => check(signsInTable(rows))),
    takeJson: (json) => check(signsInJson(json)).then(() => false),
    inspectXml: (xml) => check(signsInXml(xml)),
  });
}
