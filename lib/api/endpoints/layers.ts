import { endpoint } from '@/lib/api/endpoint';
import { measuresLayer } from '@/lib/api/long-work';
import { requestLocale } from '@/lib/http/respond';
import { layer, marked } from '@/lib/records/schemas/layer';
import { listOf } from '@/lib/records/schemas/values';
import { addLayer } from '@/lib/survey/features/layers/add';
import { markLayer } from '@/lib/survey/features/layers/marks';
import {
  getLayer,
  getTargetPicture,
  layerTile,
  listLayers,
} from '@/lib/survey/features/layers/read';
import { deleteLayer } from '@/lib/survey/features/layers/remove';
import { waiveCoarsePixels } from '@/lib/survey/features/layers/waive';
import { requireMission } from '@/lib/survey/store/permissions';

export const layerEndpoints = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/layers',
    summary: 'Add a GeoTIFF as a layer. The body is the file. The layer is then prepared by a job',
    query: addLayer.query,
    body: 'file',
    response: layer,
    status: 201,
    neverQueued: true,
    async longWork({ actor, params }) {
      await requireMission(actor, params.id, 'change');
      return { limit: addLayer.limit, isLarge: false };
    },
    handle: ({ actor, params, query, request }) =>
      addLayer(actor, params.id, query, request, requestLocale(request)),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/layers',
    summary: "List a mission's layers, oldest first",
    response: listOf(layer),
    handle: async ({ actor, params, request }) => ({
      items: await listLayers(actor, params.id, requestLocale(request)),
    }),
  }),
  endpoint({
    method: 'GET',
    path: '/layers/{id}',
    summary: 'Read a layer, with the state of its job',
    response: layer,
    handle: ({ actor, params, request }) => getLayer(actor, params.id, requestLocale(request)),
  }),
  endpoint({
    method: 'DELETE',
    path: '/layers/{id}',
    summary: 'Delete a layer with the boxes that were made on it, while nobody has worked on any',
    body: deleteLayer.body,
    handle: ({ actor, params, body }) => deleteLayer(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/layers/{id}/waiver',
    summary: 'Give the reason why a layer with pixels over 5 cm may cover ground',
    body: waiveCoarsePixels.body,
    response: layer,
    longWork: measuresLayer,
    async handle({ actor, params, body, request }) {
      await waiveCoarsePixels(actor, params.id, body);
      return getLayer(actor, params.id, requestLocale(request));
    },
  }),
  endpoint({
    method: 'POST',
    path: '/layers/{id}/detections',
    summary: 'Mark what a person sees on a layer. It is a detection of no flight',
    body: markLayer.body,
    response: marked,
    status: 201,
    idempotent: true,
    handle: ({ actor, params, body, idempotency }) =>
      markLayer(actor, params.id, body, idempotency),
  }),
  endpoint({
    method: 'GET',
    path: '/layers/{id}/tiles/{z}/{x}/{y}',
    summary: 'A web-mercator tile, to zoom 24. It is see-through where there is no data',
    response: 'file',
    handle: ({ actor, params }) => layerTile(actor, params),
  }),
  endpoint({
    method: 'GET',
    path: '/targets/{id}/pictures/{layerId}',
    summary: 'The few metres of a layer round a target, with north up',
    query: getTargetPicture.query,
    response: 'file',
    handle: ({ actor, params, query }) => getTargetPicture(actor, params.id, params.layerId, query),
  }),
];
