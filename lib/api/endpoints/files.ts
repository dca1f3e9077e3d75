import { endpoint } from '@/lib/api/endpoint';
import { isLargeMission } from '@/lib/api/long-work';
import { parseInput } from '@/lib/errors/parse-input';
import { liveLayers } from '@/lib/records/file-vocabulary';
import {
  fileIdentity,
  importAnswer,
  ordnanceType,
  pastImport,
  undone,
} from '@/lib/records/schemas/import';
import { listOf } from '@/lib/records/schemas/values';
import { chooseCategory, listOrdnanceTypes } from '@/lib/survey/features/detections/ordnance-types';
import { giveImportToFlight } from '@/lib/survey/features/imports/give-to-flight';
import { identifySentFile, importFile } from '@/lib/survey/features/imports/import-file';
import { listImports } from '@/lib/survey/features/imports/stored';
import { undoImport } from '@/lib/survey/features/imports/undo';
import { requireMission } from '@/lib/survey/store/permissions';
import { exportMission } from '@/lib/survey/views/export';
import { getLiveLayer } from '@/lib/survey/views/live-layers';

export const fileEndpoints = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/identify',
    summary: 'Say whether a file is a track, results, zones or a flight plan. Nothing is stored.',
    query: identifySentFile.query,
    body: 'file',
    response: fileIdentity,
    neverQueued: true,
    longWork: ({ actor, params }) =>
      requireMission(actor, params.id, 'change').then(() => ({ limit: identifySentFile.limit })),
    handle: ({ actor, params, query, request }) =>
      identifySentFile(actor, params.id, query, request),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/imports',
    summary: 'Import a survey file, all or nothing. The body is the file, optionally gzipped.',
    query: importFile.query,
    body: 'file',
    response: importAnswer,
    idempotent: true,
    async longWork({ actor, params, query }) {
      const { id: missionId } = await requireMission(actor, params.id, 'change');
      const { dryRun, filename: subject } = parseInput(importFile.query, query);
      const job = { kind: 'import', missionId, holds: 'ground', subject } as const;
      return { limit: importFile.limit, job: dryRun ? undefined : job };
    },
    handle: ({ actor, params, query, request, idempotency }) =>
      importFile(actor, params.id, query, request, idempotency),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/imports',
    summary: "List a mission's imports, newest first.",
    response: listOf(pastImport),
    handle: async ({ actor, params }) => ({ items: await listImports(actor, params.id) }),
  }),
  endpoint({
    method: 'PATCH',
    path: '/missions/{id}/imports/{importId}',
    summary: 'Give an earlier import, and its detections, to a flight.',
    body: giveImportToFlight.body,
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
    query: exportMission.query,
    response: 'file',
    async longWork({ actor, params, query }) {
      const mission = await requireMission(actor, params.id, 'read');
      if (!isLargeMission(mission)) return null;
      const { format } = parseInput(exportMission.query, query);
      return {
        isLarge: true,
        job: { kind: 'export', missionId: mission.id, subject: format.toUpperCase() },
      };
    },
    handle: ({ actor, params, query, request }) => exportMission(actor, params.id, query, request),
  }),
  ...liveLayers.map((layer) =>
    endpoint({
      method: 'GET',
      path: `/missions/{id}/live/${layer}.geojson`,
      summary: `A mission's ${layer} as they stand, for a GIS. It never answers 202.`,
      response: 'file',
      handle: ({ actor, params, request }) => getLiveLayer(actor, params.id, layer, request),
    }),
  ),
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
    body: chooseCategory.body,
    handle: ({ actor, body }) => chooseCategory(actor, body),
  }),
];
