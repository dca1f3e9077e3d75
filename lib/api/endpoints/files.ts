import { endpoint } from '@/lib/api/endpoint';
import { undoImport } from '@/lib/survey/imports/undo';
import { listOf } from '@/lib/records/schemas/values';
import {
  fileIdentity,
  importAnswer,
  importChange,
  pastImport,
  undone,
} from '@/lib/records/schemas/import';
import { exportMission, exportQuery } from '@/lib/survey/exports/export';
import { identifyQuery, identifySentFile } from '@/lib/survey/imports/identify';
import { importFile, importFileQuery, pastImports } from '@/lib/survey/imports/import-file';
import { giveImportToFlight } from '@/lib/survey/imports/give-to-flight';
import { ordnanceType, typeChoice } from '@/lib/records/schemas/ordnance-type';
import { chooseCategory, listOrdnanceTypes } from '@/lib/survey/ordnance-types';
import { requireMission } from '@/lib/survey/permissions';

export const fileEndpoints = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/identify',
    summary: 'Say whether a file is a track, results, zones or a flight plan. Nothing is stored.',
    query: identifyQuery,
    body: 'file',
    response: fileIdentity,
    handle: ({ actor, params, query, request }) =>
      identifySentFile(actor, params.id, query, request),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/imports',
    summary: 'Import a survey file, all or nothing. The body is the file, optionally gzipped.',
    query: importFileQuery,
    body: 'file',
    response: importAnswer,
    idempotent: true,
    handle: ({ actor, params, query, request, idempotency }) =>
      importFile(actor, params.id, query, request, idempotency),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/imports',
    summary: "List a mission's imports, newest first.",
    response: listOf(pastImport),
    handle: async ({ actor, params }) => ({ items: await pastImports(actor, params.id) }),
  }),
  endpoint({
    method: 'PATCH',
    path: '/missions/{id}/imports/{importId}',
    summary: 'Give an earlier import, and its detections, to a flight.',
    body: importChange,
    handle: ({ actor, params, body }) =>
      giveImportToFlight(actor, params.id, params.importId, body),
  }),
  endpoint({
    method: 'DELETE',
    path: '/missions/{id}/imports/{importId}',
    summary: 'Undo an import, while none of it has been reviewed.',
    response: undone,
    checkActor: ({ actor, params }) => requireMission(actor, params.id, 'change'),
    handle: ({ actor, params }) => undoImport(actor, params.id, params.importId),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/export',
    summary: "Download a mission's zones, and the detections or targets that match the filters.",
    query: exportQuery,
    response: 'file',
    handle: ({ actor, params, query, request }) => exportMission(actor, params.id, query, request),
  }),
  endpoint({
    method: 'GET',
    path: '/ordnance-types',
    summary: 'List the categories that the organisation has given to ordnance models.',
    response: listOf(ordnanceType),
    handle: async ({ actor }) => ({ items: await listOrdnanceTypes(actor) }),
  }),
  endpoint({
    method: 'PUT',
    path: '/ordnance-types',
    summary: 'Give an ordnance model a category, for detections that arrive from now on.',
    body: typeChoice,
    handle: ({ actor, body }) => chooseCategory(actor, body),
  }),
];
