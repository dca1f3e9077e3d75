import { endpoint, type Endpoint } from '@/lib/api/endpoint';
import { undoImport } from '@/lib/operations/imports/undo';
import { listOf } from '@/lib/operations/schemas/values';
import { importAnswer, pastImport, undone } from '@/lib/survey-files/answers';
import { exportMission, exportQuery } from '@/lib/survey-files/export';
import { importFile, pastImports } from '@/lib/survey-files/import';
import { importQuery } from '@/lib/survey-files/options';

export const fileEndpoints: Endpoint[] = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/imports',
    summary: 'Import a survey file, all or nothing. The body is the file, optionally gzipped.',
    query: importQuery,
    body: 'file',
    response: importAnswer,
    handle: ({ actor, params, query, request }) => importFile(actor, params.id, query, request),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/imports',
    summary: "List a mission's imports, newest first.",
    response: listOf(pastImport),
    handle: async ({ actor, params }) => ({ items: await pastImports(actor, params.id) }),
  }),
  endpoint({
    method: 'DELETE',
    path: '/missions/{id}/imports/{importId}',
    summary: 'Undo an import, while none of it has been reviewed.',
    response: undone,
    handle: ({ actor, params }) => undoImport(actor, params.id, params.importId),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/export',
    summary: "Download a mission's zones and the detections that match the filters.",
    query: exportQuery,
    response: 'file',
    handle: ({ actor, params, query }) => exportMission(actor, params.id, query),
  }),
];
