import { z } from 'zod';
import { endpoint } from '@/lib/api/endpoint';
import { jsonResponse } from '@/lib/http/respond';
import { withOptions } from '@/lib/records/read-finding';
import {
  digFigures,
  finding,
  findingPage,
  findingReceipt,
  newFinding,
  recordedFinding,
} from '@/lib/records/schemas/finding';
import { decideFinding } from '@/lib/survey/features/digs/findings/decide';
import { findingPhotoFile, receiveFindingPhoto } from '@/lib/survey/features/digs/findings/photos';
import { getDigFigures, listFindings } from '@/lib/survey/features/digs/findings/read';
import {
  recordFinding,
  recordListItem,
  recordMissionItem,
  type Answer,
} from '@/lib/survey/features/digs/findings/record';
import { pictureFile } from '@/lib/survey/store/photos';

const recording = {
  method: 'POST',
  body: newFinding,
  response: recordedFinding,
  status: 201,
  repeatable: true,
  ignoresUnknown: true,
} as const;

const fromPhones = {
  ...recording,
  response: z.union([recordedFinding, findingReceipt]),
  takesHandIn: true,
} as const;

function sentIn(request: Request, body: unknown): unknown {
  return withOptions(body, new URL(request.url).searchParams);
}

function answer(request: Request, { finding: stored, isRepeat }: Answer): Response {
  return jsonResponse(request, stored, { status: isRepeat ? 200 : 201 });
}

export const findingEndpoints = [
  endpoint({
    ...fromPhones,
    path: '/targets/{id}/findings',
    summary:
      'Record what was found at a target. The same id with other content is refused with 409',
    handle: async ({ actor, params, body, request }) =>
      answer(request, await recordFinding(actor, params.id, sentIn(request, body))),
  }),
  endpoint({
    ...fromPhones,
    path: '/dig-lists/{id}/findings',
    summary: 'Report an item that a team met while working this list, and that was on no list',
    handle: async ({ actor, params, body, request }) =>
      answer(request, await recordListItem(actor, params.id, sentIn(request, body))),
  }),
  endpoint({
    ...recording,
    path: '/missions/{id}/findings',
    summary: 'Report an item that was on no list',
    handle: async ({ actor, params, body, request }) =>
      answer(request, await recordMissionItem(actor, params.id, sentIn(request, body))),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/findings',
    summary: "A page of a mission's findings, in the order of arrival",
    query: listFindings.query,
    response: findingPage,
    handle: ({ actor, params, query }) => listFindings(actor, params.id, query),
  }),
  endpoint({
    method: 'POST',
    path: '/findings/{id}/decision',
    summary: 'Accept a queued finding, or set it aside. Only an admin decides on a seed',
    body: decideFinding.body,
    response: finding,
    handle: ({ actor, params, body }) => decideFinding(actor, params.id, body),
  }),
  endpoint({
    method: 'POST',
    path: '/findings/{id}/photos',
    summary: 'Add a photo to a finding. The body is a JPEG, PNG or WebP file',
    query: receiveFindingPhoto.query,
    body: 'file',
    response: z.object({ photo: z.string() }),
    status: 201,
    takesHandIn: true,
    handle: ({ actor, params, query, request }) =>
      receiveFindingPhoto(actor, params.id, query, request),
  }),
  endpoint({
    method: 'GET',
    path: '/findings/{id}/photos/{photo}',
    summary: "A finding's photo or its thumbnail, as a JPEG with no metadata",
    query: pictureFile.query,
    response: 'file',
    handle: ({ actor, params, query }) => findingPhotoFile(actor, params.id, params.photo, query),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/digs',
    summary: "What a mission's digs taught",
    response: digFigures,
    handle: ({ actor, params }) => getDigFigures(actor, params.id),
  }),
];
