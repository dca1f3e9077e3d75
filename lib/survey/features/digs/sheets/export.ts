import type { Actor } from '@/lib/access/actor';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { surroundingsOf, type Surroundings } from '@/lib/formats/dig/surroundings';
import { listWriters } from '@/lib/formats/dig/writers';
import { writers } from '@/lib/formats/write/formats';
import { fileResponse } from '@/lib/http/file-response';
import { requestLocale } from '@/lib/http/respond';
import { translator } from '@/lib/i18n/catalogues';
import type { DigList } from '@/lib/records/schemas/dig-list';
import { listExportQuery } from '@/lib/records/schemas/dig-results';
import { separatorSigns } from '@/lib/records/file-vocabulary';
import { getDigList } from '@/lib/survey/features/digs/lists/read';

/** A dig list as a download, with the hazards that are near it now. */
export async function exportDigList(
  actor: Actor,
  listId: string,
  query: unknown,
  request?: Request,
): Promise<Response> {
  const list = await getDigList(actor, listId);
  const { format, separator } = parseInput(exportDigList.query, query);
  const marks = [list.example && 'invented-example', list.status === 'withdrawn' && 'withdrawn'];
  const title = [list.id, ...marks.filter(Boolean), list.readAt.slice(0, 10)].join('_');
  return fileResponse(
    {
      name: `${title}.${format}`,
      contentType: writers[format].contentType,
      write: () =>
        listWriters[format]({
          list,
          t: translator(request ? requestLocale(request) : 'en'),
          separator: separatorSigns[separator],
        }),
    },
    request,
  );
}
exportDigList.query = listExportQuery;

/** About 70 pages, which is what a browser and a serverless host's answer can take. */
const TARGETS_IN_PART = 200;

/** A stretch of the list's targets, counted from 1. */
interface Part {
  from: number;
  to: number;
}

export interface PaperSheet {
  list: DigList;
  parts: Part[];
  part: Part;
  /** The part's targets, each with what lies near it. */
  targets: Surroundings[];
}

/** What the A4 sheet shows of one part of a list. */
export async function getPaperSheet(
  actor: Actor,
  listId: string,
  number: number,
): Promise<PaperSheet> {
  const list = await getDigList(actor, listId);
  const { length: total } = list.entries;
  const parts = Array.from({ length: Math.ceil(total / TARGETS_IN_PART) }, (_, index) => ({
    from: index * TARGETS_IN_PART + 1,
    to: Math.min(total, (index + 1) * TARGETS_IN_PART),
  }));
  const part = parts[number - 1];
  if (!part) throw new AppError('not-found');
  const targets = await surroundingsOf(list, list.entries.slice(part.from - 1, part.to));
  return { list, parts, part, targets };
}
