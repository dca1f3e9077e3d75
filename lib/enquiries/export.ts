import { z } from 'zod';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { recordAudit } from '@/lib/access/audit';
import { database } from '@/lib/db';
import { readSnapshot } from '@/lib/db/snapshot';
import { parseInput } from '@/lib/errors/parse-input';
import { csvHead, csvLine } from '@/lib/formats/write/csv';
import { fileResponse } from '@/lib/http/file-response';
import { separatorSigns } from '@/lib/records/file-vocabulary';
import { inboxFilters, pageOfEnquiries } from './inbox';

const columns = [
  'reference',
  'receivedAt',
  'source',
  'state',
  'decision',
  'delivery',
  'locale',
  'name',
  'email',
  'message',
  'phone',
  'place',
  'areaM2',
  'field',
  'missionId',
] as const;

/** All the enquiries that match the filters, as CSV. */
export async function exportEnquiries(
  actor: Actor,
  query: unknown,
  request?: Request,
): Promise<Response> {
  requireAdmin(actor);
  const { separator, ...filters } = parseInput(exportEnquiries.query, query);
  const sign = separatorSigns[separator];
  const name = `enquiries-${new Date().toISOString().slice(0, 10)}.csv`;

  async function readLines(): Promise<string[]> {
    const pages = [csvHead(columns, sign)];
    let cursor: string | undefined;
    do {
      const { items, next } = await pageOfEnquiries(actor, { ...filters, cursor, limit: 500 });
      const rows = items.map(({ delivery, field, ...item }) => {
        const cells = { ...item, delivery: delivery?.state, field: field && JSON.stringify(field) };
        return columns.map((column) => cells[column]);
      });
      pages.push(rows.map((row) => csvLine(row, sign)).join(''));
      cursor = next ?? undefined;
    } while (cursor);
    return pages;
  }
  async function* write(): AsyncGenerator<string> {
    yield* await readSnapshot(readLines, { mayBeLong: true });
  }

  const response = await fileResponse(
    { name, contentType: 'text/csv; charset=utf-8', write },
    request,
  );
  await recordAudit(await database(), actor, 'enquiries-exported', name);
  return response;
}
exportEnquiries.query = inboxFilters.extend({
  separator: z
    .enum(['comma', 'semicolon'])
    .default('comma')
    .describe('Excel expects semicolons where the decimal mark is a comma, as in Ukraine.'),
});
