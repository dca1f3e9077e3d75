import Papa from 'papaparse';
import { requireAdmin, type Actor } from '@/lib/access/actor';
import { recordAudit } from '@/lib/access/audit';
import { database } from '@/lib/db';
import { parseInput } from '@/lib/errors/parse-input';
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
] as const;

/** Excel reads UTF-8 only after a byte order mark. */
const HEAD = `\uFEFF${columns.join(',')}\r\n`;

function csvLines(rows: unknown[][]): string {
  // Papa's own pattern misses a formula that runs over several lines.
  return rows.length ? `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n` : '';
}

/** All the enquiries that match the filters, as CSV, read a page at a time. */
export async function exportEnquiries(actor: Actor, query: unknown): Promise<Response> {
  requireAdmin(actor);
  const filters = parseInput(inboxFilters, query);
  const filename = `enquiries-${new Date().toISOString().slice(0, 10)}.csv`;
  await recordAudit(await database(), actor, 'enquiries-exported', filename);

  let cursor: string | undefined;
  const body = new ReadableStream<Uint8Array>({
    start: (controller) => controller.enqueue(Buffer.from(HEAD)),
    async pull(controller) {
      const { items, next } = await pageOfEnquiries(actor, { ...filters, cursor, limit: 500 });
      const rows = items.map((item) =>
        columns.map((column) => (column === 'delivery' ? item.delivery?.state : item[column])),
      );
      controller.enqueue(Buffer.from(csvLines(rows)));
      if (next) cursor = next;
      else controller.close();
    },
  });
  return new Response(body, {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${filename}"`,
      'cache-control': 'no-store',
    },
  });
}
