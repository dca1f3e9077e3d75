import { endpoint } from '@/lib/api/endpoint';
import { photo } from '@/lib/records/schemas/photo';
import { listOf } from '@/lib/records/schemas/values';
import { addPhoto, listPhotos, photoFile, removePhoto } from '@/lib/survey/features/photos/photos';
import { pictureFile } from '@/lib/survey/store/photos';

export const photoEndpoints = [
  endpoint({
    method: 'POST',
    path: '/detections/{id}/photos',
    summary: 'Add a photo. The body is a JPEG, PNG or WebP file',
    query: addPhoto.query,
    body: 'file',
    response: photo,
    status: 201,
    handle: ({ actor, params, query, request }) => addPhoto(actor, params.id, query, request),
  }),
  endpoint({
    method: 'GET',
    path: '/detections/{id}/photos',
    summary: "List a detection's photos, oldest first",
    response: listOf(photo),
    handle: async ({ actor, params }) => ({ items: await listPhotos(actor, params.id) }),
  }),
  endpoint({
    method: 'GET',
    path: '/photos/{id}',
    summary: 'A photo or its thumbnail, as a JPEG with no metadata',
    query: pictureFile.query,
    response: 'file',
    handle: ({ actor, params, query }) => photoFile(actor, params.id, query),
  }),
  endpoint({
    method: 'DELETE',
    path: '/photos/{id}',
    summary: 'Remove a photo that was put on the wrong detection',
    body: removePhoto.body,
    handle: ({ actor, params, body }) => removePhoto(actor, params.id, body),
  }),
];
