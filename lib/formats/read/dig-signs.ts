// A dig list's files hold positions, so they could pass for detections or a track. These tell them apart.
import { z } from 'zod';
import { parseInput } from '@/lib/errors/parse-input';
import { refuseBoxesInJson, refuseBoxesInTable } from '@/lib/formats/boxes/recognise';
import type { Contents } from '@/lib/formats/contents';
import { isObject } from '@/lib/formats/storable';
import { digColumnsIn, digHeader, listIdIn, targetIdIn } from '@/lib/formats/table/dig-header';
import { readTable } from '@/lib/formats/table/read-table';
import { cellText, type Row } from '@/lib/formats/table/row';
import { savedFindings } from '@/lib/records/schemas/finding';
import type { ReadContext } from './reader';
import { readFile } from './readers';
import { readSource, type ByteSource } from './stream';

/** The value by which each point of a list's GPX and KML names the list. */
export const LIST_MARK = 'digList';

/** A phone's file, with its findings not yet checked. */
export const savedEnvelope = savedFindings.extend({ findings: z.array(z.unknown()) });

/** A file names its list, or else only some targets, which may be on one. */
export type DigSigns = { listId: string } | { targetIds: string[] };

/** Our heading for what a team must keep clear of shows a sheet that has lost its other columns. */
function isOurHeader(row: Row): boolean {
  const mayBe = row.cells.some((cell) => /^keep.?clear|^не наближатися/i.test(cellText(cell)));
  return digHeader(row) !== null || (mayBe && digColumnsIn(row).keepClear !== undefined);
}

function signsInTable(rows: Row[]): DigSigns | null {
  const header = rows.find(isOurHeader);
  if (!header) return null;
  const { target = -1, list = -1 } = digColumnsIn(header);
  const [listId] = rows.flatMap(({ cells }) => listIdIn(cells[list]) ?? []);
  if (listId) return { listId };
  // Other software numbers its targets T-1 or T-001. Only ids written as ours count.
  const targetIds = rows
    .map(({ cells }) => cellText(cells[target]).toUpperCase())
    .filter((text) => targetIdIn(text) === text);
  return targetIds.length > 0 ? { targetIds } : null;
}

export function isSavedFindings(json: unknown): boolean {
  return isObject(json) && json.format === savedFindings.shape.format.value;
}

const namesList = z.object({ finding: z.object({ listId: z.string() }) });

/** A phone's file goes to the first list that it names. */
function signsInJson(json: unknown): DigSigns | null {
  if (!isSavedFindings(json)) return null;
  const listId = parseInput(savedEnvelope, json)
    .findings.map((item) => namesList.safeParse(item).data?.finding.listId)
    .find(Boolean);
  return listId ? { listId } : null;
}

/** The mark is an element in GPX, and a named value in KML. */
const MARK_IN_XML = new RegExp(`[<:"']${LIST_MARK}["']?>\\s*(?:<value>\\s*)?(L-\\d+)`);

function signsInXml(xml: string): DigSigns | null {
  const listId = listIdIn(MARK_IN_XML.exec(xml)?.[1]);
  return listId ? { listId } : null;
}

/** Is told of a file that may be a dig list's, and throws to refuse it. */
export type DigCheck = (signs: DigSigns) => Promise<void>;

/** Reads a file that was sent as survey data or as a log, unless it turns out to be a dig list's, or boxes. */
export async function readUnlessDigList(
  file: Buffer | ByteSource,
  contents: Contents,
  readerFor: Parameters<typeof readTable>[2],
  digCheck?: DigCheck,
): Promise<void> {
  const check = async (signs: DigSigns | null): Promise<void> => {
    if (signs) await digCheck?.(signs);
  };
  const context: ReadContext = {
    contents,
    takeTable: (table) =>
      readTable(table, contents, readerFor, (rows) => {
        refuseBoxesInTable(rows, contents.mission);
        return check(signsInTable(rows));
      }),
    async takeJson(json) {
      refuseBoxesInJson(json);
      await check(signsInJson(json));
      return false;
    },
    inspectXml: (xml) => check(signsInXml(xml)),
  };
  await ('read' in file ? readSource(file, context) : readFile(file, context));
}
