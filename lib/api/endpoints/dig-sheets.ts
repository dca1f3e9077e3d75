import { endpoint } from '@/lib/api/endpoint';
import { resultsAnswer } from '@/lib/records/schemas/dig-results';
import { exportDigList } from '@/lib/survey/features/digs/sheets/export';
import { requireDigList } from '@/lib/survey/features/digs/lists/access';
import { takeResults } from '@/lib/survey/features/digs/sheets/results';

export const digSheetEndpoints = [
  endpoint({
    method: 'GET',
    path: '/dig-lists/{id}/export',
    summary: 'Download a dig list, with what its team must keep clear of.',
    query: exportDigList.query,
    response: 'file',
    handle: ({ actor, params, query, request }) => exportDigList(actor, params.id, query, request),
  }),
  endpoint({
    method: 'POST',
    path: '/dig-lists/{id}/results',
    summary:
      "Record a filled sheet, or a phone's saved findings. The body is the file. Sending it again records nothing twice.",
    query: takeResults.query,
    body: 'file',
    response: resultsAnswer,
    // It may report live ordnance, so it waits behind no job and no large file.
    neverQueued: true,
    async longWork({ actor, params }) {
      await requireDigList(actor, params.id, { orWithdrawn: true });
      return { limit: takeResults.limit, isLarge: false };
    },
    handle: ({ actor, params, query, request }) => takeResults(actor, params.id, query, request),
  }),
];
