// A dig list's files hold positions, so they could pass for detections or a track. These tell them apart.
import { z } from 'zod';
import { parseInput } from '@/lib/errors/parse-input';
import { digColumnsIn, digHeader, listIdIn, targetIdIn } from '@/lib/formats/table/dig-header';
import { cellText, type Row } from '@/lib/formats/table/row';
import { savedFindings } from '@/lib/records/schemas/finding';
import { isObject } from '@/lib/formats/storable';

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

export function signsInTable(rows: Row[]): DigSigns | null {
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
export function signsInJson(json: unknown): DigSigns | null {
  if (!isSavedFindings(json)) return null;
  const listId = parseInput(savedEnvelope, json)
    .findings.map((item) => namesList.safeParse(item).data?.finding.listId)
    .find(Boolean);
  return listId ? { listId } : null;
}

/** The mark is an element in GPX, and a named value in KML. */
const MARK_IN_XML = new RegExp(`[<:"']${LIST_MARK}["']?>\\s*(?:<value>\\s*)?(L-\\d+)`);

export function signsInXml(xml: string): DigSigns | null {
  const listId = listIdIn(MARK_IN_XML.exec(xml)?.[1]);
  return listId ? { listId } : null;
}
