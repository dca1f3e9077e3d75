import { endpoint } from '@/lib/api/endpoint';
import { mission } from '@/lib/records/schemas/mission';
import { results } from '@/lib/records/schemas/results';
import { setPublished } from '@/lib/survey/views/results/publishing';
import { askedBy, getResults } from '@/lib/survey/views/results/results';
import { exportResults } from '@/lib/survey/views/results/workbook';

export const resultEndpoints = [
  endpoint({
    method: 'GET',
    path: '/results',
    summary:
      "A period's hectares, targets and finds: in total, and by month, region, client and funder",
    query: getResults.query,
    response: results,
    neverQueued: true,
    async longWork({ actor, query }) {
      askedBy(actor, query);
      return {};
    },
    handle: ({ actor, query }) => getResults(actor, query),
  }),
  endpoint({
    method: 'GET',
    path: '/results/export',
    summary: 'Download the results as XLSX, with each find on a second sheet',
    query: exportResults.query,
    response: 'file',
    handle: ({ actor, query, request }) => exportResults(actor, query, request),
  }),
  endpoint({
    method: 'PUT',
    path: '/missions/{id}/published',
    summary: "Let a completed mission count in its region's public totals",
    body: setPublished.body,
    response: mission,
    handle: ({ actor, params, body }) => setPublished(actor, params.id, true, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/missions/{id}/published',
    summary: 'Take a mission out of the public totals',
    body: setPublished.body,
    response: mission,
    handle: ({ actor, params, body }) => setPublished(actor, params.id, false, body),
  }),
];
