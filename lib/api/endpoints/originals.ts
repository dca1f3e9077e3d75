import { endpoint } from '@/lib/api/endpoint';
import { original } from '@/lib/records/schemas/original';
import { listOf } from '@/lib/records/schemas/values';
import { downloadLog, downloadOriginal, listOriginals } from '@/lib/survey/views/originals';

export const originalEndpoints = [
  endpoint({
    method: 'GET',
    path: '/missions/{id}/originals',
    summary: 'List the files that were sent to a mission, newest first. For operators and admins.',
    response: listOf(original),
    handle: async ({ actor, params }) => ({ items: await listOriginals(actor, params.id) }),
  }),
  endpoint({
    method: 'GET',
    path: '/originals/{id}',
    summary: 'Download a file as it was sent. It takes `Range`.',
    response: 'file',
    handle: ({ actor, params, request }) => downloadOriginal(actor, params.id, request),
  }),
  endpoint({
    method: 'GET',
    path: '/flights/{id}/log',
    summary: "Download a flight's newest log as it was sent. It takes `Range`.",
    response: 'file',
    handle: ({ actor, params, request }) => downloadLog(actor, params.id, request),
  }),
];
