import { requireStaff } from '@/lib/access/actor';
import { SENDER_HEADER } from '@/lib/access/sign-in-terms';
import { endpoint } from '@/lib/api/endpoint';
import {
  digList,
  digListSummary,
  issuedDigList,
  listWarnings,
  team,
} from '@/lib/records/schemas/dig-list';
import { listOf } from '@/lib/records/schemas/values';
import { requireDigList } from '@/lib/survey/features/digs/lists/access';
import {
  issueDigList,
  previewDigList,
  withdrawDigList,
} from '@/lib/survey/features/digs/lists/issue';
import { getEntryPicture } from '@/lib/survey/features/digs/lists/pictures';
import { getDigList } from '@/lib/survey/features/digs/lists/read';
import { listDigLists, listMissionDigLists } from '@/lib/survey/features/digs/lists/summaries';
import { listTeams, noteCopied, setGiven } from '@/lib/survey/features/digs/lists/teams';

export const digListEndpoints = [
  endpoint({
    method: 'POST',
    path: '/missions/{id}/dig-lists',
    summary: 'Issue a dig list',
    body: issueDigList.body,
    response: issuedDigList,
    status: 201,
    idempotent: true,
    handle: ({ actor, params, body, idempotency }) =>
      issueDigList(actor, params.id, body, idempotency),
  }),
  endpoint({
    method: 'POST',
    path: '/missions/{id}/dig-lists/preview',
    summary: 'See what issuing a list would warn of. Nothing is stored',
    body: previewDigList.body,
    response: listWarnings,
    handle: ({ actor, params, body }) => previewDigList(actor, params.id, body),
  }),
  endpoint({
    method: 'GET',
    path: '/missions/{id}/dig-lists',
    summary: "A mission's dig lists, newest first",
    query: listMissionDigLists.query,
    response: listOf(digListSummary),
    handle: async ({ actor, params, query }) => ({
      items: await listMissionDigLists(actor, params.id, query),
    }),
  }),
  endpoint({
    method: 'GET',
    path: '/dig-lists',
    summary: "A team's own lists or, for staff, every list that is not withdrawn",
    response: listOf(digListSummary),
    handle: async ({ actor }) => ({ items: await listDigLists(actor) }),
  }),
  endpoint({
    method: 'GET',
    path: '/dig-lists/{id}',
    summary: 'Read a list, with what has become of its targets and what lies around them',
    response: digList,
    async handle({ actor, params, request }) {
      // Only the field app names its sender.
      if (request.headers.has(SENDER_HEADER)) await noteCopied(actor, params.id);
      return getDigList(actor, params.id);
    },
  }),
  endpoint({
    method: 'GET',
    path: '/dig-lists/{id}/targets/{targetId}/pictures/{layerId}',
    summary: "A JPEG of the ground round one of a list's targets as it was issued, with north up",
    response: 'file',
    handle: ({ actor, params }) => getEntryPicture(actor, params),
  }),
  endpoint({
    method: 'POST',
    path: '/dig-lists/{id}/withdraw',
    summary: 'Withdraw a list from its teams. Findings that answer it are still taken',
    body: withdrawDigList.body,
    response: digListSummary,
    handle: ({ actor, params, body }) => withdrawDigList(actor, params.id, body),
  }),
  endpoint({
    method: 'PUT',
    path: '/dig-lists/{id}/team/{personId}',
    summary: 'Give a list to a team',
    checkActor: ({ actor, params }) =>
      requireDigList(actor, params.id).then(() => requireStaff(actor)),
    handle: ({ actor, params }) => setGiven(actor, params.id, params.personId, true),
  }),
  endpoint({
    method: 'DELETE',
    path: '/dig-lists/{id}/team/{personId}',
    summary: 'Take a list back from a team',
    checkActor: ({ actor, params }) =>
      requireDigList(actor, params.id).then(() => requireStaff(actor)),
    handle: ({ actor, params }) => setGiven(actor, params.id, params.personId, false),
  }),
  endpoint({
    method: 'GET',
    path: '/teams',
    summary: 'The people to whom a list can be given',
    response: listOf(team),
    handle: async ({ actor }) => ({ items: await listTeams(actor) }),
  }),
];
