import { endpoint } from '@/lib/api/endpoint';
import { upload } from '@/lib/records/schemas/upload';
import {
  forgetUpload,
  getUpload,
  requireUpload,
  startUpload,
  storePart,
} from '@/lib/survey/features/uploads/parts';

export const uploadEndpoints = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/uploads',
    summary: 'Begin sending a large file in parts. An import or a track then names it as `upload`.',
    body: startUpload.body,
    response: upload,
    status: 201,
    handle: ({ actor, params, body }) => startUpload(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/uploads/{id}',
    summary: 'Say which parts have arrived, so that sending can carry on',
    response: upload,
    handle: ({ actor, params }) => getUpload(actor, params.id),
  }),
  endpoint({
    method: 'PUT',
    path: '/uploads/{id}/parts/{part}',
    summary: 'Send one part, counted from 1. Sending it again is harmless.',
    query: storePart.query,
    body: 'file',
    handle: ({ actor, params, query, request }) =>
      storePart(actor, params.id, params.part, request, query),
  }),
  endpoint({
    method: 'DELETE',
    path: '/uploads/{id}',
    summary: 'Forget a file that was sent in parts, before it expires',
    checkActor: ({ actor, params }) => requireUpload(actor, params.id),
    handle: ({ actor, params }) => forgetUpload(actor, params.id),
  }),
];
