import { z } from 'zod';
import { endpoint } from '@/lib/api/endpoint';
import { revisionPage, sitePicture } from '@/lib/records/schemas/site';
import { listRevisions, restoreRevision } from '@/lib/site/content/documents';
import { addPicture } from '@/lib/site/content/pictures';

export const siteEndpoints = [
  endpoint({
    method: 'POST',
    path: '/site/pictures',
    summary: 'Store a public picture, without its metadata. The body is a JPEG, PNG or WebP file',
    query: addPicture.query,
    body: 'file',
    response: sitePicture,
    status: 201,
    handle: ({ actor, query, request }) => addPicture(actor, query, request),
  }),
  endpoint({
    method: 'GET',
    path: '/site/history',
    summary: 'List the versions of a part of the site, newest first',
    query: listRevisions.query,
    response: revisionPage,
    handle: ({ actor, query }) => listRevisions(actor, query),
  }),
  endpoint({
    method: 'POST',
    path: '/site/restore',
    summary: 'Bring back an earlier version of a part of the site',
    body: restoreRevision.body,
    response: z.object({ version: z.int() }),
    handle: ({ actor, body }) => restoreRevision(actor, body),
  }),
];
