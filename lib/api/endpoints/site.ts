import { z } from 'zod';
import { endpoint } from '@/lib/api/endpoint';
import { companyRecord } from '@/lib/records/schemas/company';
import { revisionPage, sitePicture, siteText } from '@/lib/records/schemas/site';
import { changeCompany, getCompany } from '@/lib/site/content/company';
import { listRevisions, restoreRevision } from '@/lib/site/content/documents';
import { addPicture } from '@/lib/site/content/pictures';
import { setPreview } from '@/lib/site/content/preview';
import { changeText, getText } from '@/lib/site/content/text';

export const siteEndpoints = [
  endpoint({
    method: 'GET',
    path: '/site/company',
    summary: 'The company, as the site shows it',
    response: companyRecord,
    handle: ({ actor }) => getCompany(actor),
  }),
  endpoint({
    method: 'PATCH',
    path: '/site/company',
    summary: 'Change the company’s name, logo, contact details, social links or team',
    body: changeCompany.body,
    response: companyRecord,
    handle: ({ actor, body }) => changeCompany(actor, body),
  }),
  endpoint({
    method: 'GET',
    path: '/site/text',
    summary: 'List the text of the public pages, with its defaults',
    response: siteText,
    handle: ({ actor }) => getText(actor),
  }),
  endpoint({
    method: 'PATCH',
    path: '/site/text',
    summary: 'Change text on the public pages',
    body: changeText.body,
    response: z.object({ version: z.int() }),
    handle: ({ actor, body }) => changeText(actor, body),
  }),
  endpoint({
    method: 'PUT',
    path: '/site/preview',
    summary: 'Set the unsaved changes that your preview of the site shows',
    body: setPreview.body,
    handle: ({ actor, body }) => setPreview(actor, body),
  }),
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
